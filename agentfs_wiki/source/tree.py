"""Looks names up on disk. It uses folder listings, because an existence test ignores case on macOS and Windows."""

import os
import stat
from collections.abc import Mapping
from pathlib import PurePath

from agentfs_wiki.catalog import OWNERS
from agentfs_wiki.model import SourceFile, limits, names
from agentfs_wiki.model.workspace import EntryKind
from agentfs_wiki.source.checkout import Checkout
from agentfs_wiki.source.git_command import repository_top

_HOMES = [owner.home.path for owner in OWNERS if owner.home]


class DiskTree:
    """One scan's view of the disk. Names that start with `../` lie above ROOT in the same repository."""

    def __init__(self, root: str, homes: Mapping[str, str]) -> None:
        """`homes` gives the path of each home root by its name, such as `~/.agents`."""
        self.root = root
        self.homes = homes
        self.project = Checkout(root)
        self.top = repository_top(root) or root
        self.depth = len(PurePath(root).parts) - len(PurePath(self.top).parts)
        self._outer = self.project.at(self.top)
        # The innermost root is asked first, and a folder that is two roots is the project.
        # No path has a name in a harness's home, so that no link or symlink can bring in its other files.
        scopes = {"": root} | {name: path for name, path in homes.items() if name == names.USER_ROOT}
        roots = sorted(scopes.items(), key=lambda each: -len(each[1]))
        roots.append(("/".join([".."] * self.depth), self.top))
        # Windows gives one folder as `c:\Work` and as `C:\work`.
        self._prefixes = [(name, os.path.normcase(path).rstrip(os.sep) + os.sep) for name, path in roots]
        self.scanned: dict[str, str] = {}
        """The name of each scanned file and folder, by its real path."""
        self.listings: dict[str, dict[str, EntryKind]] = {}
        self._kinds: dict[str, EntryKind | None] = dict.fromkeys(("", *homes), "folder")
        self._kinds.update({"/".join([".."] * level): "folder" for level in range(1, self.depth + 1)})
        self._real_paths: dict[str, str] = {}
        self._real_names: dict[str, str | None] = {}
        self._git_failures: dict[str, str | None] = {}

    @property
    def user(self) -> str | None:
        """The path of `~/.agents`, if it is read."""
        return self.homes.get(names.USER_ROOT)

    def path(self, name: str) -> str:
        if (home := names.root_of(name)) in self.homes:
            return os.path.normpath(self.homes[home] + name[len(home) :])
        return os.path.normpath(f"{self.root}/{name}")

    def real_path(self, name: str) -> str:
        if name not in self._real_paths:
            self._real_paths[name] = os.path.realpath(self.path(name))
        return self._real_paths[name]

    def know_real_path(self, name: str, path: str) -> None:
        self._real_paths[name] = path
        self.scanned[path] = name

    def name_of(self, path: str) -> str | None:
        compared = os.path.normcase(path) + os.sep
        for root, prefix in self._prefixes:
            if compared.startswith(prefix):
                inner = path[len(prefix) :].replace(os.sep, "/")
                return f"{root}/{inner}" if root and inner else root or names.from_path(inner)
        return None

    def is_harness_home(self, path: str) -> bool:
        """Whether a real path outside the project is a harness's home folder."""
        return self.name_of(path) is None and path in (os.path.realpath(os.path.expanduser(home)) for home in _HOMES)

    def loops(self, folder: str) -> bool:
        """Whether symlinks lead from this folder back to one that holds it."""
        real = os.path.join(self.real_path(folder), "")
        return any(os.path.join(self.real_path(above), "").startswith(real) for above in names.ancestors(folder))

    def kind(self, name: str) -> EntryKind | None:
        if name in self._kinds:
            return self._kinds[name]
        folder, _, entry = name.rpartition("/")
        if folder and folder in self._kinds:
            kind = self._kinds[name] = self.listing(folder).get(entry) if self._kinds[folder] == "folder" else None
            return kind
        # From the top down, so that a long path costs no more than its part that exists.
        folder = names.root_of(name)
        for entry in name[len(folder) :].removeprefix("./").lstrip("/").split("/"):
            if self._kinds.get(folder) != "folder":
                return None
            step = names.child(folder, entry)
            if step not in self._kinds:
                self._kinds[step] = self.listing(folder).get(entry)
            folder = step
        return self._kinds.get(name)

    def listing(self, folder: str) -> Mapping[str, EntryKind]:
        if folder not in self.listings:
            absent = names.scope_of(folder) == "user" and names.root_of(folder) not in self.homes
            self.listings[folder] = {} if absent else _list(self.path(folder))
        return self.listings[folder]

    def read(self, name: str) -> bytes | None:
        try:
            data = read_regular_file(self.path(name), limits.PAGE_BYTES + 1) if self.kind(name) == "file" else None
        except OSError:
            return None
        return data if data is None or len(data) <= limits.PAGE_BYTES else None

    def canonical(self, name: str) -> str:
        return self.scanned.get(self.real_path(name), name)

    def real_name(self, name: str) -> str | None:
        """The name of the place where a file really lies, or None if that is in neither scope."""
        if name not in self._real_names:
            self._real_names[name] = self.name_of(self.real_path(name))
        return self._real_names[name]

    def is_ignored(self, name: str) -> bool:
        real = self.real_name(name)
        return self._is_ignored(name) or (real is not None and real != name and self._is_ignored(real))

    def _is_ignored(self, name: str) -> bool:
        if (home := names.root_of(name)) in self.homes:
            return home == names.USER_ROOT and self.project.at(self.homes[home]).is_ignored(name[len(home) + 1 :])
        if name.startswith("../") or name == "..":
            path = os.path.relpath(self.path(name), self.top).replace(os.sep, "/")
            return path != "." and self._outer.is_ignored(path)
        return self.project.is_ignored(name)

    def git_failure(self, name: str) -> str | None:
        """Why git cannot say whether it ignores a file, if it fails in a repository that holds the file."""
        if names.is_in_harness_home(name):
            return None
        for path in dict.fromkeys((self.path(name), self.real_path(name))):
            if failure := self._git_failure_in(os.path.dirname(path)):
                return failure
        return None

    def _git_failure_in(self, folder: str) -> str | None:
        passed, failure = [], None
        while not failure and folder not in self._git_failures:
            passed.append(folder)
            parent, is_scope = os.path.dirname(folder), folder in (self.root, self.user)
            if is_scope or os.path.lexists(os.path.join(folder, ".git")):
                failure = self.project.at(folder).failure
                if is_scope or self.name_of(parent) is None:
                    break
            if parent == folder:
                break
            folder = parent
        failure = failure or self._git_failures.get(folder)
        self._git_failures.update(dict.fromkeys(passed, failure))
        return failure

    def would_ignore(self, name: str) -> bool:
        if names.scope_of(name) == "user":
            return False
        return self._outer.would_ignore(os.path.relpath(self.path(name), self.top).replace(os.sep, "/"))

    def leaves_workspace(self, name: str) -> bool:
        real = self.real_name(name)
        if real is None or names.root_of(real) != names.root_of(name):
            return True
        return real.startswith("../") and not name.startswith("../")


def entry_kind(entry: os.DirEntry[str]) -> EntryKind | None:
    """None for a dangling or looping symlink."""
    try:
        if entry.is_dir():
            return "folder"
        return "file" if not entry.is_symlink() or os.path.exists(entry.path) else None
    except OSError:
        return None


def _list(path: str) -> dict[str, EntryKind]:
    try:
        return {entry.name: kind for entry in os.scandir(path) if (kind := entry_kind(entry))}
    except (OSError, ValueError):
        return {}


def read_regular_file(path: str, max_bytes: int) -> bytes:
    """Reads a plain file. Anything else raises OSError, because reading a pipe would wait for ever."""
    flags = os.O_RDONLY | getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_BINARY", 0)
    with open(os.open(path, flags), "rb") as file:
        status = os.fstat(file.fileno())
        if not stat.S_ISREG(status.st_mode):
            raise OSError(0, "It is not a regular file")
        return file.read() if status.st_size < max_bytes else file.read(max_bytes)


def source_file(name: str, path: str) -> SourceFile | None:
    """A file that the scan did not take, but that a link leads to."""
    try:
        status = os.stat(path)
    except OSError:
        return None
    return SourceFile(name, os.path.realpath(path), status.st_size, (status.st_mtime_ns, status.st_ctime_ns))
