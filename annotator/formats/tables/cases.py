"""The cases that `annotator compare` scores."""

from dataclasses import dataclass, replace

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
    references: tuple[str, ...]


def read_cases(source: InputFile) -> list[Case]:
    cases = []
    for number, written in read_objects(source):
        place = f"{source.name}, line {number}"
        fields = {"id": number} | {header_key(key): value for key, value in written.items()}
        if isinstance(fields.get("references"), str):
            fields["references"] = [fields["references"]]
        try:
            case = msgspec.convert(fields, Case)
            cases.append(replace(case, language=language_code(shortened(case.language))))
        except (msgspec.ValidationError, AnnotatorError) as error:
            raise AnnotatorError(f"{place}: {str(error).replace('$.', '').rstrip('.')}.") from error
        if not case.references:
            raise AnnotatorError(f"{place}: there are no references to score against.")
        checked_text(max(case.candidate, *case.references, key=len), place)
    if not cases:
        raise AnnotatorError(f"{source.name} is empty.")
    return cases
