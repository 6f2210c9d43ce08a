"""Grade with a study's own questions, on a small laptop."""

import csv
import json
from dataclasses import replace

from PySide6.QtGui import QTextFormat

from annotator.domain.study.questionnaire import Question
from annotator.domain.study.scales import YES_NO, Scale, ScalePoint
from annotator.domain.work import State
from annotator.gui.widgets.fitted import GrowingView
from annotator.gui.widgets.markdown import show_markdown
from annotator.gui.widgets.text import TextView
from annotator.project.records import settings
from tests.campaign import add_system, add_topic, new_project
from tests.gui.driving import expect, open_pane, press, settle, words, write
from tests.gui.panes.test_grade import stored


def grading(window, project, questions, summaries, language="en", **texts):
    settings.change(project, replace(project.settings, questions=tuple(questions)))
    topic, _ = add_topic(project, **texts)
    for number, text in enumerate(summaries):
        add_system(project, f"s{number}", topic, language, text)
    pane = open_pane(window, project.path, "Grade")
    pane.choose_language(language)
    press(window, "Ctrl+Return")
    settle(window)
    return pane


def test_five_long_rubrics_leave_the_texts_their_room_and_take_five_keys(window, tmp_path, outside):
    rubrics = json.loads((outside / "basse-es" / "rubrics.json").read_text("utf-8"))
    questions = [
        Question(
            name,
            name,
            own["criteria"],
            Scale.of(*(ScalePoint(n, "", own[f"score{n}_description"]) for n in range(1, 6))),
        )
        for name, own in rubrics.items()
    ]
    with (outside / "basse-es" / "documents.csv").open(encoding="utf-8") as stream:
        source = next(csv.DictReader(stream))["source"]
    with new_project(tmp_path / "p.multiling") as project:
        summary = " ".join([word for word in source.split() if word.isalnum()][:250])
        pane = grading(window, project, questions, [summary], texts=[source])
        assert window.size().toTuple() == (1366, 768)
        assert pane.summary.height() > 550 and pane.reader.view.height() > 300
        assert pane.summary.verticalScrollBar().maximum() == 0

        press(window, "5")
        assert rubrics["Consistency"]["score3_description"].strip() in pane.form.help.text()
        press(window, "4", "3", "2", "1")
        [(grade, state)] = stored(window, project)
    assert ([grade.answers[name] for name in rubrics], state) == ([5, 4, 3, 2, 1], State.DONE)

    hidden = []
    expect(
        lambda dialog: hidden.extend(
            view.verticalScrollBar().maximum() for view in dialog.findChildren(GrowingView)
        )
    )
    press(window, "F3")
    assert hidden == [0]


def test_ranges_and_yes_or_no_are_answered_by_keyboard(window, tmp_path):
    questions = [
        Question("quality", "Quality", scale=Scale(0, 100)),
        Question("true", "Faithful", scale=YES_NO),
        Question("tone", "Tone", scale=Scale.between(-3, 3)),
    ]
    with new_project(tmp_path / "p.multiling") as project:
        grading(window, project, questions, ["One.", "Two."])
        press(window, "1", "5", "0", "Return", "Ctrl+Return")
        assert "“Quality” with a number from 0 to 100" in words(window.statusBar())

        press(window, "Ctrl+A")
        write(window, "٧٢,5")
        press(window, "Return", "N", "Esc", "-", "2", "Return")
        (first, state), (second, _) = stored(window, project)
    assert (first.answers, state) == ({"quality": 72.5, "true": 0, "tone": -2}, State.DONE)
    assert second.answers == {}


def test_a_right_to_left_list_starts_at_the_right_whatever_its_first_letter(window, tmp_path):
    with new_project(tmp_path / "p.multiling", ("he",)) as project:
        view = grading(
            window, project, [Question("q", "איכות")], ["- NASA **הודיעה**\n- היום"], "he"
        ).summary
    assert view.text() == "NASA הודיעה\nהיום"
    assert view.cursorRect().x() > view.width() * 0.75


def test_markdown_is_formatting_with_no_links_pictures_or_html(qapp):
    inert = "[a](file:a.txt) ![b](b.png) <i>c</i> &amp; 2*3*4 www.example.org https://example.org"
    view = TextView("Summary")
    show_markdown(view, f"# Title\n**Bold** {inert}", "en")
    assert view.text() == f"Title\nBold {inert}"
    formats = view.document().allFormats()
    assert not any(
        each.hasProperty(QTextFormat.Property.AnchorHref) or each.isImageFormat()
        for each in formats
    )
    view.select((7, 8))
    assert view.textCursor().charFormat().fontWeight() >= 600


def test_lines_that_start_with_dates_keep_their_numbers(qapp):
    view, text = TextView("Summary"), "5. května se potopila.\n12. května ji našli.\n2005. Konec"
    show_markdown(view, text, "cs")
    assert view.text() == text
