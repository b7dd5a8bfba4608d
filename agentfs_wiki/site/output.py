"""The folder that a build writes to."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from agentfs_wiki.model.errors import UsageError
from agentfs_wiki.model.settings import Settings
from agentfs_wiki.scan.skipping import SITE_MARKER


def require_apart_from_workspace(folder: Path, settings: Settings) -> None:
    folder = folder.resolve()
    scopes = [(settings.root / ".agents").resolve(), *filter(None, [settings.user])]
    if any(place.is_relative_to(folder) for place in (settings.root, *scopes)):
        raise UsageError(f"The site folder {folder} holds the workspace. Choose another with -d or `site_dir`.")
    if any(folder.is_relative_to(scope) for scope in scopes):
        raise UsageError(f"The site folder {folder} lies in a scope. Choose another with -d or `site_dir`.")


def mark_as_ours(folder: str) -> None:
    Path(folder, SITE_MARKER).write_text("")


@contextmanager
def replacing(folder: Path) -> Iterator[Path]:
    """Yields a new folder that takes the place of `folder` only if the block ends well."""
    if folder.is_dir() and os.listdir(folder) and not (folder / SITE_MARKER).exists():
        raise UsageError(f"{folder} has files that agentfs-wiki did not write. Choose an empty or new folder.")
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=f".{folder.name}-", dir=folder.parent) as scratch:
        mark_as_ours(scratch)
        yield Path(scratch, "new")
        if folder.exists():
            folder.rename(Path(scratch, "old"))
        shutil.move(Path(scratch, "new"), folder)
