"""Bytes to text."""

import codecs
import re
from collections.abc import Mapping
from itertools import islice

from annotator.domain.errors import AnnotatorError
from annotator.domain.wording import shortened

# The least confidence of the best reading, and how many times the next one's it must be.
_SURE = ((0.2, 1.1), (0.05, 1.5))
_MOST_CHOICES = 12
_BEYOND_ASCII = re.compile(rb"[ -~]{0,24}[\x80-\xff][^\r\n]{0,80}")

# No code page gives ten letters that are also valid UTF-8, with nothing invalid between them.
_UTF_8_RUN = re.compile(rb"(?:[\xc2-\xf4][\x80-\xbf]{1,3}+[\0-\x7f]*+){10}")


class UnknownEncoding(AnnotatorError):
    """The user has to say how a file is to be read."""

    def __init__(self, name: str, choices: Mapping[str, str]) -> None:
        self.name = name
        self.question = f"{name} is not in Unicode, and its encoding is not certain."
        self.choices = dict(choices)  # how a piece of the file reads, by encoding
        likely = (f'{encoding} reads "{text}"' for encoding, text in islice(choices.items(), 4))
        super().__init__(
            f"{self.question} Save it in UTF-8, or name its encoding with --encoding: "
            f"{'; '.join(likely)}."
        )


def encoding_of(data: bytes, name: str, told: str = "") -> str:
    """The user's word counts for any text that is not in Unicode."""
    import chardet

    guesses = chardet.detect_all(
        data,
        ignore_threshold=True,
        max_bytes=len(data) + 1,
        compat_names=False,
        exclude_encodings=("utf-7", "hz"),  # plain ASCII can look like these
    )
    best = guesses[0]["encoding"] or ""
    if best.startswith(("utf", "ascii")):
        return "utf-8" if best == "ascii" else best
    if told:
        return known_encoding(told)
    if not best:
        raise AnnotatorError(f"{name} is not a text file. Save it as plain text, in UTF-8.")
    if _UTF_8_RUN.search(data) and guesses[0]["confidence"] < chardet.MINIMUM_THRESHOLD:
        return "utf-8"  # with a stray byte, which decoding points out
    sample = b"\n".join(found[0] for found in islice(_BEYOND_ASCII.finditer(data), 2000))
    readings: dict[str, tuple[float, str]] = {}
    for guess in guesses:
        text = sample.decode(encoding := guess["encoding"] or best, "ignore")
        if not re.search("[\x80-\x9f]", text):  # nobody types these control characters
            readings.setdefault(text, (guess["confidence"], encoding))
    (confidence, best), (rival, _), *_ = [*readings.values(), (0, ""), (0, "")]
    if any(confidence >= max(least, rival * lead) for least, lead in _SURE):
        return best
    choices = {usual_name(it): shortened(text, 70) for text, (_, it) in readings.items()}
    raise UnknownEncoding(name, dict(islice(choices.items(), _MOST_CHOICES)))


def known_encoding(spelling: str) -> str:
    try:
        b"a".decode(spelling, "ignore")
        return codecs.lookup(spelling).name
    except (LookupError, ValueError):
        raise AnnotatorError(
            f'"{shortened(spelling)}" is not an encoding. Give one such as windows-1252.'
        ) from None


def usual_name(encoding: str) -> str:
    return re.sub(r"^ISO(?=8)", "ISO-", re.sub(r"^CP(?=125)", "Windows-", encoding.upper()))


def decode(data: bytes, name: str, encoding: str) -> str:
    """The text, with LF line ends and no BOM."""
    try:
        return unix_lines(data.decode(encoding).removeprefix("\ufeff"))
    except UnicodeDecodeError as error:
        line = unix_lines(data[: error.start].decode(encoding, "replace")).count("\n") + 1
        raise AnnotatorError(
            f"{name} is not all in {usual_name(encoding)}: see line {line}. Save it again in UTF-8."
        ) from error


def unix_lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")
