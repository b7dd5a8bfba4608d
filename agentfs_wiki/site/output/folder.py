"""The folder that a build writes to: which ones are refused, and what is left of their earlier content."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from agentfs_wiki.catalog import MEMORY_FOLDERS
from agentfs_wiki.model import PROJECT_AGENTS, Settings, UsageError
from agentfs_wiki.model.errors import DISK_REMEDIES
from agentfs_wiki.site.output import manifest
from agentfs_wiki.site.output.staging import clear_leftovers, staged
from agentfs_wiki.source.scan import Scan

_CHOOSE_ANOTHER = "Choose another with -d or `site_dir`."


def require_apart_from_workspace(folder: Path, settings: Settings) -> None:
    folder = _real(folder)
    scopes = [_real(settings.root / name) for name in (PROJECT_AGENTS, *MEMORY_FOLDERS)]
    # The default USER scope is somebody's memory even when this run does not read it.
    scopes += [_real(user) for user in (settings.user, Path(os.path.expanduser("~/.agents"))) if user]
    if _is_within(settings.root, folder):
        raise UsageError(f"The site folder {folder} holds the workspace. {_CHOOSE_ANOTHER}")
    for scope in (*scopes, settings.root / ".git"):
        if _is_within(folder, scope):
            raise UsageError(f"The site folder {folder} lies in {scope}, which is never written to. {_CHOOSE_ANOTHER}")
        if os.path.exists(scope) and _is_within(scope, folder):
            raise UsageError(f"The site folder {folder} holds the workspace's {scope}. {_CHOOSE_ANOTHER}")


def require_apart_from_sources(folder: Path, scan: Scan, docs_dir: Path) -> None:
    """What was read may lie anywhere: behind a symlink, among the decisions, or wherever `include` points."""
    folder = _real(folder)
    inside = os.path.join(folder, "")
    if held := next((name for path, name in scan.tree.scanned.items() if (path + os.sep).startswith(inside)), None):
        raise UsageError(f"The site folder {folder} holds {held}, which the wiki reads. {_CHOOSE_ANOTHER}")
    for parent in folder.parents:
        if str(parent) in scan.tree.scanned or parent == _real(docs_dir):
            raise UsageError(f"The site folder lies in {parent}, which the site is made from. {_CHOOSE_ANOTHER}")


@contextmanager
def replacing(folder: Path) -> Iterator[Path]:
    """Yields a new folder that takes the place of `folder` only if the block ends well."""
    with _as_usage_error(folder):
        clear_leftovers(folder)
        _require_replaceable(folder)
        with staged(folder) as new:
            yield new
            written = manifest.record_finish(new)
            # Somebody may have saved a file there while the site was being built.
            building = new.parent.name + "/"
            # What an unfinished build left is known to be ours only if this one writes it too.
            ours = manifest.doubtful_files(folder).intersection(written)
            foreign = (path for path in manifest.foreign_files(folder) if path not in ours)
            _refuse([path for path in foreign if not path.startswith(building)], folder)


class SiteInPlace:
    """A folder that MkDocs writes to directly. It removes no dot file there, and with `--dirty` nothing at all."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._foreign: dict[str, int] = {}

    def clear(self) -> None:
        """Removes what we wrote before: any of it may be private by now."""
        with _as_usage_error(self._folder):
            ours = manifest.our_files(self._folder)
            for path in ours:
                (self._folder / path).unlink()
            emptied = {parent for path in ours for parent in Path(path).parents[:-1]}
            for parent in sorted(emptied, reverse=True):
                with suppress(OSError):
                    (self._folder / parent).rmdir()
            self._foreign = {path: self._changed(path) for path in manifest.files_in(self._folder)}
            manifest.record_start(self._folder)

    def finish(self) -> None:
        with _as_usage_error(self._folder):
            untouched = {path for path, changed in self._foreign.items() if self._changed(path) == changed}
            doubtful = untouched and untouched & manifest.doubtful_files(self._folder)
            # We write no dot file, so only the others may be pages that are private by now.
            if left := sorted(path for path in doubtful if path[0] != "."):
                raise UsageError(
                    f"The site folder {self._folder} may hold private files from a build that was cut short: "
                    f"{_examples(left)}. Move your own files away, then build without --dirty."
                )
            manifest.record_finish(self._folder, untouched)

    def _changed(self, path: str) -> int:
        try:
            return (self._folder / path).lstat().st_mtime_ns
        except OSError:
            return -1


def _require_replaceable(folder: Path) -> None:
    if os.path.lexists(folder) and not folder.is_dir():
        raise UsageError(f"The site folder {folder} is a file. {_CHOOSE_ANOTHER}")
    if folder.is_dir() and not os.access(folder, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(folder))
    _refuse(sorted(set(manifest.foreign_files(folder)) - manifest.doubtful_files(folder)), folder)


def _refuse(foreign: list[str], folder: Path) -> None:
    if foreign:
        doubt = " A build was cut short there, so some may be its own." if manifest.doubtful_files(folder) else ""
        raise UsageError(
            f"The site folder {folder} has files that agentfs-wiki did not write: {_examples(foreign)}.{doubt} "
            "Move them away, or choose a new or empty folder with -d."
        )


def _examples(paths: list[str]) -> str:
    return ", ".join(paths[:3]) + (f" and {len(paths) - 3:,} more" if len(paths) > 3 else "")


@contextmanager
def _as_usage_error(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        path = Path(os.fsdecode(error.filename)) if isinstance(error.filename, str | bytes | Path) else None
        is_near = path is not None and (path.is_relative_to(folder.parent) or folder.is_relative_to(path))
        if not is_near and error.errno not in DISK_REMEDIES:
            raise
        remedy = DISK_REMEDIES.get(error.errno or 0, _CHOOSE_ANOTHER)
        raise UsageError(f"Cannot write the site to {folder}: {error.strerror}. {remedy}") from error


def _real(path: Path) -> Path:
    """`Path.resolve` raises on a symlink loop."""
    return Path(os.path.realpath(path))


def _is_within(path: Path, folder: Path) -> bool:
    if path.is_relative_to(folder):
        return True
    # A disk that ignores letter case has many spellings for one folder.
    existing = (place for place in (path, *path.parents) if os.path.exists(place))
    return os.path.exists(folder) and any(map(folder.samefile, existing))
