"""Which files may be published, and the workspace that is left when the others are gone.

The published site is built from that workspace alone, so nothing later has to think about privacy.
"""

import os
import re
from collections.abc import Callable, Mapping, Set
from dataclasses import replace

from agentfs_wiki.model import names
from agentfs_wiki.model.document import Document
from agentfs_wiki.model.history import Commit, Deletion, History
from agentfs_wiki.model.settings import Settings
from agentfs_wiki.model.workspace import EntryKind, Tree, Workspace
from agentfs_wiki.scan.checkout import Checkout
from agentfs_wiki.scan.git import repository_top
from agentfs_wiki.scan.globs import matcher
from agentfs_wiki.scan.places import Scan
from agentfs_wiki.scan.skipping import SKIPPED_FOLDERS

IN_USER_SCOPE = "in the USER scope"
MEMORY = "an agent's memory"
LIFTED_BY_PUBLISH = (IN_USER_SCOPE, MEMORY)

_AGENTS_MEMORY = r"(?:memories|memory|profiles/.+/memories)/"
_MEMORY = re.compile(
    rf"(?i)(?:^|/)(?:\.agents/{_AGENTS_MEMORY}|\.claude/(?:agent-memory(?:-local)?|memory)/|\.octobots/memory/)"
)
_MEMORY_IN_LIBRARY = re.compile(f"(?i){_AGENTS_MEMORY}")
_LOCAL = re.compile(r"(?i)(?:^|/)\.env|\.local\.[^/]*$|\.local\.[^/]*/")


class Privacy:
    """Says why a file is private, whether it was scanned or is only linked to."""

    def __init__(self, settings: Settings, scan: Scan, read: Callable[[str], Document | None]) -> None:
        self._scan = scan
        self._read = read
        self._is_listed_private = matcher(settings.private)
        self._is_listed_public = matcher(settings.publish)
        self._private_skills: dict[str, bool] = {}
        self._checkouts: dict[str, Checkout] = {}

    def reason(self, name: str) -> str | None:
        if reason := self._own_reason(name):
            return reason
        if any(self._is_private_skill(folder) for each in self._spellings(name) for folder in names.ancestors(each)):
            return "part of a private skill"
        return None if self._is_listed_public(name) else self.default_reason(name)

    def default_reason(self, name: str) -> str | None:
        """Why a file is private unless `publish` names it."""
        if any(map(self._is_memory, self._spellings(name))):
            return MEMORY
        return IN_USER_SCOPE if names.scope_of(name) == "user" else None

    def covers_deleted(self, document: Document) -> bool:
        """Whether a file that is gone would be private if it were put back."""
        name = document.file
        return bool(
            document.claims_privacy
            or _LOCAL.search(name)
            or self._is_listed_private(name)
            or self._is_memory(name)
            or self._scan.tree.would_ignore(name)
            or any(map(self._is_private_skill, names.ancestors(name)))
        )

    def covers_site_file(self, path: str) -> bool:
        """For a file in the `docs_dir` of an existing site, which may well publish what git ignores."""
        real = os.path.realpath(path)
        name = self._scan.tree.scanned.get(real) or self._scan.tree.name_of(real)
        if name is None:
            return False
        is_ours = name in self._scan.files or name.startswith(names.PROJECT_AGENTS + "/") or self.default_reason(name)
        return self.reason(name) is not None if is_ours else self._is_listed_private(name)

    def _spellings(self, name: str) -> tuple[str, ...]:
        real = self._scan.tree.real_name(name)
        return (name,) if real is None or real == name else (name, real)

    def _own_reason(self, name: str) -> str | None:
        """The reasons that `publish` does not lift."""
        tree, spellings = self._scan.tree, self._spellings(name)
        if names.scope_of(name) == "project" and tree.leaves_workspace(name):
            return "a symlink that leaves the project"
        if any(map(_LOCAL.search, spellings)):
            return "named as a local file"
        if any(map(self._is_listed_private, spellings)):
            return "matches the `private` setting"
        in_skipped_folder = not SKIPPED_FOLDERS.isdisjoint(spellings[-1].split("/"))
        if in_skipped_folder or tree.is_ignored(name) or self._is_ignored_elsewhere(name):
            return "ignored by git"
        if names.is_markdown(name):
            document = self._read(name)
            if document is None or (document.claims_privacy and not document.source):
                return "could not be read"
            if document.claims_privacy:
                return "marked private or draft"
        return None

    def _is_ignored_elsewhere(self, name: str) -> bool:
        """A USER folder is often a symlink into a team's repository, which has ignore rules of its own."""
        tree = self._scan.tree
        if tree.real_name(name) is not None or not (top := repository_top(path := tree.real_path(name))):
            return False
        if top not in self._checkouts:
            self._checkouts[top] = Checkout(top)
        return self._checkouts[top].is_ignored(os.path.relpath(path, top).replace(os.sep, "/"))

    def _is_private_skill(self, folder: str) -> bool:
        if folder not in self._private_skills:
            skill = names.child(folder, "SKILL.md")
            self._private_skills[folder] = self._scan.tree.kind(skill) == "file" and bool(self._own_reason(skill))
        return self._private_skills[folder]

    def _is_memory(self, name: str) -> bool:
        return bool(_MEMORY.search(name) or (self._scan.is_library and _MEMORY_IN_LIBRARY.match(name)))


class PublicTree:
    """A tree in which a private file does not exist, nor a folder that holds nothing else.

    An `unused` file is in no listing either, but answers to its exact name: a convention may keep settings in it.
    """

    def __init__(self, tree: Tree, is_private: Callable[[str], bool], unused: Set[str]) -> None:
        self._tree = tree
        self._unused = unused
        self._is_private = is_private
        self._kinds: dict[str, EntryKind | None] = {"": "folder"}
        self.path, self.name_of, self.canonical = tree.path, tree.name_of, tree.canonical
        self.is_ignored, self.leaves_workspace = tree.is_ignored, tree.leaves_workspace

    def kind(self, name: str) -> EntryKind | None:
        if name not in self._kinds:
            kind = self._tree.kind(name)
            visible = self._holds_public_file(name) if kind == "folder" else kind and self._is_public(name)
            self._kinds[name] = kind if visible else None
        return self._kinds[name]

    def listing(self, folder: str) -> Mapping[str, EntryKind]:
        inside = {entry: names.child(folder, entry) for entry in self._tree.listing(folder)}
        return {entry: kind for entry, name in inside.items() if name not in self._unused and (kind := self.kind(name))}

    def read(self, name: str) -> bytes | None:
        return self._tree.read(name) if self.kind(name) else None

    def _is_public(self, name: str) -> bool:
        return not self._is_private(self._tree.canonical(name))

    def _holds_public_file(self, top: str) -> bool:
        pending, seen = [top], set()
        while pending:
            folder = pending.pop()
            place = os.path.realpath(self._tree.path(folder))
            if place in seen or names.basename(folder) in SKIPPED_FOLDERS or self._tree.is_ignored(folder):
                continue
            if names.scope_of(folder) == "project" and self._tree.leaves_workspace(folder):
                continue
            seen.add(place)
            for entry, kind in self._tree.listing(folder).items():
                name = names.child(folder, entry)
                if kind == "folder":
                    pending.append(name)
                elif name not in self._unused and self._is_public(name):
                    return True
        return False


def published(workspace: Workspace, privacy: Privacy, unused: Set[str] = frozenset()) -> Workspace:
    """`unused` are the attachments that no published page uses or bundles."""

    def is_private(name: str) -> bool:
        return name in workspace.private if name in workspace.files else privacy.reason(name) is not None

    files = {
        name: file for name, file in workspace.files.items() if name not in workspace.private and name not in unused
    }
    return replace(
        workspace,
        files=files,
        documents={name: document for name, document in workspace.documents.items() if name in files},
        tree=PublicTree(workspace.tree, is_private, unused),
        peek=lambda name: None,
        read_private=dict,
        problems=(),
        published=True,
        has_user=True,
        read_history=lambda: _public_history(workspace.history, files, privacy),
        read_tracking=dict,
    )


def _public_history(history: History, files: Mapping[str, object], privacy: Privacy) -> History:
    """A subject may speak of any file, so none is kept; nor are authors, or changes to files that no longer exist."""

    def public(commit: Commit) -> Commit:
        changes = tuple(change for change in commit.changes if change.file in files)
        return Commit("", commit.time, "", "", commit.scope, changes)

    def may_have_moved_out_of_sight(commit: Commit) -> bool:
        return any(status == "A" and file not in files for status, file in commit.changes)

    return History(
        commits=tuple(commit for commit in map(public, history.commits) if commit.changes),
        added={name: date for name, date in history.added.items() if name in files},
        changed={name: date for name, date in history.changed.items() if name in files},
        uncommitted=history.uncommitted.intersection(files),
        changed_by={name: date for name, date in history.changed_by.items() if name in files},
        deleted=tuple(
            Deletion(document, public(commit))
            for document, commit in history.deleted
            if not privacy.covers_deleted(document) and not may_have_moved_out_of_sight(commit)
        ),
    )
