"""Which files below one folder belong to its repository."""

import os
import unicodedata
from collections.abc import Callable
from functools import cached_property
from typing import Any

from agentfs_wiki.model import limits, names
from agentfs_wiki.model.errors import UsageError
from agentfs_wiki.scan.git import git, repository_top
from agentfs_wiki.scan.skipping import is_skipped

# Without git the whole root is walked to find AGENTS.md files, most of it never read.
_MOST_ENTRIES_WITHOUT_GIT = 10 * limits.FILES


class Checkout:
    """Paths here are relative to the folder. Where git cannot answer, the `.gitignore` files are read instead."""

    def __init__(self, folder: str) -> None:
        self.folder = folder
        self._nested: dict[str, Checkout] = {}
        self._rules: dict[str, Callable[[str], bool | None] | None] = {}

    @cached_property
    def _listed(self) -> list[str] | None:
        top = repository_top(self.folder)
        output = top and git(self.folder, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
        # Nothing at all is listed when an outer repository ignores the whole folder, and so has no say in it.
        if output is None or (not output and top != self.folder):
            return None
        return output.replace("/\0", "\0").split("\0")[:-1]

    @property
    def in_git(self) -> bool:
        return self._listed is not None

    @cached_property
    def files(self) -> list[str]:
        """Tracked files, and untracked ones that are not ignored. A symlink or a submodule is one entry."""
        return self._walk() if self._listed is None else self._listed

    @cached_property
    def _file_set(self) -> frozenset[str]:
        return frozenset(self.files)

    @cached_property
    def folders(self) -> frozenset[str]:
        parents = {names.parent(file) for file in self.files}
        return frozenset(parents.union(*map(names.ancestors, parents)))

    def would_ignore(self, path: str) -> bool:
        """By the `.gitignore` files alone, whether or not the file exists."""
        return any(self._is_ruled_out(part, part != path) for part in (path, *names.ancestors(path)) if part)

    def is_ignored(self, path: str) -> bool:
        if self._listed is None:
            return self.would_ignore(path)
        if not path or path in self._file_set or unicodedata.normalize("NFC", path) in self._file_set:
            return False
        for folder in names.ancestors(path):
            if folder in self._file_set:
                return self._is_ignored_within(folder, path[len(folder) + 1 :])
        if os.path.isdir(os.path.join(self.folder, path)):
            return path not in self.folders and self._is_ruled_out(path, True)
        return True

    def _is_ignored_within(self, entry: str, rest: str) -> bool:
        """Git lists a symlink or a nested repository as one entry, and says nothing of what is inside."""
        full = os.path.join(self.folder, entry)
        if os.path.islink(full):
            return False
        if entry not in self._nested:
            self._nested[entry] = Checkout(full)
        return self._nested[entry].is_ignored(rest)

    def _is_ruled_out(self, path: str, is_folder: bool) -> bool:
        for folder in names.ancestors(path):
            if rules := self._rules_in(folder):
                verdict = rules(path[len(folder) :].lstrip("/") + "/" * is_folder)
                if verdict is not None:
                    return verdict
        return False

    def _rules_in(self, folder: str) -> Callable[[str], bool | None] | None:
        if folder not in self._rules:
            self._rules[folder] = _read_gitignore(os.path.join(self.folder, folder, ".gitignore"))
        return self._rules[folder]

    def _walk(self) -> list[str]:
        found: list[str] = []
        pending = [""]
        while pending:
            folder = pending.pop()
            full = os.path.join(self.folder, folder)
            try:
                entries = {entry.name: entry.is_dir(follow_symlinks=False) for entry in os.scandir(full)}
            except OSError:
                continue
            if folder and is_skipped(folder, entries):
                continue
            for entry, is_folder in entries.items():
                path = names.child(folder, entry)
                if not self._is_ruled_out(path, is_folder):
                    (pending if is_folder else found).append(path)
            if len(found) + len(pending) > _MOST_ENTRIES_WITHOUT_GIT:
                raise UsageError(f"{self.folder} holds over {_MOST_ENTRIES_WITHOUT_GIT:,} files. Name a smaller ROOT.")
        return sorted(found)


def _read_gitignore(path: str) -> Callable[[str], bool | None] | None:
    if not os.path.isfile(path):
        return None
    from pathspec import GitIgnoreSpec

    try:
        with open(path, encoding="utf-8-sig", errors="replace") as file:
            lines = file.read(limits.PAGE_BYTES).splitlines()
    except OSError:
        return None
    patterns: list[Any] = []
    for line in lines:
        try:
            patterns.extend(GitIgnoreSpec.from_lines([line]).patterns)
        except ValueError:
            continue  # Git too passes over a line that is no pattern.
    spec = GitIgnoreSpec(patterns)
    return lambda name: spec.check_file(name).include
