"""Input for ROUGE-1.5.5: texts with a sentence a line, and a configuration a language."""

from collections import defaultdict
from collections.abc import Callable

from annotator.formats.files.xml import xml_bytes
from annotator.formats.multiling.names import file_names, language_folder, names_file
from annotator.formats.multiling.record import Corpus, ModelRecord
from annotator.formats.tables.records import SummaryRecord

_README = """\
Input for ROUGE-1.5.5. From this folder, for each language's configuration:

    perl ROUGE-1.5.5.pl -e DATA_FOLDER -n 2 -2 4 -u -f A -d -a english.xml

An evaluation's ID is its topic. Topics without a model summary are left out.
ROUGE-1.5.5 ignores every letter outside ASCII, so it is right for English only.
names.json lists any names that had to be spelled otherwise in file names.
"""

# By topic, then by system or letter: the name of the text's file.
_Index = defaultdict[str, dict[str, str]]


def write_rouge_input(corpus: Corpus, split: Callable[[str, str], list[str]]) -> dict[str, bytes]:
    """The files by relative path. `split` takes a text and its language, and gives sentences."""
    names = file_names(corpus)
    files = {"README.txt": _README.encode(), **names_file(names)}
    indexes: defaultdict[tuple[str, str], _Index] = defaultdict(lambda: defaultdict(dict))
    texts: list[tuple[str, str, ModelRecord | SummaryRecord]] = [
        *(("models", model.letter, model) for model in corpus.models),
        *(("peers", summary.system, summary) for summary in corpus.summaries),
    ]
    for kind, author, record in texts:
        folder = language_folder(record.language).lower()
        topic, peer = names.topics[record.topic], names.peers[author]
        indexes[folder, kind][topic][peer] = f"{topic}.{peer}.txt"
        lines = (sentence.replace("\n", " ") for sentence in split(record.text, record.language))
        text = "".join(f"{line.strip()}\n" for line in lines if line.strip())
        files[f"{folder}/{kind}/{topic}.{peer}.txt"] = text.encode()
    for folder in {folder for folder, _ in indexes}:
        peers, models = indexes[folder, "peers"], indexes[folder, "models"]
        if peers.keys() & models.keys():
            files[f"{folder}.xml"] = _configuration(folder, peers, models)
    return dict(sorted(files.items()))


def _configuration(folder: str, peers: _Index, models: _Index) -> bytes:
    from lxml import etree

    root = etree.Element("ROUGE-EVAL", version="1.5.5")
    for topic in sorted(peers.keys() & models.keys()):
        evaluation = etree.SubElement(root, "EVAL", ID=topic)
        etree.SubElement(evaluation, "PEER-ROOT").text = f"{folder}/peers"
        etree.SubElement(evaluation, "MODEL-ROOT").text = f"{folder}/models"
        etree.SubElement(evaluation, "INPUT-FORMAT", TYPE="SPL")
        for tag, index in (("PEERS", peers), ("MODELS", models)):
            group = etree.SubElement(evaluation, tag)
            for author, name in sorted(index[topic].items()):
                etree.SubElement(group, tag[0], ID=author).text = name
    return xml_bytes(root)
