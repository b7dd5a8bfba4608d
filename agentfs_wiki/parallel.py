"""Spreads work over the cores by forking, so that the workers need nothing sent to them."""

import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import BinaryIO, TypeVar

T = TypeVar("T")
R = TypeVar("R")

_MOST_PROCESSES = 4
_BATCH = 16


def parallel_map(work: Callable[[T], R], items: Sequence[T], *, worthwhile: int) -> Iterator[R]:
    """`map`, in order. Fewer items than `worthwhile` are done in this process, as is all of it where fork is unsafe."""
    can_fork = sys.platform == "linux" and threading.active_count() == 1
    count = min(len(os.sched_getaffinity(0)), _MOST_PROCESSES) if can_fork and len(items) >= worthwhile else 1
    batches = [items[start : start + _BATCH] for start in range(0, len(items), _BATCH)]
    workers = [_fork(work, batches[turn::count]) for turn in range(1, count)]
    try:
        for number, batch in enumerate(batches):
            results: list[R] | None = _receive(workers[number % count - 1][1]) if number % count else None
            # If a worker failed, its share is done here, where the same fault gives a proper report.
            yield from map(work, batch) if results is None else results
    finally:
        for process, pipe in workers:
            pipe.close()
            os.kill(process, signal.SIGKILL)
            os.waitpid(process, 0)


def _fork(work: Callable[[T], R], batches: list[Sequence[T]]) -> tuple[int, BinaryIO]:
    reading, writing = os.pipe()
    _enlarge(writing)
    if process := os.fork():
        os.close(writing)
        return process, open(reading, "rb")
    try:
        os.close(reading)
        with open(writing, "wb") as pipe:
            for batch in batches:
                pipe.write(pickle.dumps([work(item) for item in batch], pickle.HIGHEST_PROTOCOL))
                pipe.flush()
    finally:
        os._exit(0)


def _enlarge(pipe: int) -> None:
    """A worker should not have to wait while this process does its own batch."""
    import fcntl
    from contextlib import suppress

    with suppress(OSError):
        fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, 1 << 20)


def _receive(pipe: BinaryIO) -> list[R] | None:
    try:
        results: list[R] = pickle.load(pipe)
    except (EOFError, pickle.UnpicklingError):
        return None
    return results
