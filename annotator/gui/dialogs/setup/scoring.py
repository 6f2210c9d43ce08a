"""The settings that the scores depend on."""

from dataclasses import replace

import msgspec
from PySide6.QtWidgets import QCheckBox, QDoubleSpinBox, QWidget

from annotator.domain.study.scoring import PROFILES, ScoringSettings
from annotator.gui.session.session import Session
from annotator.gui.widgets.dialog import Dialog, form
from annotator.gui.widgets.parts import Choice, label
from annotator.project.records import settings

_PROFILES = {"default": "Default", "multiling2011": "MultiLing 2011", "": "Custom"}
# The settings that a profile presets: what each is called, and its values.
_PRESET = {
    "tokens": ("Words", {"unicode": "In any script", "ascii": "ASCII letters and digits only"}),
    "graph_text": (
        "Accents",
        {"nfc": "Alike, however they were typed (NFC)", "stored": "As stored"},
    ),
    "memog_merge": ("MeMoG's models", {"mean": "Averaged", "2011": "Merged as in 2011"}),
}
# One for each field, from the top.
_HINTS = (
    "Choose MultiLing 2011 only to match its published scores.",
    "",
    "For AutoSummENG and MeMoG, which compare letters.",
    "How MeMoG makes one reference of the model summaries.",
    "",
    "The weight of recall, from 0 to 1.",
)
_BETAS = {"1": "1: precision and recall alike", "2": "2: recall counts double", "3": "3: triple"}


class ScoringDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "Scoring settings", (66, 0))
        self._session = session
        now = session.settings.scoring
        self.profile, self.beta = Choice("Profile", _PROFILES), Choice("chrF beta", _BETAS)
        self.preset = {key: Choice(name, values) for key, (name, values) in _PRESET.items()}
        for key, choice in self.preset.items():
            choice.choose(getattr(now, key))
            choice.activated.connect(self._name_profile)
        self.profile.activated.connect(self._use_profile)
        self.beta.choose(str(now.chrf_beta))
        self.alpha = QDoubleSpinBox(minimum=0, maximum=1, singleStep=0.05, value=now.alpha)
        self.stem = QCheckBox("Count words by their stems")
        self.stem.setChecked(now.stem)
        self.stop_words = QCheckBox("Leave out stop words")
        self.stop_words.setChecked(now.stop_words)
        self.automatic = QCheckBox("Score topics without model summaries against WETS")
        self.automatic.setChecked(session.settings.automatic_reference)
        self._name_profile()
        self._arrange()

    def _arrange(self) -> None:
        fields = form(
            ("Profile", self.profile),
            *((choice.accessibleName(), choice) for choice in self.preset.values()),
            ("chrF beta", self.beta),
            ("WEEM4TS alpha", self.alpha),
        )
        for place, hint in reversed(list(enumerate(_HINTS, 1))):
            if hint:
                fields.insertRow(place, "", _hint(hint))
        fields.addRow("ROUGE and BLEU", self.stem)
        fields.addRow("", self.stop_words)
        fields.addRow("Reference", self.automatic)
        fields.addRow(
            "", _hint("An automatic extract. It needs word vectors; its scores are marked.")
        )
        self.fill(fields, primary="Keep", on_accept=self._apply)

    def _presets(self) -> dict[str, str]:
        return {key: choice.value for key, choice in self.preset.items()}

    def _name_profile(self) -> None:
        self.profile.choose(next((n for n, own in PROFILES.items() if own == self._presets()), ""))

    def _use_profile(self) -> None:
        for key, value in PROFILES.get(self.profile.value, {}).items():
            self.preset[key].choose(value)

    def _apply(self) -> None:
        chosen = self._presets() | {
            "stem": self.stem.isChecked(),
            "stop_words": self.stop_words.isChecked(),
            "chrf_beta": int(self.beta.value),
            "alpha": round(self.alpha.value(), 2),
        }
        changed = replace(
            self._session.project.settings,
            scoring=msgspec.convert(chosen, ScoringSettings),
            automatic_reference=self.automatic.isChecked(),
        )
        self._session.run("Saving", lambda project, _: settings.change(project, changed))


def _hint(text: str) -> QWidget:
    return label(text, "muted")


def edit_scoring(parent: QWidget, session: Session) -> None:
    ScoringDialog(parent, session).ask()
