"""Builds this platform's installer into dist/, and smoke-tests the frozen app on the way."""

import argparse
import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

from run import OLDEST_MACOS, ROOT, create_environment, install, program, require_python
from smoke import smoke_test

NAME = "multiling-annotator"
HERE = ROOT / "packaging"
WORK = ROOT / "build" / "installer"
ENVIRONMENT = WORK / "venv"
FROZEN = WORK / "frozen"
MAC_APP = FROZEN / "MultiLing Annotator.app"
DIST = ROOT / "dist"


def fresh_install() -> Path:
    """A Python with the project alone, so that nothing else on this machine ships."""
    create_environment(ENVIRONMENT)
    if sys.platform == "darwin":
        # pip would take the wheels made for this Mac, which do not start on older ones.
        wheels = WORK / "wheels"
        python = program(ENVIRONMENT, "python")
        oldest = f"macosx_{OLDEST_MACOS.replace('.', '_')}_{platform.machine()}"
        wanted = ["--platform", oldest, "--only-binary", ":all:", "--dest", wheels]
        subprocess.check_call([python, "-m", "pip", "download", *wanted, f"{ROOT}[installer]"])
        install(ENVIRONMENT, "--no-deps", *map(str, wheels.glob("*.whl")), str(ROOT))
    else:
        install(ENVIRONMENT, f"{ROOT}[installer]")
    return program(ENVIRONMENT, "python")


def freeze(python: Path) -> str:
    """Returns the version that it froze."""
    spec = HERE / "annotator.spec"
    subprocess.check_call([python, "-m", "PyInstaller", "--distpath", FROZEN, spec], cwd=WORK)
    ask_version = "import annotator; print(annotator.__version__)"
    return subprocess.check_output([python, "-c", ask_version], cwd=WORK, text=True).strip()


def pack_for_linux(version: str) -> Path:
    folder = FROZEN / NAME
    smoke_test(folder / "annotator")
    shutil.copytree(HERE / "linux", folder, dirs_exist_ok=True)
    shutil.copy(ROOT / "resources" / "icon.svg", folder)
    base = DIST / f"{NAME}-{version}-linux-{platform.machine()}"
    return Path(shutil.make_archive(str(base), "gztar", FROZEN, NAME))


def pack_portable(version: str) -> Path:
    """For Windows, where people may not install programs."""
    smoke_test(FROZEN / NAME / "annotator.exe")
    base = DIST / f"{NAME}-{version}-windows-portable"
    return Path(shutil.make_archive(str(base), "zip", FROZEN, NAME))


def pack_for_windows(version: str) -> Path:
    print(f"Built {pack_portable(version)}")
    base = f"{NAME}-{version}-windows-setup"
    options = [f"/DVersion={version}", f"/DFrozen={FROZEN / NAME}", f"/O{DIST}", f"/F{base}"]
    subprocess.check_call([inno_setup(), *options, HERE / "windows" / "installer.iss"])
    return DIST / f"{base}.exe"


def inno_setup() -> str:
    usual_folder = Path(os.environ["PROGRAMFILES(X86)"], "Inno Setup 6")
    compiler = shutil.which("ISCC") or shutil.which("ISCC", path=usual_folder)
    return compiler or sys.exit("Install Inno Setup 6, which makes the Windows installer.")


def pack_for_macos(version: str) -> Path:
    smoke_test(MAC_APP / "Contents" / "MacOS" / "annotator")
    volume = WORK / "volume"
    volume.mkdir()
    MAC_APP.rename(volume / MAC_APP.name)
    (volume / "Applications").symlink_to("/Applications")
    image = DIST / f"{NAME}-{version}-macos-{platform.machine()}.dmg"
    options = ["-volname", MAC_APP.stem, "-srcfolder", str(volume), "-format", "UDZO", "-ov"]
    subprocess.check_call(["hdiutil", "create", *options, image])
    return image


def main() -> None:
    require_python()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--as-installed", action="store_true", help="freeze what this Python has")
    parser.add_argument("--zip-only", action="store_true", help="on Windows, need no Inno Setup")
    options = parser.parse_args()
    for_windows = pack_portable if options.zip_only else pack_for_windows
    packers = {"linux": pack_for_linux, "win32": for_windows, "darwin": pack_for_macos}
    if sys.platform not in packers:
        sys.exit("There are installers only for Linux, Windows and macOS.")
    # setuptools would pack files that were left in build/lib after their sources were deleted.
    for stale in (WORK, ROOT / "build" / "lib"):
        if stale.exists():
            shutil.rmtree(stale)
    WORK.mkdir(parents=True)
    DIST.mkdir(exist_ok=True)
    python = Path(sys.executable) if options.as_installed else fresh_install()
    print(f"Built {packers[sys.platform](freeze(python))}")


if __name__ == "__main__":
    try:
        main()
    except subprocess.CalledProcessError as error:
        sys.exit(f"The build failed. {error}")
