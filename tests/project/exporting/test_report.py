import base64
import re
from dataclasses import replace

import pytest
from lxml import etree, html

from annotator.domain.errors import Cancelled
from annotator.domain.study.settings import Role
from annotator.formats.charts.drawing import render
from annotator.formats.charts.shapes import Bar, Box, BoxPlot, HeatMap, Point, Ranking, Scatter
from annotator.formats.files.output import AlreadyExists
from annotator.project.exporting.report import write_report
from annotator.project.importing.credits import credit
from annotator.project.importing.plan import ImportReport
from annotator.project.records import consents, people, settings, systems, work
from tests.campaign import add_system, add_topic, grade, new_project, run, summarize
from tests.judged import HOSTILE, judged_project


def cells(page, heading):
    [section] = page.xpath("//section[h2=$name]", name=heading)
    return [[cell.text_content() for cell in row] for row in section.xpath(".//tbody/tr")]


def test_the_report_is_whole_and_keeps_users_text_as_text(tmp_path):
    project, topics, _ = judged_project(tmp_path / "p.multiling")
    with project, project.write():
        settings.change(project, replace(project.settings, name=HOSTILE[0], licence=HOSTILE[0]))
        add_topic(project, HOSTILE[0])
        for name in HOSTILE:
            grade(project, add_system(project, name, topics[0], "en", "a ship sank there"), 1)
        write_report(project, tmp_path / "report.html")
    page = html.parse(tmp_path / "report.html").getroot()

    assert cells(page, "Leaderboard: CMP")[0][:3] == ["good", "1–5", "3.75"]
    assert {row[0] for row in cells(page, "Leaderboard: CMP")} >= set(HOSTILE)
    assert page.findtext(".//h1/bdi") == HOSTILE[0]
    assert "no score, for M000 in French" in page.find_class("caution")[0].text
    assert not page.xpath("//script | //link | //*[@href and not(starts-with(@href, '#'))]")
    assert page.text_content().count("(CMP) is a system's") == 2  # in the method, and by its table
    assert "2 graders judged 11 summaries by 6 systems, on 3 topics" in page.text_content()
    assert ["English", "B", "3", "2", "6"] in cells(page, "Method")
    assert "Volunteer" not in page.text_content()
    pictures = page.xpath("//@src")
    assert len(pictures) >= 6
    for picture in pictures:
        kind, data = picture.split(",")
        assert kind == "data:image/svg+xml;base64"
        assert not etree.fromstring(base64.b64decode(data)).xpath("//*[local-name()='script']")


def test_a_report_is_written_whole_or_not_at_all(tmp_path):
    def cancel(step, share):
        raise Cancelled

    out = tmp_path / "out" / "report.html"
    out.parent.mkdir()
    with new_project(tmp_path / "p.multiling") as project:
        with pytest.raises(Cancelled):
            write_report(project, out, progress=cancel)
        assert list(out.parent.iterdir()) == []
        write_report(project, out)
        with pytest.raises(AlreadyExists):
            write_report(project, out)
    assert "There are no system summaries yet." in out.read_text(encoding="utf-8")


# A missing glyph is a warning, and so fails; "$\frac$" would raise if it were read as mathematics.
NAMES = [*HOSTILE, "\x05\U0010fffd"]


@pytest.mark.parametrize(
    ("chart", "format", "start"),
    [
        (BoxPlot(HOSTILE[2], HOSTILE[2], [Box(name, [1, 2]) for name in NAMES]), "png", b"\x89PNG"),
        (HeatMap("", NAMES, NAMES[:1], [[1.0]] * len(NAMES)), "pdf", b"%PDF"),
        (
            Scatter("", "x", "y", [Point(0, n, name) for n, name in enumerate(NAMES)]),
            "svg",
            b"<?xml",
        ),
        (Ranking("", "", [Bar(name, 1) for name in NAMES]), "pdf", b"%PDF"),
    ],
)
def test_charts_draw_any_name(chart, format, start):
    picture = render(chart, format)
    assert picture.data.startswith(start)
    assert [spot.index for spot in picture.spots] == list(range(len(NAMES)))
    assert all(0 < x < 1 and 0 < y < 1 for x, y in (spot.centre for spot in picture.spots))


def test_the_same_chart_gives_the_same_bytes():
    chart = Ranking("Title", "Axis", [Bar("a", 1, 0, 2)])
    assert render(chart, "svg").data == render(chart, "svg").data


def test_people_whom_a_table_named_go_by_letters(tmp_path):
    with new_project(tmp_path / "p.multiling") as project, project.write() as tx:
        topic, _ = add_topic(project)
        grader, writer = (
            credit(tx, "en", role, ["Secret"], lambda *_: False, ImportReport())["Secret"]
            for role in (Role.GRADER, Role.SUMMARIZER)
        )
        summarize(project, topic, "en", "A ship sank near the port.", writer)
        for peer in systems.peers(tx, "en"):
            grade(project, peer.item, 4, grader)
        write_report(project, tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text("utf-8")

    assert "Summarizer A" in page
    assert "<b>1</b> model summary<" in page
    assert "Secret" not in page


def test_the_datasheet_says_what_is_known_and_marks_the_rest(tmp_path):
    project, *_ = judged_project(tmp_path / "p.multiling")
    with project:
        settings.change(project, replace(project.settings, name=HOSTILE[0], consent="I agree."))
        work.save(
            project, [consents.accepting(project.settings, people.named(project, "Volunteer 1"))]
        )
    told = run("datasheet", project.path, tmp_path / "sheet.md", "--without", "short").stderr
    text = (tmp_path / "sheet.md").read_text("utf-8")
    answers = dict(re.findall(r"### (\S+) .*\n\n(.*)", text))

    assert (answers["3.2.1"], answers["4.3.1"], answers["2.5"]) == ("2", "5", "English and French")
    assert answers["3.1.1"].startswith(
        "Of each system, 4. In all, 2 graders judged 4 summaries by 1 system,"
    )
    assert answers["3.3.3"].endswith("Left out by the organizer: system short.")
    assert re.search("1 of 2 graders accepted .* “I agree.”", answers["Also:"])
    assert answers["3.2.3"] == "**To answer.**"
    assert f"{text.count('To answer')} questions" in told
    assert "<script" not in text
    assert "Volunteer" not in text
