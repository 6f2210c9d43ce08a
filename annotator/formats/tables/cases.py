"""The cases that `annotator compare` scores."""

from dataclasses import dataclass, replace
from functools import cache

import msgspec

from annotator.domain.errors import AnnotatorError
from annotator.domain.languages import language_code
from annotator.domain.limits import checked_text
from annotator.domain.wording import shortened
from annotator.formats.files.reading import InputFile
from annotator.formats.tables.columns import header_key
from annotator.formats.tables.json_lines import read_objects


@dataclass(frozen=True)
class Case:
    id: str | int  # as the file has it
    language: str
    candidate: str
    references: tuple[str, ...] = ()
    sources: tuple[str, ...] = ()


def read_cases(source: InputFile) -> list[Case]:
    cases, key_of = [], cache(header_key)
    for number, written in read_objects(source):
        place = f"{source.name}, line {number}"
        fields = {"id": number} | {key_of(key): value for key, value in written.items()}
        for name in ("references", "sources"):
            texts = fields.get(name, fields.get(name[:-1])) or []
            fields[name] = [texts] if isinstance(texts, str) else texts
        try:
            case = msgspec.convert(fields, Case)
            cases.append(replace(case, language=language_code(shortened(case.language))))
        except (msgspec.ValidationError, AnnotatorError) as error:
            raise AnnotatorError(f"{place}: {str(error).replace('$.', '').rstrip('.')}.") from error
        if not (case.references or case.sources):
            raise AnnotatorError(f"{place}: there are no references to score against.")
        checked_text(max(case.candidate, *case.references, *case.sources, key=len), place)
    if not cases:
        raise AnnotatorError(f"{source.name} is empty.")
    return cases
