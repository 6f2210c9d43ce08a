"""Sets the project up in .venv and runs it. Needs only Python 3.11 to 3.13.

    python3 packaging/run.py demo     opens the sample project
    python3 packaging/run.py test     runs the tests; further arguments go to pytest
    python3 packaging/run.py ...      anything else goes to the `annotator` command

Older Pythons must be able to load this file, so that it can tell their users what is wrong.
"""

import hashlib
import importlib.util
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
OLDEST, NEWEST = (3, 11), (3, 13)
OLDEST_MACOS = "12.0"  # for which every library has a wheel


def require_python() -> None:
    major, minor = sys.version_info[:2]
    if not OLDEST <= (major, minor) <= NEWEST:
        launcher = "py -3.13" if os.name == "nt" else "python3.13"
        sys.exit(
            f"MultiLing Annotator needs Python 3.11, 3.12 or 3.13, and this is {major}.{minor}. "
            f"Install one of those and name it in the command: {launcher} {sys.argv[0]}"
        )


def program(environment: Path, name: str) -> Path:
    if os.name == "nt":
        return environment / "Scripts" / f"{name}.exe"
    return environment / "bin" / name


def create_environment(environment: Path) -> None:
    """Makes the environment, or finishes one that an interrupted run left without pip."""
    python = program(environment, "python")
    if python.exists() and program(environment, "pip3").exists():
        return
    if not all(importlib.util.find_spec(module) for module in ("venv", "ensurepip")):
        sys.exit(
            "This Python lacks its venv module. On Debian or Ubuntu, install it with: "
            f"sudo apt install python3.{sys.version_info.minor}-venv"
        )
    failure = f"Could not make {environment}. The cause is printed above."
    if not python.exists():
        set_up_step([sys.executable, "-m", "venv", "--clear", str(environment)], failure)
    set_up_step([str(python), "-m", "ensurepip"], failure)


def install(environment: Path, *arguments: str) -> None:
    pip = [str(program(environment, "python")), "-m", "pip", "--disable-pip-version-check"]
    set_up_step(
        [*pip, "install", *arguments],
        "Could not install the libraries. The cause is printed above. "
        "This step needs the internet; run the same command to try again.",
    )


def set_up_step(command: "list[str]", failure: str) -> None:
    # Standard output is kept for the data that the user asked for.
    if subprocess.call(command, stdout=sys.stderr):
        sys.exit(failure)


def set_up(for_tests: bool) -> None:
    # The path counts too: an editable install does not survive moving the checkout.
    state = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamp = VENV / ("tests-installed" if for_tests else "app-installed")
    if program(VENV, "python").exists() and stamp.exists() and stamp.read_text() == state:
        return
    print(f"Setting up {VENV}. The first time takes a few minutes.", file=sys.stderr, flush=True)
    create_environment(VENV)
    install(VENV, "--editable", f"{ROOT}[test]" if for_tests else str(ROOT))
    stamp.write_text(state)
    (VENV / "app-installed").write_text(state)


def main() -> int:
    require_python()
    arguments = sys.argv[1:]
    for_tests = arguments[:1] == ["test"]
    set_up(for_tests)
    if for_tests:
        pytest = [str(program(VENV, "python")), "-m", "pytest", "-n", "auto"]
        return subprocess.call([*pytest, *arguments[1:]], cwd=ROOT)
    return subprocess.call([str(program(VENV, "annotator")), *arguments])


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
