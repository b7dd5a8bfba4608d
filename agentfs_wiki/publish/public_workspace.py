"""The workspace that is left when the private files are gone.

The published site is built from that workspace alone, so nothing later has to think about privacy.
"""

import os
from collections.abc import Callable, Collection, Mapping, Sequence, Set
from dataclasses import replace
from functools import cached_property

from agentfs_wiki.conventions import recognise
from agentfs_wiki.links.resolver import Resolver
from agentfs_wiki.model import Commit, History, Memo, Tree, Workspace, names
from agentfs_wiki.model.history import Deletion
from agentfs_wiki.model.workspace import EntryKind, Forge, GitQueries
from agentfs_wiki.parse.unnamed import without_names
from agentfs_wiki.publish.privacy import Privacy
from agentfs_wiki.source.skipping import SKIPPED_FOLDERS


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
        self.would_ignore, self.real_name = tree.would_ignore, tree.real_name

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
        """Whether a file is public under both its names: a symlink may be private though its target is not."""
        canonical = self._tree.canonical(name)
        is_alias = name != canonical and names.scope_of(name) == names.scope_of(canonical)
        return not self._is_private(canonical) and not (is_alias and self._is_private(name))

    def _holds_public_file(self, top: str) -> bool:
        pending, seen = [top], set()
        while pending:
            folder = pending.pop()
            real = self._tree.real_name(folder)
            place = os.path.realpath(self._tree.path(folder)) if real is None else real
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


class PublicGit:
    """What git knows of the public files alone."""

    def __init__(self, git: GitQueries, files: Mapping[str, object], privacy: Privacy, tree: Tree) -> None:
        self._git, self._files, self._privacy, self._tree = git, files, privacy, tree
        self.tracking: Mapping[str, bool] = {}

    @cached_property
    def history(self) -> History:
        return _public_history(self._git.history, self._files, self._privacy, self._tree)

    @property
    def forge(self) -> Forge | None:
        return self._git.forge

    def files_ending(self, ending: str) -> Sequence[str]:
        return [name for name in self._git.files_ending(ending) if not self._privacy.reason(name)]

    def line_dates(self, file: str, changed: str) -> Sequence[str]:
        return self._git.line_dates(file, changed) if file in self._files else ()

    def first_days(self, files: Collection[str]) -> Mapping[str, str]:
        return self._git.first_days([file for file in files if file in self._files])

    def past(self, scope: names.Scope) -> None:
        return None


def public_workspace(workspace: Workspace, privacy: Privacy) -> Workspace:
    """The workspace without its private files. Raises UsageError if it is not clear which those are."""
    public = _without_private(workspace, privacy)
    # Which attachments are used is known only once the private pages are gone.
    if len(public.files) > len(public.documents) and (unused := _unused_attachments(public)):
        public = _without_private(workspace, privacy, unused)
    privacy.doubts.raise_if_any(public.files)
    return _without_withheld_names(public)


def _without_private(workspace: Workspace, privacy: Privacy, unused: Set[str] = frozenset()) -> Workspace:
    """`unused` are the attachments that no published page uses or bundles."""

    def is_private(name: str) -> bool:
        return workspace.is_secret(name) if name in workspace.files else privacy.reason(name) is not None

    files = {
        name: file for name, file in workspace.files.items() if name not in workspace.private and name not in unused
    }
    documents = {name: privacy.marks.shown(document) for name, document in workspace.documents.items() if name in files}
    # Field by field, so that a new field cannot pass unfiltered.
    return Workspace(
        settings=workspace.settings,
        files=files,
        documents=documents,
        aliases={
            name: tuple(each for each in others if names.root_of(each) == names.root_of(name) and not is_private(each))
            for name, others in workspace.aliases.items()
            if name in files
        },
        named=frozenset(),
        tree=PublicTree(workspace.tree, is_private, unused),
        memo=workspace.memo(Memo),
        unscanned=None,
        private={},
        why_private=lambda name: None,
        problems=(),
        published=True,
        has_user=True,
        is_library=workspace.is_library,
        depth_in_repository=workspace.depth_in_repository,
        now=workspace.now,
        git=PublicGit(workspace.git, files, privacy, workspace.tree),
    )


def _unused_attachments(workspace: Workspace) -> set[str]:
    conventions = recognise(workspace)
    bundled = (file for claim in conventions.claims.values() for file in claim.bundled_files())
    unused = set(workspace.files).difference(workspace.documents, bundled)
    links = Resolver(workspace, conventions.link_roots)
    for file in workspace.documents if unused else ():
        unused.difference_update(found.target for _, found in links.links(file))
    return unused


def _without_withheld_names(workspace: Workspace) -> Workspace:
    links, documents = Resolver(workspace, frozenset()), dict(workspace.documents)
    for file, document in workspace.documents.items():
        wikilinks = (link for link in document.links if link.form == "wikilink")
        if dead := tuple(link for link in wikilinks if not links.resolve(file, link).exists):
            documents[file] = workspace.memo(without_names, document, dead)
    return replace(workspace, documents=documents)


def _public_history(history: History, files: Mapping[str, object], privacy: Privacy, tree: Tree) -> History:
    """The history of the public files. It has no authors, and no subjects, since a subject may speak of any file."""
    # A file behind a symlink is public only if it is so under both names.
    in_git = {*files, *map(tree.real_name, files)}

    def public(commit: Commit) -> Commit:
        changes = tuple(change for change in commit.changes if change.file in in_git)
        return Commit("", commit.time, "", "", commit.scope, changes, landed=commit.landed, is_merge=commit.is_merge)

    def may_have_moved_out_of_sight(commit: Commit) -> bool:
        return any(status == "A" and file not in files for status, file in commit.changes)

    return History(
        commits=tuple(commit for commit in map(public, history.commits) if commit.changes),
        added={name: date for name, date in history.added.items() if name in files},
        changed={name: date for name, date in history.changed.items() if name in files},
        uncommitted=history.uncommitted.intersection(files),
        edits={name: edit for name, edit in history.edits.items() if name in files},
        changed_by={name: date for name, date in history.changed_by.items() if name in files},
        deleted=tuple(
            Deletion(without_names(shown := privacy.marks.shown(document), shown.links), public(commit))
            for document, commit in history.deleted
            if not privacy.covers_deleted(document) and not may_have_moved_out_of_sight(commit)
        ),
    )
