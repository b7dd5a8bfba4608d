"""A progress bar for a long build, on a terminal only."""

import sys
import time
from collections.abc import Iterator
from typing import TypeVar

T = TypeVar("T")

_PATIENCE_SECONDS = 1.0


def with_progress(items: Iterator[T], total: int, label: str) -> Iterator[T]:
    """The bar appears only once the work has proved slow."""
    if not sys.stderr.isatty():
        yield from items
        return
    start = time.monotonic()
    done = 0
    for done, item in enumerate(items, 1):  # noqa: B007
        yield item
        if time.monotonic() - start > _PATIENCE_SECONDS:
            break
    else:
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as progress:
        task = progress.add_task(label, total=total, completed=done)
        for item in items:
            yield item
            progress.advance(task)
