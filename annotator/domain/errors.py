"""Errors whose message is written for the user."""


class AnnotatorError(Exception):
    """Something the user can mend. The message names the file, the place and the cause."""


class StorageError(AnnotatorError):
    """The project file cannot be read or written: a lock, a full disk, a vanished drive."""


class Cancelled(AnnotatorError):
    """The user stopped a long job."""


class NoLanguage(AnnotatorError):
    """The user has to say which language a file is in."""

    def __init__(self, place: str) -> None:
        super().__init__(f"{place}: the language is not stated. Give it, as in --language fr.")
