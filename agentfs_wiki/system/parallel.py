"""Spreads work over the cores by forking, so that the workers need nothing sent to them.

`ProcessPoolExecutor` parses a quarter slower on two cores, since it pickles every result and its parent only waits.
"""

import atexit
import gc
import math
import multiprocessing
import os
import select
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING, Generic, TypeVar

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

T = TypeVar("T")
R = TypeVar("R")

_MAX_PROCESSES = 4
_MIN_BATCH_SIZE = 8
# All batch numbers are written to a pipe at once, and a pipe may hold as little as 4,096 bytes.
_MAX_BATCHES = 1024
_NUMBER_BYTES = 4


def parallel_map(work: Callable[[T], R], items: Sequence[T], *, min_items: int) -> Iterator[R]:
    """`map`, in order. Fewer items than `min_items` are done in this process, as is all of it where fork is unsafe."""
    return map_batches(partial(map, work), items, min_items=min_items)


def map_batches(work: Callable[[Sequence[T]], Iterable[R]], items: Sequence[T], *, min_items: int) -> Iterator[R]:
    """The same for work that is cheaper on a few items at once."""
    size = max(_MIN_BATCH_SIZE, math.ceil(len(items) / _MAX_BATCHES))
    batches = [items[start : start + size] for start in range(0, len(items), size)]
    can_fork = sys.platform == "linux" and threading.active_count() == 1
    count = min(len(os.sched_getaffinity(0)), _MAX_PROCESSES) if can_fork and len(items) >= min_items else 1
    if count == 1:
        yield from chain.from_iterable(map(work, batches))
        return
    pool = _Pool(lambda batch: list(work(batches[batch])), len(batches))
    try:
        with suppress(OSError):
            for _ in range(1, count):
                pool.start_worker()
        for batch in range(len(batches)):
            yield from pool.result(batch)
    finally:
        pool.stop()


def tune_gc(*, short_run: bool = False) -> None:
    """Makes garbage collection rare. Our objects are many and long-lived, and by default Python walks them often."""
    gc.set_threshold(5_000_000 if short_run else 200_000)
    # At exit Python would walk them once more.
    atexit.unregister(gc.freeze)
    atexit.register(gc.freeze)


class _Pool(Generic[R]):
    """Runs numbered batches. Each process that is free, this one included, reads the next number from a pipe."""

    def __init__(self, do_batch: Callable[[int], R], batches: int) -> None:
        self._do_batch = do_batch
        self._done: dict[int, R] = {}
        self._processes: list[int] = []
        self._pipes: list[Connection] = []
        self._queue, writing = os.pipe()
        os.write(writing, b"".join(batch.to_bytes(_NUMBER_BYTES) for batch in range(batches)))
        os.close(writing)

    def start_worker(self) -> None:
        reading, writing = multiprocessing.Pipe(duplex=False)
        _enlarge(writing.fileno())
        if process := os.fork():
            writing.close()
            self._processes.append(process)
            self._pipes.append(reading)
            return
        try:
            # A collection would touch, and so copy, all the memory that is shared with the parent.
            gc.freeze()
            reading.close()
            while (batch := self._next_batch()) is not None:
                writing.send((batch, self._do_batch(batch)))
        finally:
            os._exit(0)

    def result(self, wanted: int) -> R:
        while wanted not in self._done:
            if ready := select.select(self._pipes, [], [], 0)[0]:
                self._receive(ready[0])
            elif (batch := self._next_batch()) is not None:
                self._done[batch] = self._do_batch(batch)
            elif self._pipes:
                select.select(self._pipes, [], [])
            else:
                # A worker failed on this batch. Running it here raises the same error, where it can be reported.
                self._done[wanted] = self._do_batch(wanted)
        return self._done.pop(wanted)

    def stop(self) -> None:
        os.close(self._queue)
        for pipe in self._pipes:
            pipe.close()
        for process in self._processes:
            os.kill(process, signal.SIGKILL)
            os.waitpid(process, 0)

    def _next_batch(self) -> int | None:
        number = os.read(self._queue, _NUMBER_BYTES)
        return int.from_bytes(number) if number else None

    def _receive(self, pipe: "Connection") -> None:
        try:
            batch, result = pipe.recv()
        except (EOFError, OSError):  # The worker has finished, or died in the middle of a message.
            self._pipes.remove(pipe)
            pipe.close()
        else:
            self._done[batch] = result


def _enlarge(pipe: int) -> None:
    """Gives a worker room to write while this process is busy with its own batch."""
    import fcntl  # Windows has none.

    with suppress(OSError):
        fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, 1 << 20)
