"""PyInstaller's recipe for all three platforms. Run it through packaging/build.py."""

import re
import sys
from importlib.metadata import version
from pathlib import Path

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE
from PyInstaller.config import CONF
from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata
from PyInstaller.utils.hooks.qt import pyside6_library_info

HERE = Path(CONF["specpath"])
sys.path.insert(0, str(HERE))
from notices import notices  # noqa: E402
from run import OLDEST_MACOS  # noqa: E402

NAME = "multiling-annotator"
ICON = str(HERE.parent / "resources" / "icon.png")
FILE_TYPE = "org.multiling.annotator.project"

# The GTK theme and the embedded-device plugins would bring this machine's GTK and drivers.
collect_plugins = pyside6_library_info.collect_plugins
pyside6_library_info.collect_plugins = lambda kind: [
    plugin for plugin in collect_plugins(kind) if not re.search("gtk|eglfs", Path(plugin[0]).name)
]

analysis = Analysis(
    [str(HERE / "launch.py")],
    # Modules that are imported by name, or from compiled code, which the analysis cannot read.
    hiddenimports=[
        *collect_submodules("annotator", on_error="raise"),
        *collect_submodules("chardet"),
        *collect_submodules("gensim", filter=lambda name: ".test" not in name),
        *collect_submodules("msgspec"),
    ],
    datas=[
        *collect_data_files("annotator"),
        *collect_data_files("chardet"),
        *collect_data_files("justext"),
        *collect_data_files("stopwordsiso"),
        *collect_data_files("trafilatura"),
        *copy_metadata(NAME, recursive=True),
    ],
    hooksconfig={"matplotlib": {"backends": ["Agg", "QtAgg", "PDF", "SVG"]}},
    # readline is under the GPL, and nothing here uses it. nltk's windows need tkinter.
    excludes=["nltk.app", "nltk.draw", "pip", "readline", "setuptools", "tkinter"],
)

notices_file = Path(CONF["workpath"], "THIRD-PARTY-NOTICES.txt")
notices_file.write_text(notices(source for _, source, _ in analysis.binaries), encoding="utf-8")
datas = [*analysis.datas, (notices_file.name, str(notices_file), "DATA")]

modules = PYZ(analysis.pure)


def executable(name, console):
    return EXE(
        modules,
        analysis.scripts,
        [("X utf8", None, "OPTION")],
        name=name,
        console=console,
        icon=None if sys.platform == "linux" else ICON,
        exclude_binaries=True,
    )


folder = COLLECT(
    executable(NAME, console=False),
    executable("annotator", console=True),
    analysis.binaries,
    datas,
    name=NAME,
)

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="MultiLing Annotator.app",
        icon=ICON,
        version=version(NAME),
        bundle_identifier="org.multiling.annotator",
        info_plist={
            # Otherwise the console executable makes this an app without a Dock icon.
            "CFBundleExecutable": NAME,
            "LSBackgroundOnly": False,
            "LSMinimumSystemVersion": OLDEST_MACOS,
            "NSHighResolutionCapable": True,
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "MultiLing Annotator project",
                    "CFBundleTypeRole": "Editor",
                    "LSHandlerRank": "Owner",
                    "LSItemContentTypes": [FILE_TYPE],
                }
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": FILE_TYPE,
                    "UTTypeDescription": "MultiLing Annotator project",
                    "UTTypeConformsTo": ["public.data"],
                    "UTTypeTagSpecification": {"public.filename-extension": ["multiling"]},
                }
            ],
        },
    )
