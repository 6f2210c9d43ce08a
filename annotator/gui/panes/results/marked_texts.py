"""A summary as each grader marked it, and how it fared in comparisons."""

from collections.abc import Iterator

from annotator.domain.layout import laid_out
from annotator.domain.tasks.comparison import Winner
from annotator.gui.widgets.passages import Paragraph, Passages
from annotator.gui.widgets.text import TextView
from annotator.project.results.judging import errors
from annotator.project.results.summaries import MeasuredSummary, Results

KEY = "Shaded words were marked as errors, and red ones by more than one grader."
_Entries = Iterator[list[Paragraph]]


class Judgements(Passages):
    """Picking a mark selects its words in the summary."""

    def __init__(self, text: TextView) -> None:
        super().__init__("Marks and comparisons")
        self._text = text
        self._spans: list[tuple[int, int]] = []
        self.picked.connect(self._select)

    def _select(self, number: int) -> None:
        if number < len(self._spans):
            self._text.select(self._spans[number])

    def show_summary(self, results: Results, entry: MeasuredSummary) -> None:
        letters = {grader.id: grader.letters.get(entry.language) for grader in results.graders}
        names = {id: results.named(entry.language, f"Grader {it}") for id, it in letters.items()}
        given = errors.of_summary(results, entry)
        self._spans = [(mark.start, mark.end) for one in given for mark in one.marks]
        own = [{at for m in one.marks for at in range(m.start, m.end)} for one in given]
        shared = {at for n, first in enumerate(own) for other in own[:n] for at in first & other}
        self._text.set_text(laid_out(entry.peer.item.text), entry.language)
        self._text.mark("warn_tint", self._spans)
        self._text.mark("bad_tint", [(at, at + 1) for at in sorted(shared)])
        self.show_entries([*_marks(results, entry, names), *_comparisons(results, entry, names)])


def _marks(results: Results, entry: MeasuredSummary, names: dict[str, str]) -> _Entries:
    given, settings = errors.of_summary(results, entry), results.settings
    categories = {own.key: own.name for own in settings.categories}
    severities = {own.key: own.name for own in settings.severities}
    for one in given:
        for mark in one.marks:
            what = categories.get(mark.category, mark.category), severities.get(mark.severity, "")
            source = (
                [("muted", f"Source: {mark.source.text}", entry.language)] if mark.source else []
            )
            title = " · ".join(filter(None, (*what, names[one.grader_id])))
            yield [("bold", title, ""), ("", mark.text, entry.language), *source]
    for one in given:
        if not one.marks:
            yield [("bold", f"No errors · {names[one.grader_id]}", "")]
        if one.comment:
            yield [("bold", f"Comment · {names[one.grader_id]}", ""), ("", one.comment, "")]


def _comparisons(results: Results, entry: MeasuredSummary, names: dict[str, str]) -> _Entries:
    id = entry.peer.item.id
    rivals = {e.peer.item.id: e.author for e in results.entries if e.topic == entry.topic}
    for duel in results.judged.duels:
        other, side = (
            (duel.right_id, Winner.LEFT) if duel.left_id == id else (duel.left_id, Winner.RIGHT)
        )
        if id in (duel.left_id, duel.right_id) and other in rivals and duel.grader_id in names:
            verb = {side: "Beat", Winner.TIE: "Tied with"}.get(duel.winner, "Lost to")
            rival = results.named(entry.language, rivals[other])
            reason = [("", duel.reason, "")] if duel.reason else []
            yield [("bold", f"{verb} {rival} · {names[duel.grader_id]}", ""), *reason]
