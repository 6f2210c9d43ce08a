"""A file that was opened straight from an e-mail or a zip lies where it may be deleted."""

import re
import tempfile
from itertools import count
from pathlib import Path

from annotator.domain.folders import data_folder
from annotator.domain.progress import Progress, quietly
from annotator.formats.files.output import replacing
from annotator.project.records.handle import project_and_owner
from annotator.store.database import copy_file

_MAIL_FOLDERS = re.compile(
    r"/(content\.outlook|inetcache|microsoft/olk/attachments|outlook temp"  # Outlook
    r"|microsoft\.windowscommunicationsapps_\w+"  # Windows Mail
    r"|mail downloads|library/mail|temporaryitems"  # a Mac
    r"|mozilla_[^/]+0|pid-\d+|\.cache/evolution)/"  # Thunderbird and Evolution
)


def may_vanish(path: Path) -> bool:
    path, temporary = path.resolve(), Path(tempfile.gettempdir()).resolve()
    if _MAIL_FOLDERS.search(path.as_posix().lower()):
        return True
    # Whoever keeps even the backups there is only trying the app out.
    if not path.is_relative_to(temporary) or data_folder().resolve().is_relative_to(temporary):
        return False
    _, owner = project_and_owner(path) or ("", "")
    return bool(owner)


def keep(path: Path, folder: Path, progress: Progress = quietly) -> Path:
    """Copies it under a free name. The original belongs to the program that put it there."""
    names = (path.name if n == 1 else f"{path.stem} ({n}){path.suffix}" for n in count(1))
    target = next(folder / name for name in names if not (folder / name).exists())
    with replacing(target) as temporary:
        copy_file(path, temporary, progress)
    return target
