"""Which metric to trust here: its agreement with the graders, and the damage that it misses."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from annotator.domain.languages import language_name
from annotator.domain.tables import Table
from annotator.gui.panes.results.display.cards import SentenceCard, TableCard
from annotator.gui.panes.results.display.layouts import CardPair
from annotator.gui.panes.results.tab import Picker, Plan, ResultsTab
from annotator.gui.session import jobs
from annotator.gui.session.session import Session
from annotator.gui.widgets.dialog import Dialog
from annotator.gui.widgets.parts import Choice, column, label, panel, side_by_side
from annotator.gui.widgets.text import TextView
from annotator.project.probing import misses
from annotator.project.probing.misses import Probing, Trial
from annotator.project.results import trust
from annotator.project.results.measures import Measure
from annotator.project.results.summaries import Results
from annotator.project.scoring.scores import author_label
from annotator.scoring.negatives import Damage
from annotator.text.diff import word_diff

_PROBE = "Negative examples"
_UNGRADED = Table("Agreement with the graders", (), (), "This appears once summaries are graded.")


class TrustTab(ResultsTab):
    title = "Metrics to trust"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.language, self.question = Picker("Language"), Picker("Question")
        self.findings = SentenceCard()
        self.agreement, self.misses = TableCard("Agreement with the graders"), TableCard(_PROBE)
        self._probed: Results | None = None
        self._probing: Probing | None = None
        self._prober = jobs.Background(self)
        self._prober.progressed.connect(lambda step, share: self._tell(f"{step}… {share:.0%}"))
        self._prober.failed.connect(self._tell)
        self.misses.view.picked.connect(self._show_examples)
        self.arrange(
            [self.findings, self.agreement],
            self.choices(self.language, self.question),
            self.findings,
            (CardPair(self.agreement, self.misses), 1),
        )

    def plan(self, results: Results) -> Plan | None:
        languages = results.languages() or list(results.settings.languages)
        language = self.language.fill_languages(languages, len(languages) > 1)
        question = results.measures.get(self.question.fill_measures(results.questions))
        self.question.setEnabled(question is not None)
        if results is not self._probed:
            self._probed, self._probing = results, None
            self._tell("Probing the metrics…")
            job = self.session.bound(lambda project, told: misses.probe(project, progress=told))
            self._prober.start(job, self._show_misses)
        elif self._probing:
            self._show_misses(self._probing)
        if question is None:
            return lambda _: ["", _UNGRADED]
        return lambda _: [
            trust.verdict(results, question, language),
            trust.table(results, question, language),
        ]

    def _tell(self, state: str) -> None:
        self.misses.show_content(Table(_PROBE, (), (), state))

    def _show_misses(self, probing: Probing) -> None:
        self._probing = probing
        table = probing.table(self.language.value)
        hint = " Click a number to see its examples." if table.rows else ""
        self.misses.show_content(replace(table, note=table.note + hint))

    def _show_examples(self, row: int, column: int) -> None:
        language = self.language.value
        if self._probing and column and row < len(shown := self._probing.shown(language)):
            measure, damage = shown[row], list(Damage)[column - 1]
            if trials := self._probing.trials(measure, damage, language):
                _Examples(self, measure, damage, trials).ask()


class _Examples(Dialog):
    """The examples behind one cell, the worst miss first."""

    def __init__(
        self, parent: QWidget, measure: Measure, damage: Damage, trials: list[Trial]
    ) -> None:
        super().__init__(parent, f"{damage.label}: {measure.label}", (130, 30))
        self._trials = sorted(trials, key=lambda trial: trial.loss)
        self._decimals = measure.decimals
        self._choice = Choice("Example", dict(map(_option, enumerate(self._trials))))
        self._choice.activated.connect(self._show)
        self._headings = label(role="strong"), label(role="strong")
        self._texts = TextView("Original"), TextView("Damaged")
        sides = zip(self._headings, self._texts, strict=True)
        both = side_by_side(*((panel(column(heading, (text, 1))), 1) for heading, text in sides))
        self.fill(self._choice, (both, 1))
        self._show()

    def _show(self) -> None:
        trial = self._trials[int(self._choice.value)]
        original, language = trial.probe.examples[0].text, trial.probe.peer.item.language
        self._headings[0].setText(f"Original: {trial.original:.{self._decimals}f}")
        self._headings[1].setText(f"Damaged: {trial.damaged:.{self._decimals}f}")
        changes = word_diff(original, trial.example.text)
        for view, own in zip(self._texts, ("removed", "added"), strict=True):
            pieces = ((kind, text) for kind, text in changes if kind in ("same", own))
            view.set_pieces(
                ((kind.replace(own, "warn_tint"), text) for kind, text in pieces), language
            )


def _option(numbered: tuple[int, Trial]) -> tuple[str, str]:
    number, trial = numbered
    peer = trial.probe.peer
    place = f"{author_label(peer)} on {trial.probe.topic.code}, {language_name(peer.item.language)}"
    return str(number), f"{'Missed' if trial.missed else 'Caught'}: {place}"
