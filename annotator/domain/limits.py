"""How much a file may hold. Input past a limit is refused before it is worked on."""

from annotator.domain.errors import AnnotatorError

MEGABYTE = 1_000_000

MAX_FILE_BYTES = 200 * MEGABYTE  # a file that is read whole
MAX_DUMP_BYTES = 4_000 * MEGABYTE  # a MediaWiki dump, which is streamed, once unpacked
MAX_UNPACKED_BYTES = 2_000 * MEGABYTE  # everything in the zips of one import
MAX_PAGE_BYTES = 20 * MEGABYTE  # one article or summary as a file
MAX_FILES = 200_000
MAX_ZIP_DEPTH = 3
MAX_JSON_DEPTH = 20
MAX_ROWS = 1_048_576
MAX_COLUMNS = 500
MAX_CELLS = 10_000_000
MAX_TEXT_CHARACTERS = 200_000
MAX_PAGE_MARKS = 4_000  # opening brackets and list marks in the body of one wiki page
MAX_OPEN_MARKS = 40  # how many of those may be open at once
MAX_NAME_CHARACTERS = 200


def check_size(size: int, limit: int, place: str) -> None:
    if size > limit:
        raise AnnotatorError(f"{place} is larger than the limit of {limit // MEGABYTE:,} MB.")


def checked_text(text: str, place: str, limit: int = MAX_TEXT_CHARACTERS) -> str:
    if len(text) > limit:
        raise AnnotatorError(
            f"{place}: a text has {len(text):,} characters, and the limit is {limit:,}."
        )
    return text
