"""Who has accepted which version of the study's consent text."""

from dataclasses import dataclass

from annotator.domain.bodies import Consent, Kind
from annotator.domain.catalogue import Person
from annotator.domain.ids import digest
from annotator.domain.study.settings import Settings
from annotator.domain.study_texts import worded
from annotator.domain.work import Answer, Revision, Slot
from annotator.project.records import slots
from annotator.project.records.handle import Project
from annotator.project.records.work import Edit


@dataclass(frozen=True)
class Acceptance:
    version: str
    date: str  # UTC
    is_current: bool
    text: str

    def __str__(self) -> str:
        which = "version" if self.is_current else "the earlier version"
        return f"accepted {which} {self.version} on {self.date}"


def version_of(text: str) -> str:
    """Named by its words, so that every copy of the project agrees."""
    return digest(text.split())[:6]


def log_of(person_id: str) -> Slot:
    return slots.personal_slot(Kind.CONSENT, person_id)


def is_due(settings: Settings, log: Answer) -> bool:
    accepted = {version_of(head.read(Consent).text) for head in log.heads}
    return bool(settings.consent.strip()) and version_of(settings.consent) not in accepted


def wording(settings: Settings, person: Person) -> tuple[str, str]:
    """The text as the person is to read it, and its language."""
    for language in person.languages:
        if (text := worded(settings, settings.consent, language, "consent")) != settings.consent:
            return text, language
    return settings.consent, "en"


def accepting(settings: Settings, person: Person) -> Edit:
    """An acceptance replaces no other, so the slot is the list of all of them."""
    shown, log = wording(settings, person)[0], Answer(log_of(person.id))
    body = Consent(settings.consent, "" if shown == settings.consent else shown)
    return Edit(log.slot, log.revised(body, person.id, submitted=True).heads[0])


def on_record(project: Project) -> dict[str, Acceptance]:
    """By person: their acceptance of today's text or, failing that, their latest."""
    with project.read() as tx:
        given = tx.all(Revision, "time id", slot_id=tx.values(Slot, "id", kind=Kind.CONSENT))
        current = version_of(tx.settings.consent)
    found: dict[str, Acceptance] = {}
    for revision in given:
        version = version_of(text := revision.read(Consent).text)
        if not (revision.author in found and found[revision.author].is_current):
            found[revision.author] = Acceptance(
                version, revision.time[:10], version == current, text
            )
    return found
