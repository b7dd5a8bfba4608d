"""The list, kept in a site's folder, of the files that we wrote there. Nothing else is ever ours to delete."""

import json
import os
from collections.abc import Collection
from pathlib import Path

from agentfs_wiki.source.skipping import SITE_MARKER

HOSTING_FILES = (".git", ".gitattributes", ".gitignore", ".gitkeep", ".nojekyll", "CNAME")
"""What a deployment keeps at the top of its folder. These are no obstacle to a build, and they outlive it."""

_FOLDER_VIEWS = (".DS_Store", "Thumbs.db", "desktop.ini")


def files_in(folder: Path) -> list[str]:
    """Paths from the folder, in order. A symlink is one file, wherever it leads."""
    found = []
    pending = [""] if folder.is_dir() else []
    while pending:
        inner = pending.pop()
        for entry in os.scandir(os.path.join(folder, inner)):
            if not inner and entry.name in (".git", SITE_MARKER):
                continue
            if entry.is_dir(follow_symlinks=False):
                pending.append(f"{inner}{entry.name}/")
            else:
                found.append(inner + entry.name)
    return sorted(found)


def our_files(folder: Path) -> list[str]:
    """Only files that are there: the list may come from a stranger's repository, and name anything."""
    listed = _read(folder, "files") or ()
    return [path for path in files_in(folder) if path in listed]


def foreign_files(folder: Path) -> list[str]:
    accounted_for = {*(_read(folder, "files") or ()), *HOSTING_FILES}
    others = (path for path in files_in(folder) if path not in accounted_for)
    return [path for path in others if os.path.basename(path) not in _FOLDER_VIEWS]


def doubtful_files(folder: Path) -> set[str]:
    """Those that came after the start of a build that never finished. It wrote them, or somebody else has since."""
    earlier = _read(folder, "all_but")
    return set() if earlier is None else set(foreign_files(folder)) - earlier


def record_start(folder: Path) -> None:
    """Notes what was there before a build in place, in case it is cut short."""
    doubtful = doubtful_files(folder)
    _write(folder, "all_but", [path for path in files_in(folder) if path not in doubtful])


def record_finish(folder: Path, foreign: Collection[str] = ()) -> list[str]:
    """Returns the files that it lists as ours."""
    ours = [path for path in files_in(folder) if path not in foreign]
    _write(folder, "files", ours)
    return ours


def _read(folder: Path, key: str) -> set[str] | None:
    try:
        return set(json.loads((folder / SITE_MARKER).read_bytes())[key])
    except (OSError, ValueError, LookupError, TypeError):
        return None


def _write(folder: Path, key: str, paths: list[str]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / SITE_MARKER).unlink(missing_ok=True)  # It may be a symlink.
    (folder / SITE_MARKER).write_bytes(json.dumps({key: paths}, indent=0).encode() + b"\n")
