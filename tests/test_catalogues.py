"""If one of these fails, run packaging/messages.py and mend what it lists."""

import gettext
import io
import runpy
from pathlib import Path
from types import SimpleNamespace

import pytest
from babel.messages.catalog import Message

from annotator.domain import interface, manual

TOOL = SimpleNamespace(**runpy.run_path(Path(__file__).parents[1] / "packaging" / "messages.py"))


@pytest.fixture(scope="module")
def marked():
    return {(message.context, message.id) for message in TOOL.extracted() if message.id}


@pytest.fixture
def speak():
    yield interface.speak
    interface.speak("en")


@pytest.mark.parametrize("code", TOOL.TRANSLATED)
def test_every_message_is_translated_with_its_placeholders_and_compiled(marked, code):
    def loaded(data):
        return gettext.GNUTranslations(io.BytesIO(data))._catalog | {"": ""}

    catalogue = TOOL.read(code)

    assert {(message.context, message.id) for message in catalogue if message.id} == marked
    assert TOOL.faults(catalogue) == []
    assert loaded((TOOL.FOLDER / f"{code}.mo").read_bytes()) == loaded(TOOL.compiled(catalogue))


@pytest.mark.parametrize(
    ("original", "translation", "fault"),
    [
        ("Open {name}", "", "not translated"),
        ("Open {name}", "Ouvrir {nom}", "placeholders differ"),
        ("Open {name}", "Ouvrir {name} {", "placeholders differ"),
        (("{n} row", "{n} rows"), ("{n} ligne", ""), "not translated"),
        (("{n} row", "{n} rows"), ("une ligne", "des lignes"), "placeholders differ"),
        (("{n} row", "{n} rows"), ("une ligne", "{n} lignes"), ""),
    ],
)
def test_a_faulty_translation_is_found(original, translation, fault):
    assert TOOL.fault(Message(original, translation)) == fault


def test_plurals_follow_each_languages_rules(speak):
    speak("cs")
    said = [interface.ngettext("{n} more", "{n} more", n) for n in (1, 3, 5)]
    assert said == ["1 další", "3 další", "5 dalších"]


def test_the_manual_keeps_its_shape_and_its_keys(speak):
    page = (
        "# Go\n\n1. Open\n   it.\n2. Work.\n\n| Key | Does |\n|---|---|\n| Ctrl+U, F2 | Skips |\n"
    )
    assert manual.passages(page) == ["Go", "Open it.", "Work.", "Key", "Does", "Skips"]
    speak("fr")
    assert manual.translated(page).startswith("# Go\n\n1. Open it.\n2. Work.\n\n| Touche |")
