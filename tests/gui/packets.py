"""A packet with every kind of work, in which nothing that people wrote has a Latin letter."""

from dataclasses import replace

from annotator.domain.study import designs
from annotator.domain.study.length import LengthRule
from annotator.domain.study.settings import Quota, Role
from annotator.domain.tasks.registry import CAMPAIGN_WORK
from annotator.project.campaign import assignments
from annotator.project.ordering import sentence_sets
from annotator.project.records import people
from annotator.project.records.handle import Project
from tests.campaign import add_system, add_topic, summarize
from tests.volunteers import packet_for

SOURCES = (
    "Ναυάγιο\nΈνα πλοίο βυθίστηκε κοντά στο λιμάνι. Σώθηκαν 12 ναύτες.\nΟ πλοίαρχος μίλησε.\n",
    "Βρέθηκε το πλοίο\nΔύτες βρήκαν το πλοίο. Βρίσκεται σε βάθος 40 μέτρων.\n",
)
SUMMARIES = {
    "el": ("Ένα πλοίο βυθίστηκε. Σώθηκαν 12 ναύτες. Δύτες το βρήκαν.", "Ο πλοίαρχος μίλησε."),
    "he": ("ספינה טבעה ליד הנמל. 12 מלחים ניצלו. צוללנים מצאו אותה.", "רב החובל דיבר."),
}


def full_packet(folder, adjust=lambda settings: settings):
    settings = designs.multiling("Πιλότος", "el", ["he"], LengthRule(5, 10))
    settings = replace(settings, work=CAMPAIGN_WORK, quota=Quota(2, 1, 1, 1), grade_models=False)
    with Project.create(folder / "1.multiling", adjust(settings)) as project:
        topics = [add_topic(project, title, SOURCES)[0] for title in ("Ναυάγιο", "Διάσωση")]
        for language, texts in SUMMARIES.items():
            summarize(project, topics[0], language, texts[1] + texts[0])
            items = [
                add_system(project, f"s{n}", topics[0], language, text)
                for n, text in enumerate(texts)
            ]
            sentence_sets.from_summary(project, items[0].id)
        person = people.add(project, "Ελένη", ["el", "he"], list(Role))
        assignments.assign(project)
        return packet_for(project, person, "2")
