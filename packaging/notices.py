"""The licence notices of everything that goes into an installer."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from importlib.metadata import Distribution, distributions
from pathlib import Path

INTRODUCTION = """\
MultiLing Annotator is under the MIT licence. It is built from the software below, each part under
its own licence.

Qt, PySide6, Shiboken and gensim are used unmodified under the GNU Lesser General Public License.
You may replace them with other versions, or build the app again from its source. Their source code
is at https://code.qt.io and https://github.com/piskvorky/gensim. The notices of the code that Qt
itself includes are at https://doc.qt.io/qt-6/licenses-used-in-qt.html.
"""
LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
SYSTEM_FOLDERS = ("/lib/", "/lib64/", "/usr/lib/", "/usr/lib64/")


def notices(bundled_libraries: Iterable[str]) -> str:
    """Covers Python, this environment's distributions and libraries taken from the system."""
    installed = sorted(distributions(), key=lambda found: found.name.lower())
    parts = [INTRODUCTION, python_notice(), *map(distribution_notice, installed)]
    parts += map(debian_notice, debian_packages(bundled_libraries))
    parts += [section(path.stem, read(path)) for path in licence_texts()]
    return "\n".join(parts)


def section(title: str, text: str) -> str:
    return f"{'=' * 79}\n{title}\n{'=' * 79}\n{text.strip()}\n"


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace")


def python_notice() -> str:
    folder = sys.base_prefix if sys.platform == "win32" else sysconfig.get_path("stdlib")
    return section(f"Python {sys.version.split()[0]}", read(Path(folder, "LICENSE.txt")))


def distribution_notice(distribution: Distribution) -> str:
    metadata = distribution.metadata
    named = metadata.get_all("License-Expression") or metadata.get_all("License") or []
    classifiers = [line for line in metadata.get_all("Classifier", []) if "License ::" in line]
    texts = [
        read(Path(file.locate()))
        for file in distribution.files or []
        if LICENCE_FILE.search(str(file)) and file.suffix not in (".py", ".pyc")
    ]
    title = f"{distribution.name} {distribution.version}"
    if not (named or classifiers or texts):
        sys.exit(f"{title} states no licence, so it cannot go into an installer.")
    links = metadata.get_all("Project-URL") or metadata.get_all("Home-page") or []
    return section(title, "\n".join([*(named or classifiers), *links, "", *texts]))


def debian_packages(libraries: Iterable[str]) -> list[str]:
    patterns = [f"*/{Path(path).name}" for path in libraries if path.startswith(SYSTEM_FOLDERS)]
    if not patterns:
        return []
    if not shutil.which("dpkg-query"):
        sys.exit("Build on Debian or Ubuntu: the system libraries' notices come from dpkg.")
    owners = subprocess.check_output(["dpkg-query", "--search", *patterns], text=True)
    return sorted({line.split(":")[0] for line in owners.splitlines()})


def debian_notice(package: str) -> str:
    return section(package, read(Path("/usr/share/doc", package, "copyright")))


def licence_texts() -> list[Path]:
    """Licences that some distributions name without including them."""
    return sorted((Path(__file__).parent / "licences").glob("*.txt"))
