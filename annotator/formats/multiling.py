"""The folder layout of the MultiLing 2011 corpus."""

from annotator.formats.corpus import Corpus, DocumentRecord, ModelRecord, TopicRecord
from annotator.formats.multiling_reader import read_corpus
from annotator.formats.multiling_writer import write_corpus
from annotator.formats.records import GradeRecord, SummaryRecord

__all__ = [
    "Corpus",
    "DocumentRecord",
    "GradeRecord",
    "ModelRecord",
    "SummaryRecord",
    "TopicRecord",
    "read_corpus",
    "write_corpus",
]
