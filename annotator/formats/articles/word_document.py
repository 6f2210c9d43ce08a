"""An article as a Word document."""

from collections.abc import Iterator

from annotator.domain.errors import AnnotatorError
from annotator.formats.articles.record import ArticleImport, ArticleRecord, paragraphs
from annotator.formats.files.reading import InputFile, office_file

_MAIN_TEXT = "[not(ancestor::w:txbxContent or ancestor::w:del or ancestor::w:moveFrom)]"


def read_word_document(source: InputFile, job: ArticleImport) -> Iterator[ArticleRecord]:
    """Tracked changes count as accepted. Text boxes, headers and footnotes are left out."""
    import docx

    data = office_file(source, "a Word document")
    try:
        # `Paragraph.text` would drop inserted text that is still marked as a change.
        lines = [
            "".join(run.text for run in paragraph.xpath(f".//w:r{_MAIN_TEXT}"))
            for paragraph in docx.Document(data).element.body.xpath(f".//w:p{_MAIN_TEXT}")
        ]
    except Exception as error:  # python-docx has no one exception for a damaged file
        raise AnnotatorError(f"{source.name} is not a Word document, or it is damaged.") from error
    text = "".join(f"{line}\n" for line in paragraphs("\n".join(lines)))
    if article := job.as_given(text, source.name, source.parts[-1]):
        yield article
