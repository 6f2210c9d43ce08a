"""How a long job reports, and learns that it was cancelled."""

from collections.abc import Callable

# Called with what is happening and the share done (None if unknown). It may raise `Cancelled`.
Progress = Callable[[str, float | None], None]


def quietly(step: str, share: float | None) -> None:
    """The progress of a job that nobody watches."""
