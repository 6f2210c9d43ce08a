"""A human evaluation datasheet, in Markdown: what the project knows, and what is left to answer.

The numbers follow HEDS (Shimorina and Belz 2022). The wording is ours.
"""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from annotator.domain.bodies import Kind
from annotator.domain.languages import language_name
from annotator.domain.progress import Progress, quietly
from annotator.domain.study.settings import Role
from annotator.domain.tasks.registry import CHECKED
from annotator.domain.wording import counted, listed
from annotator.formats.bundle.card import escaped
from annotator.formats.files.output import replacing
from annotator.project.campaign import study_size
from annotator.project.exporting.method import AVERAGING, Method, scale_in_words, span
from annotator.project.records import consents
from annotator.project.records.handle import Project
from annotator.project.results import reading
from annotator.project.results.exclusions import EVERYTHING, Choice
from annotator.project.results.judged import ERRORS
from annotator.project.results.judging import method as judging
from annotator.project.results.judging.method import Criterion

TO_ANSWER = "**To answer.**"
_Items = Iterator[tuple[str, str, str]]  # number, question, and the answer if it is known
_SEEN = {
    Kind.GRADE: "One summary at a time beside its sources, with the questions and without its "
    "author.",
    Kind.COMPARISON: "To compare, two summaries beside their sources, without their authors.",
    Kind.MARKING: "To mark errors, one summary beside its sources, without its author.",
}


def write_datasheet(
    project: Project,
    path: Path,
    overwrite: bool = False,
    progress: Progress = quietly,
    choice: Choice = EVERYTHING,
) -> int:
    """Returns how many questions are left to answer."""
    with replacing(path, overwrite) as temporary:
        method = Method.of(project, reading.read_grades(project, progress, choice))
        power = study_size.finding(project, progress, choice, as_graded=True)
        sections = [
            ("Paper and resources", _paper()),
            ("The systems", _systems(method)),
            ("The sample", _sample(method, power)),
            ("The graders", _graders(method)),
            ("The design", _design(method)),
            *((f"Criterion: {own.name}", _criterion(own)) for own in _criteria(method)),
            ("Ethics", _ethics(_consent(project, method))),
        ]
        lines = [
            f"# Human evaluation datasheet: {escaped(project.settings.name)}",
            "After the Human Evaluation Datasheet (HEDS) by Shimorina and Belz (2022), whose "
            "numbers it keeps. Check what is filled in, and replace each mark with an answer.",
        ]
        for title, items in sections:
            lines.append(f"## {escaped(title)}")
            for number, question, answer in items:
                lines += [f"### {number} {question}", escaped(answer) or TO_ANSWER]
        temporary.write_bytes(("\n\n".join(lines) + "\n").encode())
    return lines.count(TO_ANSWER)


def _paper() -> _Items:
    yield "1.1", "Which paper reports this study?", ""
    yield "1.2", "Where are its summaries, grades and other resources?", ""
    yield "1.3", "Who filled in this sheet, and how are they reached?", ""


def _systems(method: Method) -> _Items:
    results = method.results
    codes = results.languages() or results.settings.languages
    languages = listed(map(language_name, codes), len(codes))
    lengths = f" Their length was to be {results.lengths}." if results.lengths else ""
    yield "2.1", "What do the systems take in?", "Text: documents."
    yield "2.2", "What do they put out?", f"Text: summaries.{lengths}"
    yield "2.3", "What is their task?", "Summarization, from text to text."
    yield "2.4", "In which languages is the input?", languages
    yield "2.5", "In which languages is the output?", languages


def _sample(method: Method, power: str) -> _Items:
    results = method.results
    graded = np.unique(method.grades.value).astype(int)
    systems = results.places.system[graded[results.places.value[graded] == 0]]
    each = np.unique(systems, return_counts=True)[1]
    judged = f"Of each system, {span(each)}. In all, {method.sample()}" if len(each) else ""
    yield "3.1.1", "How many summaries of each system were judged?", judged
    yield "3.1.2", "How were the topics and summaries chosen?", ""
    planned = f"{power} That is with 80% power at the 5% level, by the method of annotator plan."
    unknown = len(graded) and not method.grader_count  # power rests on the number of graders
    yield "3.1.3", "What power does this sample have?", "" if unknown else planned


def _graders(method: Method) -> _Items:
    results, own = method.results, method.results.settings.task_guidelines
    usual = results.settings.guidelines.get(Role.GRADER, "")
    guideline = " ".join(own.get(k, usual) for k in results.settings.work if k in CHECKED).strip()
    graded = {results.graders[n].id for n in np.unique(method.grades.grader)}
    count = len(graded | judging.graders(results)) if method.grader_count or not graded else 0
    told = f"They had this guideline: “{guideline}” " if guideline else ""
    training = (told + judging.practice(results)).strip()
    yield "3.2.1", "How many graders were there?", str(count or "")
    yield "3.2.2", "Were they experts, paid, known to the authors, or authors themselves?", ""
    yield "3.2.3", "How were they recruited?", ""
    yield "3.2.4", "What training did they get?", "" if method.all_imported else training
    yield "3.2.5", "What else is known about them?", ""


def _design(method: Method) -> _Items:
    results = method.results

    def in_app(answer: str) -> str:
        return "" if method.all_imported else answer

    checks = f"{method.checks()} {results.left_out or 'Nothing was left out.'}".strip()
    if method.all_imported and not (method.checks() or results.left_out):
        checks = ""
    shown = (text for kind, text in _SEEN.items() if kind in results.settings.work)
    seen = " ".join(shown) or _SEEN[Kind.GRADE]
    if results.settings.evidence:
        seen += " They could call up the source sentences closest to a summary's."
    deadline = f" The deadline was {day}." if (day := results.settings.deadline) else ""
    free = f"There was no time limit on a summary, and work could be resumed at will.{deadline}"
    asking = "The app let them flag a summary for the organizer, and comment on it."
    yield "3.3.1", "Was the design registered beforehand, and where?", ""
    yield "3.3.2", "How were the answers collected?", in_app(method.collection())
    yield "3.3.3", "How was their quality checked?", checks
    yield "3.3.4", "What did graders see?", in_app(seen)
    yield "3.3.5", "How free were they in when and how fast to work?", in_app(free)
    yield "3.3.6", "Could they ask questions or give feedback?", in_app(asking)
    yield "3.3.7", "Did they work in a lab, or at a place of their own choosing?", ""
    yield "3.3.8", "If the place was not their choice, what was it like?", ""


def _criteria(method: Method) -> Iterator[Criterion]:
    for question in method.questions:
        scale, known, alpha = question.scale, not method.all_imported, method.agreement(question)
        yield Criterion(
            question.name,
            question.help,
            str(len(scale.points) or "Continuous."),
            scale_in_words(question),
            ("Points to pick from." if scale.points else "A number within a range.") * known,
            "There was a scale.",
            ": ".join(filter(None, (question.name, question.help))) * known,
            "As a direct rating of each summary.",
            AVERAGING,
            method.tests(),
            alpha and f"Krippendorff's alpha (interval): {alpha}.",
        )
    yield from judging.criteria(method.results, AVERAGING, method.tests(ERRORS.key))


def _criterion(own: Criterion) -> _Items:
    yield "4.1.1", "Is it about correctness, goodness, or a feature?", ""
    yield "4.1.2", "Is it about form, content, or both?", ""
    yield (
        "4.1.3",
        "Is a summary judged by itself, against its sources, or against something else?",
        "",
    )
    yield "4.2.1", "What is it called?", own.name
    yield "4.2.2", "How was it defined for the graders?", own.definition
    yield "4.3.1", "How many answers are possible?", own.possible
    yield "4.3.2", "Which are they?", own.answers
    yield "4.3.3", "How was the scale shown?", own.shown
    yield "4.3.4", "If there was no scale, what did graders do?", own.unscaled
    yield "4.3.5", "What was the question, word for word?", own.asked
    yield "4.3.6", "In what form were answers given?", own.form
    yield "4.3.7", "How do answers become a system's result?", own.aggregation
    yield "4.3.8", "How are differences measured and tested?", own.tests
    yield "4.3.9", "How well did graders agree?", own.agreement


def _consent(project: Project, method: Method) -> str:
    graders = {grader.id for grader in method.results.graders}
    accepted = (own for id, own in consents.on_record(project).items() if id in graders)
    versions = sorted(Counter((own.version, own.text) for own in accepted).items())
    return " ".join(
        f"Before their first task, {count} of {counted(len(graders), 'grader')} accepted version "
        f"{version} of the consent text: “{text}”"
        for (version, text), count in versions
    )


def _ethics(consent: str) -> _Items:
    yield "5.1", "Did an ethics committee approve the study, and which?", ""
    yield "5.2", "Do the summaries or the answers hold personal data?", ""
    yield "5.3", "Do they hold sensitive kinds of personal data?", ""
    yield "5.4", "Were the study's possible harms assessed?", ""
    yield "Also:", "What did the graders consent to?", consent
