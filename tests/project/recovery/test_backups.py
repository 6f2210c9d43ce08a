import datetime
import os
import shutil
from pathlib import Path
from unittest import mock

import pytest

from annotator.domain.catalogue import Term
from annotator.domain.errors import Cancelled, StorageError
from annotator.project.records import backups
from annotator.project.records.backups import Backup
from annotator.project.records.handle import Project
from annotator.project.recovery import checking
from tests import mishaps
from tests.campaign import new_project, run

NOW = datetime.datetime(2025, 6, 30, 12, 50, tzinfo=datetime.UTC)


@pytest.fixture
def project(tmp_path):
    with new_project(tmp_path / "p.multiling") as project:
        yield project


def add_term(project, source, note=""):
    with project.write() as tx:
        tx.put([Term("fr", source, "x", note)])


def kept_of(minutes_ago, size=1):
    times = (NOW - datetime.timedelta(minutes=minutes) for minutes in minutes_ago)
    every = [Backup(Path(), time, "automatic", "here", size) for time in times]
    surplus = set(backups.surplus(every))
    return [f"{backup.time:%m-%d %H:%M}" for backup in every if backup not in surplus]


def test_a_year_of_backups_is_thinned_to_hours_days_and_months():
    assert kept_of(range(0, 365 * 24 * 60, 30)) == [
        *(f"06-30 {time}" for time in ("12:50", "12:20", "11:50", "11:20", "10:50")),
        *(f"06-30 0{hour}:50" for hour in (9, 8, 7)),
        *(f"06-{day} 23:50" for day in range(29, 23, -1)),
        *(f"{day} 23:50" for day in ("05-31", "04-30", "03-31", "02-28", "01-31")),
    ]


def test_large_backups_keep_to_two_gigabytes_and_still_reach_back():
    kept = kept_of(range(0, 90 * 24 * 60, 30), size=300 * 10**6)

    assert (len(kept), kept[0], kept[-1]) == (6, "06-30 12:50", "05-31 23:50")


def test_a_backup_is_due_only_for_a_file_that_has_changed(project, monkeypatch):
    def made(**options):
        backups.back_up_if_due(project, **options)
        return len(backups.of_file(project.path))

    assert made() == 1
    monkeypatch.setattr(backups, "_CLOCK_SLACK", 0)
    assert made(at_once=True) == 1
    add_term(project, "ship")
    os.utime(project.path)
    assert (made(), made(at_once=True)) == (1, 2)


def test_a_busy_copy_does_not_push_out_the_last_backup_of_another(project):
    twin = shutil.copy(project.path, project.path.with_name("twin.multiling"))
    with Project.open(twin) as other:
        backups.back_up(other, "the twin's")
    for _ in range(7):
        backups.back_up(project, "automatic")

    assert backups.closest(twin, backups.of_file(twin))[0].reason == "the twin's"


def test_saving_goes_on_during_a_backup_and_does_not_restart_it(project):
    add_term(project, "large", "x" * 6_000_000)
    shares = []

    def save_meanwhile(_, share):
        shares.append(share)
        assert shares == sorted(set(shares))
        if share < 1:
            add_term(project, f"term {len(shares)}")

    backups.back_up(project, "automatic", save_meanwhile)

    [backup] = backups.of_file(project.path)
    assert len(mishaps.sql(backup.path, "SELECT 1 FROM glossary")) == len(shares) > 5
    assert not checking.check(backup.path).faults


def test_neither_a_damaged_file_nor_a_cancelled_copy_becomes_a_backup(project):
    def cancel(*_):
        raise Cancelled

    with pytest.raises(Cancelled):
        backups.back_up(project, "automatic", cancel)
    mishaps.wipe_table(project.path, "glossary")
    with Project.open(project.path) as hurt, pytest.raises(StorageError, match="damaged"):
        backups.back_up_if_due(hurt)

    assert not list(backups.folder(project.id, "").iterdir())


@pytest.mark.parametrize("days", [3 * 365, -30 * 365])
def test_one_backup_under_a_wrong_clock_neither_stops_nor_hides_later_ones(project, days):
    backups.back_up(project, "first")
    wrong = datetime.datetime.now(datetime.UTC) + datetime.timedelta(days)
    with mock.patch.object(backups, "_now", lambda: wrong):
        backups.back_up(project, "wrong")
    add_term(project, "ship")
    backups.back_up_if_due(project)

    assert [it.reason for it in backups.of_file(project.path)] == ["automatic", "wrong", "first"]
    run("restore", project.path, "--out", new := project.path.with_name("new.multiling"))
    assert mishaps.sql(new, "SELECT source FROM glossary") == [("ship",)]


def test_a_backup_that_the_first_release_dated_ahead_is_not_the_newest(project):
    backups.back_up(project, "automatic")
    [made] = backups.of_file(project.path)
    for stamp, reason in (("29990101", "ahead"), ("20200101", "earlier")):
        name = f"{stamp}-120000-000000 {made.source} {reason}.multiling"
        shutil.copy(made.path, made.path.with_name(name))

    assert [it.reason for it in backups.of_file(project.path)] == ["automatic", "earlier", "ahead"]
    assert "2999-01-0" in run("restore", project.path).stdout
    refused = run("restore", project.path, "--out", "x.multiling", "--backup", 4, check=False)
    assert "has no backup 4" in refused.stderr
