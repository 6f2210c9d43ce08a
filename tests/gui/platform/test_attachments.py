import tempfile

import pytest

from annotator.gui.platform import file_dialogs
from annotator.project.campaign import assignments
from tests.campaign import add_topic, new_project
from tests.gui.driving import expect, words
from tests.volunteers import hire, packet_for


@pytest.fixture
def documents(tmp_path, monkeypatch):
    (tmp_path / "Temp").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "Temp"))
    monkeypatch.setattr(file_dialogs, "documents", lambda: tmp_path / "Documents")
    (tmp_path / "Documents").mkdir()
    return tmp_path / "Documents"


def packet_in(tmp_path, folder):
    (tmp_path / folder).mkdir(parents=True, exist_ok=True)
    with new_project(tmp_path / "p.multiling") as project:
        add_topic(project)
        [person] = hire(project, "translator", 1)
        assignments.assign(project)
        packet = packet_for(project, person)
    return packet.rename(tmp_path / folder / packet.name)


@pytest.mark.parametrize(
    ("folder", "is_copied"),
    [
        ("Local/Microsoft/Olk/Attachments/ooa-1/2", True),
        ("Content.Outlook/X1", True),
        ("Library/Mail Downloads/A", True),
        ("Temp/Temp1_packets.zip", True),
        ("Attachments/pid-control", False),
    ],
)
def test_work_begins_in_a_lasting_place(window, tmp_path, documents, folder, is_copied):
    (documents / "packet.multiling").write_text("another file")
    window.open(packet := packet_in(tmp_path, folder))

    copy = documents / "packet (2).multiling"
    assert window.session.project.path == (copy if is_copied else packet)
    assert (str(copy) in words(window)) == is_copied
    assert (documents / "packet.multiling").read_text() == "another file"


def test_the_same_attachment_opened_again_leads_to_the_same_copy(window, tmp_path, documents):
    window.open(packet := packet_in(tmp_path, "Temp"))
    window.close_file()
    expect("Merge", "OK")
    window.open(packet)

    assert list(documents.iterdir()) == [window.session.project.path]
