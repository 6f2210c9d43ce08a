"""Making a project of a backup again."""

from contextlib import closing
from pathlib import Path

from annotator.domain.errors import AnnotatorError
from annotator.domain.interface import _
from annotator.domain.progress import Progress, quietly
from annotator.formats.files.output import replacing
from annotator.project.records.backups import Backup
from annotator.store.database import Database, copy_file
from annotator.store.tables import FORMAT


def restore(backup: Backup, target: Path, progress: Progress = quietly) -> None:
    """Makes the backup a new file, so that restoring loses nothing."""
    if target.exists():
        raise AnnotatorError(
            _("{name} already exists. Give the restored file a new name.", name=target.name)
        )
    with replacing(target) as temporary:
        copy_backup(backup, temporary, progress)


def copy_backup(backup: Backup, target: Path, progress: Progress) -> None:
    """Upgraded with no backup of its own, which would pass for the project's newest."""
    copy_file(backup.path, target, progress)
    with closing(Database.open(target)) as database:
        if database.format < FORMAT:
            database.upgrade()
