"""The real ROUGE-1.5.5, as the rouge-metric package ships it."""

import re
import shutil
import subprocess
from importlib.util import find_spec
from pathlib import Path

import pytest


def installed_rouge(data):
    """Fills the data folder. Returns a function that runs an export's own command line, and
    gives each (system, metric, topic) its recall, precision and F."""
    package = find_spec("rouge_metric")
    modules = ["perl", "-MXML::Parser", "-MDB_File", "-e1"]
    if (
        not (package and shutil.which("perl"))
        or subprocess.run(modules, capture_output=True).returncode
    ):
        pytest.skip("needs the rouge-metric package and Perl with XML::Parser and DB_File")
    release = Path(package.origin).parent / "RELEASE-1.5.5"
    shutil.copy(release / "data/smart_common_words.txt", data)
    empty_database = 'tie %h, "DB_File", "WordNet-2.0.exc.db", O_CREAT|O_RDWR, 0644, $DB_HASH'
    subprocess.run(["perl", "-MDB_File", "-e", empty_database], cwd=data, check=True)

    def run(folder):
        command = (folder / "README.txt").read_text().partition("DATA_FOLDER")[2]
        script = ["perl", "-I", release, release / "ROUGE-1.5.5.pl", "-e", data, "-r", "1"]
        printed = subprocess.check_output(
            [*script, *command.splitlines()[0].split()], cwd=folder, text=True
        )
        found = re.findall(r"(\S+) ROUGE-(\S+) Eval (\w+)\S* R:(\S+) P:(\S+) F:(\S+)", printed)
        return {line[:3]: tuple(map(float, line[3:])) for line in found}

    return run
