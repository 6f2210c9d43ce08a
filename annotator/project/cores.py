"""Spreads a long run of jobs over every core."""

import os
import signal
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, TypeVar

from annotator.domain.errors import AnnotatorError

if TYPE_CHECKING:
    from concurrent.futures import Future

Job = TypeVar("Job")
Result = TypeVar("Result")

# Starting the other processes costs about this, so a shorter run is done without them.
_SECONDS_ALONE = 1.5
_WAITING_PER_CORE = 4
_MOST_ON_WINDOWS = 61


def on_every_core(work: Callable[[Job], Result], jobs: Iterable[Job]) -> Iterator[Result]:
    """Like `map`, and it reads only a little ahead. `work` and the jobs must be picklable."""
    remaining, spent = iter(jobs), 0.0
    for job in remaining:
        start = time.thread_time()
        result = work(job)
        spent += time.thread_time() - start
        yield result
        if spent >= _SECONDS_ALONE and _cores() > 1:
            yield from _in_processes(work, remaining)


def _cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)  # only Linux can hold a program to some
    return min(len(allowed(0)) if allowed else os.cpu_count() or 1, _MOST_ON_WINDOWS)


def _in_processes(work: Callable[[Job], Result], jobs: Iterator[Job]) -> Iterator[Result]:
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
    from multiprocessing import get_context

    waiting: deque[Future[Result]] = deque()
    # Not forked: the window has threads, and an open project file.
    pool = ProcessPoolExecutor(_cores(), get_context("spawn"), _serve_the_parent)
    try:
        for job in jobs:
            waiting.append(pool.submit(work, job))
            if len(waiting) >= _WAITING_PER_CORE * _cores():
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    except BrokenProcessPool as error:
        raise AnnotatorError(
            "Scoring was stopped, perhaps for lack of memory. Try again."
        ) from error
    finally:
        pool.shutdown(cancel_futures=True)


def _serve_the_parent() -> None:
    """Ctrl+C is the parent's to answer, and if the parent is killed nothing stays behind."""
    import gc
    from multiprocessing import parent_process
    from threading import Thread

    def follow() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(50_000)
    Thread(target=follow, daemon=True).start()
