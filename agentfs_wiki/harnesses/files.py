"""Files as a harness finds them: byte for byte, and beyond the workspace where that is allowed.

A name is a workspace name, or an absolute path for something outside it.
"""

import os
from collections.abc import Callable, Iterator, Mapping
from fnmatch import fnmatchcase
from functools import cache
from typing import NamedTuple

from agentfs_wiki.catalog.lookup import CHAIN_PATTERNS, HARNESS_OWNERS
from agentfs_wiki.catalog.owner import HomeFolder, Owner
from agentfs_wiki.harnesses.activation import Activation, activations
from agentfs_wiki.model import USER_ROOT, Document, Kind, Wiki, limits, names
from agentfs_wiki.parse.document import parse_document
from agentfs_wiki.source.tree import read_regular_file

_MAX_FOLDERS = 20_000
_MAX_DEPTH = 6


class FileText(NamedTuple):
    name: str
    """As it is shown. It never holds the path of the home directory."""
    data: bytes
    real: str
    """Its path with symlinks resolved, which is never shown."""
    page: str
    """The document that it is; empty if it is none."""

    @property
    def is_blank(self) -> bool:
        return not self.data or (not self.data[:80].decode(errors="replace").strip() and not self.decoded.strip())

    @property
    def decoded(self) -> str:
        return self.data.decode(errors="replace")


class Files:
    def __init__(self, wiki: Wiki, *, with_home: bool = True) -> None:
        self.wiki = wiki
        self.workspace = workspace = wiki.workspace
        self.budgets = workspace.settings.budgets
        self.is_local = with_home and not workspace.published and workspace.settings.user is not None
        """Whether files outside the repository count."""
        self._with_homes = self.is_local and workspace.settings.homes
        depth = workspace.depth_in_repository
        outside = workspace.settings.root.parents[depth:] if self.is_local else ()
        self.above_root = (*("/".join([".."] * level) for level in range(1, depth + 1)), *map(str, outside))
        self._tree = workspace.tree
        # Every chain asks about the folders above its own.
        self.read = cache(self._read)
        self.instructions = cache(self._instructions)
        self.rules = cache(self._rules)
        self.is_git_root = cache(self._is_git_root)
        self.glob = cache(self._glob)
        self.frontmatter_bytes = cache(self._frontmatter_bytes)

    def _read(self, name: str) -> FileText | None:
        if not self._exists(name):
            return None
        workspace = self.workspace
        page = self._page(name)
        document = workspace.documents.get(page)
        is_as_on_disk = document and names.is_markdown(page) and not document.problems
        if document and is_as_on_disk and len(document.source) == workspace.files[page].size:
            return FileText(self._shown(name), document.source, workspace.files[page].path, page)
        try:
            data = read_regular_file(self.path(name), limits.ATTACHMENT_BYTES)
        except (OSError, ValueError):
            return None
        return FileText(self._shown(name), data, os.path.realpath(self.path(name)), page if document else "")

    def _page(self, name: str) -> str:
        if not os.path.isabs(name):
            return self._tree.canonical(name)
        page = self._tree.canonical(self._tree.name_of(name) or self._shown(name))
        source = self.workspace.files.get(page)
        return page if source and source.path == os.path.realpath(name) else ""

    def _instructions(self, folder: str) -> dict[str, FileText]:
        """The files in a folder that some harness takes for instructions, by their path from it."""
        listing = self._listing(folder)
        entries = (entry for entry in CHAIN_PATTERNS if "*" not in entry and entry.partition("/")[0] in listing)
        plain_first = sorted(entries, key=lambda entry: "/" in entry)
        return {entry: text for entry in plain_first if (text := self.read(names.child(folder, entry)))}

    def _rules(self, owner: Owner, folder: str) -> list[tuple[FileText, Activation]]:
        """The files that a folder, or `~`, has among a harness's rules, even those that never apply."""
        found: dict[str, tuple[FileText, Activation]] = {}
        for place in owner.places:
            if place.kind is not Kind.RULE or place.pattern.startswith("~/") != (folder == "~"):
                continue
            start, _, rest = place.pattern.partition("/*")
            written = start if folder == "~" else names.child(folder, start)
            top = self.in_home(written) if folder == "~" else written
            for path in self.glob(top, "*" + rest) if top else ():
                if text := self.read(f"{top}/{path}"):
                    readings = activations(self.document(text), f"{written}/{path}")
                    if own := [each for each in readings if each.harness == owner.name]:
                        found[text.name] = (text, own[0])
        return list(found.values())

    def _frontmatter_bytes(self, text: FileText) -> int:
        lines = self.document(text).body_line - 1
        return sum(map(len, text.data.splitlines(keepends=True)[:lines])) if lines else 0

    def _glob(self, folder: str, pattern: str) -> list[str]:
        """The paths from a folder that fit a pattern. `**/` is any folders. A path without a `*` need not exist."""
        if "*" not in pattern:
            return [pattern]
        *inner, wanted = pattern.split("/")
        start = "/".join(part for part in inner if "*" not in part)
        paths = self._walk(folder, start, _MAX_DEPTH if "**" in inner else inner.count("*"))
        fitting = (path for path in paths if "**" in inner or path.count("/") == len(inner))
        return sorted(path for path in fitting if fnmatchcase(names.basename(path), wanted))

    def _walk(self, top: str, start: str, depth: int) -> Iterator[str]:
        pending = [(start, 0)]
        seen: set[str] = set()
        for folder, level in pending:
            name = names.child(top, folder) if folder else top
            if not (listing := self._listing(name)) or len(seen) == _MAX_FOLDERS:
                continue
            if (real := self._place(name)) in seen:
                continue
            seen.add(real)
            for entry, kind in sorted(listing.items()):
                if kind == "file":
                    yield names.child(folder, entry)
                elif level < depth and entry not in (".git", "node_modules"):
                    pending.append((names.child(folder, entry), level + 1))

    def _place(self, folder: str) -> str:
        """The same for all the names that symlinks give a folder. The tree knows most without asking the disk."""
        if os.path.isabs(folder) or (real := self._tree.real_name(folder)) is None:
            return self.name_of(os.path.realpath(self.path(folder)))
        return real

    def document(self, text: FileText) -> Document:
        """A file parsed as Markdown, whether or not it is a page."""
        return self.workspace.documents.get(text.page) or self.workspace.memo(parse_document, text.name, text.data)

    def has(self, name: str) -> bool:
        return os.path.lexists(name) if os.path.isabs(name) else self._tree.kind(name) is not None

    def show_use_of(self, owner: Owner) -> bool:
        """Whether the project has one of a harness's marks, or sets one of its budgets."""
        return any(map(self.has, owner.marks)) or any(budget in self.budgets for budget in owner.budgets)

    def _is_git_root(self, folder: str) -> bool:
        # Asks the disk, because a published tree hides `.git`.
        return os.path.lexists(os.path.join(self.path(folder), ".git"))

    def home(self, home: HomeFolder) -> str | None:
        """The path of a harness's own folder; None if the home directory does not count."""
        path = os.environ.get(home.variable) or home.path
        return os.path.abspath(os.path.expanduser(path)) if self._with_homes else None

    def in_home(self, written: str) -> str | None:
        """The name for a path such as `~/.claude/skills`; None if the home directory does not count."""
        if not self.is_local or names.root_of(written) == USER_ROOT:
            return written if self.is_local else None
        if not self._with_homes:
            return None
        for owner in HARNESS_OWNERS.values():
            if owner.home and names.is_under(written, owner.home.path):
                return f"{self.home(owner.home)}{written.removeprefix(owner.home.path)}"
        return os.path.expanduser(written)

    def upwards(self, folder: str) -> list[str]:
        """A folder and all that lie above it, nearest first."""
        return [folder, *names.ancestors(folder), *self.above_root]

    def from_top(self, folder: str, is_top: Callable[[str], bool], fallback: str | None = None) -> list[str]:
        """The folders from the nearest top down to this one. Without a top: from `fallback`, or it alone."""
        path = self.upwards(folder)
        default = path.index(fallback) if fallback in path else 0
        top = next((index for index, each in enumerate(path) if is_top(each)), default)
        return path[top::-1]

    def path(self, name: str) -> str:
        return name if os.path.isabs(name) else self._tree.path(name)

    def name_of(self, path: str) -> str:
        name = self._tree.name_of(path)
        return path if name is None else name

    def _exists(self, name: str) -> bool:
        if os.path.isabs(name):
            return self.is_local and os.path.isfile(name)
        return (self.is_local or names.scope_of(name) == "project") and self._tree.kind(name) == "file"

    def _listing(self, folder: str) -> Mapping[str, str]:
        if not os.path.isabs(folder):
            return self._tree.listing(folder) if self._tree.kind(folder) == "folder" else {}
        try:
            return {entry.name: "folder" if entry.is_dir() else "file" for entry in os.scandir(folder)}
        except OSError:
            return {}

    def _shown(self, name: str) -> str:
        if not os.path.isabs(name):
            return name
        path, home = os.path.normpath(name), os.path.expanduser("~").rstrip(os.sep) + os.sep
        if path.startswith(home):
            return "~/" + path[len(home) :].replace(os.sep, "/")
        try:
            return os.path.relpath(path, self.workspace.settings.root).replace(os.sep, "/")
        except ValueError:  # It lies on another Windows drive.
            return os.path.basename(path)
