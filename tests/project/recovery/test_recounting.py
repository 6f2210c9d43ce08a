"""A Thai and Amharic text that format 1 counted by its spaces."""

import zipfile
from pathlib import Path

from annotator.domain.bodies import Kind
from annotator.domain.catalogue import Article, ArticleText, Document, Sentence
from annotator.domain.work import Slot
from annotator.project.records.handle import Project
from annotator.project.topics import article_pool
from annotator.text.pool.duplicates import fingerprint
from tests.campaign import run


def test_opening_counts_and_folds_again_and_keeps_the_sentences(tmp_path):
    with zipfile.ZipFile(Path(__file__).parents[2] / "data" / "format1" / "thai.zip") as archive:
        path = Path(archive.extract("thai.multiling", tmp_path))
    with Project.open(path) as project:
        assert article_pool.search(project, article_pool.Query("ሰመጠ ทะเล"))
        with project.read() as tx:
            # เรือ|จม, 4|มีนาคม|2019, เรือ|จม|ใน|ทะเล|เมื่อ|คืน and ዛሬ|ሰመጠ were 1, 3, 1 and 1.
            assert sorted(tx.values(Slot, "words", kind=Kind.TRANSLATION)) == [2, 2, 3, 6]
            assert [*tx.values(Article, "words"), *tx.values(Document, "words")] == [13, 13]
            assert tx.count(Sentence) == 4
            [stored] = tx.all(ArticleText)
            assert stored.fingerprint == fingerprint(stored.text)
            folded = tx.connection.exec_driver_sql("SELECT folded FROM article_search").scalar()
            assert "ዛሬ ሰመጠ" in folded
    run("check", path)
