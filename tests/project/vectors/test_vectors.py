import shutil

import numpy as np
import pytest

from annotator.domain.errors import AnnotatorError, Cancelled
from annotator.project.vectors import installed_vectors
from tests.hub import MODEL


def own_file(folder, text="Ship 3 4\nship 1 0\nport 0 2\nNew_York 1 1\nΣεισμός 0 -1\n"):
    (folder / "news.vec").write_text(text, "utf-8")
    return folder / "news.vec"


def stored(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.glob("vectors/**/*")}


def test_without_vectors_the_message_says_how_to_get_them():
    assert not installed_vectors.has_vectors("el")
    with pytest.raises(AnnotatorError, match=r"Greek.*Tools > Word vectors.*annotator vectors get"):
        installed_vectors.load_vectors("el")


def test_a_download_keeps_only_the_compact_copy(hub, data_folder):
    shares = []
    installed = installed_vectors.download_default(lambda step, share: shares.append(share))
    assert installed_vectors.listing() == [installed]
    assert (installed.language, installed.words, installed.dimensions) == (None, 7, 2)
    assert 1 in shares
    assert [path.name for path in (data_folder / "vectors").iterdir()] == ["default"]
    assert not list(data_folder.rglob("*.safetensors"))


def test_a_word_is_the_mean_of_its_likeliest_pieces_less_the_matrix_mean(model):
    installed_vectors.add_vectors(model)
    # "ships" is ▁ship + s at -5, not ▁sh + ips at -8. No piece spells "shop".
    rows = installed_vectors.load_vectors("hi").look_up(["ship", "ships", "shop", "οσ"])
    assert np.allclose(rows, [[4, 0], [2, 1], [0, 0], [0, 1]], atol=0.02)


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (lambda data: (404, 0, b""), "answered 404"),
        (lambda data: (200, len(data), data[:20]), "connection failed"),
        (lambda data: (200, 20, data[:20]), "incomplete or altered"),
        (lambda data: (200, len(data) + 9, data + b"<html></>"), "incomplete or altered"),
    ],
)
def test_a_failed_download_changes_nothing(hub, data_folder, answer, message):
    installed_vectors.download_default()
    before, hub.answer = stored(data_folder), answer
    with pytest.raises(AnnotatorError, match=message):
        installed_vectors.download_default()
    assert stored(data_folder) == before


@pytest.mark.parametrize("at", ["Downloading", "Making", "Converting"])
def test_cancelling_leaves_nothing(hub, tmp_path, data_folder, at):
    def progress(step, share):
        if step.startswith(at):
            raise Cancelled

    with pytest.raises(Cancelled):
        if at == "Converting":
            installed_vectors.add_vectors(own_file(tmp_path), "en", progress)
        else:
            installed_vectors.download_default(progress)
    assert stored(data_folder) == {}


def test_own_vectors_are_found_by_token_and_serve_only_their_language(model, tmp_path):
    default = installed_vectors.add_vectors(model)
    own = installed_vectors.add_vectors(own_file(tmp_path), "English")
    assert (own.language, own.words, own.dimensions) == ("en", 3, 2)
    assert installed_vectors.listing() == [default, own]
    names = [installed_vectors.load_vectors(code).name for code in ("en", "en-GB", "fr")]
    assert names == [own.name, own.name, default.name]
    rows = installed_vectors.load_vectors("en").look_up(["ship", "σεισμόσ", "york", "port"])
    assert np.allclose(rows, [[0.6, 0.8], [0, -1], [0, 0], [0, 1]], atol=1e-3)
    installed_vectors.remove_vectors(own.name)
    assert installed_vectors.load_vectors("en").name == default.name
    with pytest.raises(AnnotatorError, match=f"Installed: {default.name}"):
        installed_vectors.remove_vectors(own.name)


def test_other_numbers_under_the_same_file_name_replace_the_set_and_its_name(tmp_path):
    first = installed_vectors.add_vectors(own_file(tmp_path), "en")
    installed_vectors.load_vectors("en")
    second = installed_vectors.add_vectors(own_file(tmp_path, "ship 0 1\n"), "en")
    assert first.name != second.name
    assert installed_vectors.listing() == [second]
    assert installed_vectors.load_vectors("en").look_up(["ship"]).tolist() == [[0, 1]]


def test_a_compact_copy_travels_and_is_checked(model, tmp_path, data_folder):
    installed = installed_vectors.add_vectors(model / "model.safetensors")
    stick = shutil.copytree(data_folder / "vectors" / "default", tmp_path / "stick")
    installed_vectors.remove_vectors(installed.name)
    assert installed_vectors.add_vectors(stick) == installed
    (stick / "matrix.npy").write_bytes((stick / "matrix.npy").read_bytes()[:-1])
    with pytest.raises(AnnotatorError, match="stick are incomplete"):
        installed_vectors.add_vectors(stick)
    assert installed_vectors.load_vectors("en").look_up(["ship"]).any()


@pytest.mark.parametrize("name", ["vectors.json", "matrix.npy", "keys.npy"])
def test_damaged_vectors_are_reported_not_replaced_by_the_default(model, data_folder, name):
    installed_vectors.add_vectors(model)
    installed_vectors.add_vectors(own_file(model), "en")
    path = data_folder / "vectors" / "en" / name
    path.write_bytes(path.read_bytes()[:-5])
    with pytest.raises(AnnotatorError, match="damaged"):
        installed_vectors.load_vectors("en")
    installed_vectors.remove_vectors(installed_vectors.listing()[-1].name)
    assert installed_vectors.load_vectors("en").name == installed_vectors.DEFAULT_NAME


def test_what_cannot_be_added_says_why(model, tmp_path, data_folder):
    (model / "model.safetensors").write_bytes(MODEL["model.safetensors"][:-4])
    for path, language, message in [
        (tmp_path / "nowhere.vec", "en", "does not exist"),
        (tmp_path, None, "has no tokenizer.json"),
        (model, None, "model.safetensors is incomplete"),
        (own_file(tmp_path), None, "which language"),
        (own_file(tmp_path), "Elvish", "not a known language"),
        (own_file(model, "house_NOUN 1 2\n"), "en", "no vectors for plain words"),
    ]:
        with pytest.raises(AnnotatorError, match=message):
            installed_vectors.add_vectors(path, language)
    assert stored(data_folder) == {}


def test_warns_when_the_vectors_know_few_of_the_words(tmp_path):
    installed_vectors.add_vectors(own_file(tmp_path), "en")
    loaded = installed_vectors.load_vectors("en")
    assert "only 25%" in installed_vectors.coverage_warning(
        loaded, ["A ship sank", "storm, storm"], "en"
    )
    assert (
        installed_vectors.coverage_warning(loaded, ["The ship is in port in 2005."], "en") is None
    )
    assert installed_vectors.coverage_warning(loaded, [], "en") is None
