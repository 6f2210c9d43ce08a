import bz2
import gzip
import pickle
import struct

import numpy as np
import pytest

from annotator.domain.errors import AnnotatorError
from annotator.formats.vectors.reading import read_vectors

WORDS = {"ship": [1.0, 0.0, 0.5], "πλοίο": [0.0, -2.0, 0.25], "2005": [0.5, 0.5, 0.0]}
GLOVE = "ship 1 0 0.5\nπλοίο 0 -2 2.5e-1\n2005 0.5 0.5 0\n".encode()
TEXT = b"3 3\n" + GLOVE
BINARY = b"3 3\n" + b"".join(f"{w} ".encode() + struct.pack("<3f", *v) for w, v in WORDS.items())


def read(folder, name, content):
    (folder / name).write_bytes(content)
    return {word: vector.tolist() for word, vector in read_vectors(folder / name)}


GOOD = {
    "word2vec.txt": TEXT,
    "fasttext.vec": TEXT.replace(b"\n", b" \n"),
    "glove.txt": GLOVE,
    "word2vec.bin": BINARY,
    "binary-by-another-name.txt": BINARY,
    "word2vec.bin.gz": gzip.compress(BINARY),
    "fasttext.vec.GZ": gzip.compress(TEXT),
    "glove.txt.bz2": bz2.compress(GLOVE),
    "notepad.txt": b"\xef\xbb\xbf" + TEXT.replace(b"\n", b"\r\n"),
    "blank-lines.txt": b"\n" + TEXT.replace(b"\n", b"\n\n"),
    "tabs.tsv": GLOVE.replace(b" ", b"\t"),
}


@pytest.mark.parametrize("name", GOOD)
def test_every_format_gives_the_same_vectors(tmp_path, name):
    assert read(tmp_path, name, GOOD[name]) == WORDS


def test_a_word_may_hold_spaces(tmp_path):
    assert read(tmp_path, "glove.txt", GLOVE + b". . . 1 2 3\n")[". . ."] == [1, 2, 3]


BAD = {
    "empty.txt": (b"", "is empty"),
    "prose.txt": (b"These are my notes.\n", "line 1"),
    "table.csv": (GLOVE.replace(b" ", b","), "between spaces"),
    "short.vec": (b"4 3\n" + GLOVE, "announces 4 words .* holds 3"),
    "long.vec": (b"2 3\n" + GLOVE, "announces 2 words .* holds 3"),
    "cut-row.vec": (TEXT[:-7], "line 4"),
    "wide-row.txt": (GLOVE + b"port 0.1 0.2 0.3 0.4\n", "line 4"),
    "decimal-comma.vec": (TEXT.replace(b".", b","), "line 2"),
    "nan.vec": (TEXT.replace(b"-2", b"nan"), "line 3"),
    "huge-value.vec": (TEXT.replace(b"-2", b"1e99"), "line 3"),
    "greek.vec": (TEXT.decode().encode("cp1253"), "line 3 is not UTF-8"),
    "cut.bin": (BINARY[:-3], "incomplete"),
    "cut.vec.gz": (gzip.compress(TEXT)[:-12], "incomplete"),
    "not.gz": (TEXT, "cannot be read"),
    "giant.bin": (b"99999999999" + BINARY[1:], "too large"),
    "one-line.txt": (b"x" * 200_000, "too long"),
    "glove.zip": (b"PK\x03\x04", "Unpack"),
    "gensim.model": (pickle.dumps(WORDS), "pickle"),
    "old-pickle.kv": (pickle.dumps(WORDS, 0), "does not begin with a word"),
}


@pytest.mark.parametrize("name", BAD)
def test_a_wrong_file_is_named_with_its_fault(tmp_path, name):
    content, message = BAD[name]
    with pytest.raises(AnnotatorError, match=f"{name}.*{message}"):
        read(tmp_path, name, content)


def test_a_fasttext_model_whole_and_cut_short(tmp_path):
    from gensim.models.fasttext import FastText, save_facebook_model

    model = FastText([list(WORDS)], vector_size=4, min_count=1, bucket=20, workers=1, epochs=1)
    save_facebook_model(model, str(tmp_path / "saved.bin"))
    content = (tmp_path / "saved.bin").read_bytes()
    found = read(tmp_path, "model.bin", content)
    assert np.allclose([found[word] for word in WORDS], model.wv[list(WORDS)])
    for length in range(4, len(content) // 2, 3):
        with pytest.raises(AnnotatorError, match="incomplete"):
            read(tmp_path, "cut.bin", content[:length])
