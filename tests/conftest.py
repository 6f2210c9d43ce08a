import json
import os
import shutil
from pathlib import Path

import pytest
from filelock import FileLock
from hypothesis import settings

pytest_plugins = ["tests.hub"]
os.environ["QT_QPA_PLATFORM"] = "offscreen"
if "WINDIR" in os.environ:  # where the offscreen platform finds no fonts by itself
    os.environ.setdefault("QT_QPA_FONTDIR", rf"{os.environ['WINDIR']}\Fonts")
os.environ["LANGUAGE"] = "en"  # whatever the developer's own is

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")

OUTSIDE_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"


@pytest.fixture(scope="session")
def outside():
    """The folder of outside test data. Tests that need it are skipped where it is absent."""
    if not OUTSIDE_DATA.is_dir():
        pytest.skip("the outside test data is not here")
    return OUTSIDE_DATA


@pytest.fixture(scope="session", autouse=True)
def shared_data_folder(tmp_path_factory):
    """Keeps session-wide fixtures away from the developer's own backups and vectors."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ANNOTATOR_DATA", str(tmp_path_factory.mktemp("data")))
        yield


@pytest.fixture(autouse=True)
def data_folder(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("data")
    monkeypatch.setenv("ANNOTATOR_DATA", str(folder))
    return folder


@pytest.fixture(scope="session")
def built_sample(tmp_path_factory):
    from annotator.project.sample import build

    path = tmp_path_factory.mktemp("sample") / "sample.multiling"
    build(path)
    return path


@pytest.fixture
def sample(built_sample, tmp_path):
    """A copy of the sample project that the test may change."""
    return Path(shutil.copy(built_sample, tmp_path))


@pytest.fixture(scope="session")
def imported_2011(outside, tmp_path_factory):
    """`imported_2011(path)` puts a project with the 2011 corpus there, and returns the import's
    output and warnings. The corpus is imported once, for all the workers of a run."""
    from tests.campaign import run

    own = tmp_path_factory.getbasetemp()
    first = (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "2011.multiling"
    said = first.with_suffix(".txt")
    with FileLock(first.with_suffix(".lock")):
        if not said.exists():
            run("new", first)
            done = run("import", first, outside / "multiling2011")
            said.write_text(json.dumps([done.stdout, done.stderr]))

    def copy(path):
        shutil.copy(first, path)
        return json.loads(said.read_text())

    return copy
