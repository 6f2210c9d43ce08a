import subprocess
import sys
from pathlib import Path

from tests.mishaps import linux_only


@linux_only
def test_a_short_fault_run_loses_nothing():
    command = [sys.executable, "-m", "tests.benchmarks.faults", "--kills", "6", "--seed", "2"]
    done = subprocess.run(command, cwd=Path(__file__).parents[3], capture_output=True, text=True)

    assert done.returncode == 0, done.stdout + done.stderr
    for job in ("typing", "importing", "judging", "merging", "exporting", "upgrading"):
        assert job in done.stdout
    assert " confirmed;" in done.stdout
