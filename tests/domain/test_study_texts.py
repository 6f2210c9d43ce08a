from dataclasses import replace

import pytest

from annotator.domain import interface, study_texts
from annotator.domain.errors import AnnotatorError
from annotator.domain.study import designs
from annotator.domain.study.questionnaire import Question
from annotator.domain.study.settings import Role
from tests.campaign import new_project, run

SETTINGS = designs.multiling("Pilot", "en", ["ar", "fr"])
GUIDELINE = SETTINGS.guidelines[Role.GRADER]


@pytest.fixture
def french_window():
    interface.speak("fr")
    yield
    interface.speak("en")


def test_the_language_of_the_work_comes_before_that_of_the_window(french_window):
    worded = study_texts.with_wordings(SETTINGS, "fr", {"guideline.grader": "Lisez."})
    assert study_texts.worded(worded, GUIDELINE, "ar") == "Lisez."
    worded = study_texts.with_wordings(worded, "ar", {"guideline.grader": "اقرأ."})
    assert study_texts.worded(worded, GUIDELINE, "ar-EG") == "اقرأ."


def test_a_changed_guideline_is_not_shown_in_its_old_words():
    worded = study_texts.with_wordings(SETTINGS, "ar", {"guideline.grader": "اقرأ."})
    changed = replace(worded, guidelines={Role.GRADER: "Do not read."})
    assert study_texts.worded(changed, "Do not read.", "ar") == "Do not read."
    assert changed.wordings["ar"]["guideline.grader"].text == "اقرأ."


def test_only_built_in_texts_are_translated(french_window):
    own = replace(SETTINGS, questions=(*SETTINGS.questions, Question("close", "Close")))
    overall, close = study_texts.questions(own, "ar")
    assert (overall.key, overall.scale.points[4].name) == ("or", "Très bon")
    assert close.name == "Close" != interface._("Close")


def test_an_unknown_place_is_refused_with_the_known_ones():
    with pytest.raises(AnnotatorError, match=r"guideline\.grader"):
        study_texts.with_wordings(SETTINGS, "ar", {"grader": "اقرأ."})


def test_a_script_sets_lists_and_clears_a_wording(tmp_path):
    new_project(path := tmp_path / "p.multiling").close()
    run("settings", path, line := "wordings.fr.question.or.name=Note globale")
    assert line in run("settings", path).stdout
    run("settings", path, "wordings.French.question.or.name=")
    assert "wordings" not in run("settings", path).stdout
