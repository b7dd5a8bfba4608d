"""Waits for changes to the workspace by file events, in the folders that matter and never in `node_modules`."""

import gc
import os
import threading
import time
from collections.abc import Callable, Iterator

import watchfiles

from agentfs_wiki.catalog import place_of
from agentfs_wiki.catalog.lookup import is_configuration
from agentfs_wiki.model import names
from agentfs_wiki.source.scan import Scan
from agentfs_wiki.source.skipping import SKIPPED_FOLDERS, is_litter, is_skipped

# Systems limit how many folders a user may watch. The scanned places are always watched; the rest up to this many.
_MAX_OTHER_FOLDERS = 5_000
# Beside what the catalog names: git's state and other tools' settings.
_WATCHED_ENDINGS = (".gitignore", os.sep + "head", ".toml", ".json")
# A turn lasts a quarter of a second. After this many without a change, the browser has reloaded.
_TURNS_BEFORE_TIDYING = 4


class Watcher:
    def __init__(
        self,
        last_scan: Callable[[], Scan],
        shown: Callable[[], set[str]],
        on_change: Callable[[], None],
        *,
        ask_git: bool,
    ) -> None:
        """`shown` gives the paths of the files that the site holds though the scan does not, such as images."""
        self._shown = shown
        self._homes = last_scan().homes_on_disk()
        self._next_question = 0.0 if ask_git else float("inf")
        self._last_scan = last_scan
        self._on_change = on_change
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="agentfs-wiki watcher", daemon=True)
        self._polling = False
        self._unlisted: set[str] = set()
        """New folders, which git does not list while they are empty."""

    def start(self) -> None:
        # Most of what exists by now stays, and need not be walked by each collection.
        gc.freeze()
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._thread.join()

    def _run(self) -> None:
        while not self._stopping.is_set():
            try:
                self._watch_until_folders_change()
            except FileNotFoundError:
                self._on_change()
            except (OSError, RuntimeError):
                # Out of watches, or a file system that has no events.
                self._polling = True
                self._stopping.wait(0.5)

    def _watch_until_folders_change(self) -> None:
        scan = self._last_scan()
        folders = self._folders(scan)
        batches = watchfiles.watch(
            *folders,
            watch_filter=self._matters,
            debounce=300,
            step=20,
            stop_event=self._stopping,
            rust_timeout=250,
            yield_on_timeout=True,
            force_polling=self._polling or None,
            recursive=False,
            ignore_permission_denied=True,
        )
        # What changed before the watch began would be missed, so the first turn always looks.
        first, quiet_turns = True, 0
        for changes in batches:
            if changes or first or self._homes_differ() or self._git_answers_differently():
                self._on_change()
                quiet_turns = 0
            elif (quiet_turns := quiet_turns + 1) == _TURNS_BEFORE_TIDYING:
                # Frees the last reading. Python would let many pile up, and then stall an edit to free them.
                gc.collect()
            first = False
            if scan is not self._last_scan():
                scan = self._last_scan()
                remade = any(path in folders and change != watchfiles.Change.modified for change, path in changes)
                new = [path for change, path in changes if change == watchfiles.Change.added and os.path.isdir(path)]
                self._unlisted.update(folder for top in new for folder in _folders_below(top, scan))
                if remade or self._folders(scan) != folders:
                    return

    def _homes_differ(self) -> bool:
        """Polls for a new `~/.agents` or `~/.claude`, because the home folder is too busy to watch."""
        known, self._homes = self._homes, self._last_scan().homes_on_disk()
        return known != self._homes

    def _git_answers_differently(self) -> bool:
        """Polls git, because its list of files depends on too much to watch, such as its settings and index."""
        if (start := time.monotonic()) < self._next_question:
            return False
        differs = self._last_scan().tree.project.is_outdated()
        # Once a second, or less often where that would take over a tenth of the time.
        self._next_question = start + max(1, 10 * (time.monotonic() - start))
        return differs

    def _folders(self, scan: Scan) -> set[str]:
        tree = scan.tree
        read = {tree.real_path(folder) for folder in scan.folders}
        read.update(os.path.dirname(file.path) for file in scan.files.values())
        read.update(map(os.path.dirname, self._shown()))
        # Anywhere in the repository, a new AGENTS.md or the target of a dead link may appear.
        listed = (folder for folder in tree.project.folders if SKIPPED_FOLDERS.isdisjoint(folder.split("/")))
        others = sorted(listed, key=lambda folder: (folder.count("/"), folder))[:_MAX_OTHER_FOLDERS]
        commits = (os.path.join(top, ".git", "logs") for top in (tree.top, *filter(None, [tree.user])))
        homes = (tree.path(each) for place in scan.homes.places for each in (place, names.parent(place)))
        return read | set(
            filter(os.path.isdir, (tree.root, *homes, *map(tree.path, others), *commits, *self._unlisted))
        )

    def _matters(self, change: watchfiles.Change, path: str) -> bool:
        last = os.path.basename(path)
        if is_litter(last) or last in SKIPPED_FOLDERS:
            return False
        scan = self._last_scan()
        tree = scan.tree
        if path not in tree.scanned and tree.name_of(path) is None and scan.homes.is_beside_places(path):
            return False
        if change != watchfiles.Change.modified or path in tree.scanned or names.is_markdown(last):
            return True
        if path in self._shown():
            return True
        name = tree.name_of(path) or ""
        return path.lower().endswith(_WATCHED_ENDINGS) or is_configuration(name) or place_of(name) is not None


def _folders_below(top: str, scan: Scan) -> Iterator[str]:
    for folder, inner, files in os.walk(top):
        name = scan.tree.name_of(folder)
        is_wanted = scan.homes.holds(folder) if name is None else not scan.tree.is_ignored(name)
        if not is_wanted or is_skipped(name or folder.replace(os.sep, "/"), {*files, *inner}):
            inner.clear()
        else:
            yield folder
