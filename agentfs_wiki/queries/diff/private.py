"""The files that a public comparison leaves out: those private at either revision, under either's settings."""

import os
import re
from dataclasses import replace

from agentfs_wiki.checks.stale_paths import STALE_PATH
from agentfs_wiki.model import Settings, names
from agentfs_wiki.publish.privacy import Privacy
from agentfs_wiki.session import Session, Snapshot
from agentfs_wiki.source.change import Change
from agentfs_wiki.source.globs import matcher

_SETTINGS = re.compile(r"(?:^|/)\.[^/]*$|\.(?:toml|lock)$|lock\.json$")


class PrivatePaths:
    """Raises `UsageError` if it is not clear what is private."""

    def __init__(self, change: Change, settings: Settings, old: Settings) -> None:
        self._change = change
        self._private: set[str] = set()
        self._attachments: set[str] = set()
        self._used: set[str] = set()
        self.has_comments = False
        """Whether a page has comments that its publishing tool keeps from readers."""
        # Only the real folder tells what the machine ignores, what a home folder is, and what lies above it.
        self._real = Session(replace(settings, user=settings.user if old.user else None, homes=False)).load(
            allow_empty=True
        )
        self._real.privacy.doubts.raise_if_any(["", *self._real.workspace.files])

    @property
    def paths(self) -> set[str]:
        """From the top of the repository. An attachment is among them unless a public page names it on some side."""
        return self._with_moves(self._private) | (self._attachments - self._with_moves(self._used))

    def _with_moves(self, paths: set[str]) -> set[str]:
        return paths.union(*(move for move in self._change.moves.items() if not paths.isdisjoint(move)))

    def add(self, loaded: Snapshot, *both: Settings) -> None:
        """Judges the files of one side that changed or that the checks may have seen."""
        tree, workspace, replica = loaded.scan.tree, loaded.workspace, self._change.replica
        top = str(replica.top)
        seen = {names.child(folder, entry) for folder, entries in list(tree.listings.items()) for entry in entries}
        seen.update(filter(None, (tree.name_of(os.path.join(top, path)) for path in self._change.changed)))
        files = [name for name in seen.union(workspace.files) if tree.kind(name) == "file"]
        judges = [
            (
                Privacy(settings, loaded.scan, workspace.peek, loaded.privacy.marks, workspace.memo),
                matcher(settings.exclude),
            )
            for settings in both[: 1 if both[0] == both[1] else 2]
        ]
        for privacy, _ in judges:
            privacy.doubts.raise_if_any(["", *workspace.files])
        for name in files:
            is_page = loaded.scan.is_page(name)
            if self._is_private_here(name, loaded) or any(
                privacy.reason(name) or (is_page and is_excluded(name)) for privacy, is_excluded in judges
            ):
                self._private.add(self._path(name, loaded))
        self.has_comments |= any(loaded.privacy.marks.shown(each) is not each for each in workspace.documents.values())
        self._note_attachments(loaded)

    def _is_private_here(self, name: str, loaded: Snapshot) -> bool:
        real = self._real
        if real.scan.tree.kind(name) == "file":
            return real.privacy.reason(name) is not None
        document = loaded.workspace.documents.get(name)
        return real.privacy.covers_deleted(document) if document else real.scan.tree.would_ignore(name)

    def _note_attachments(self, loaded: Snapshot) -> None:
        wiki, workspace = loaded.everything, loaded.workspace
        public = {file for file in workspace.documents if self._path(file, loaded) not in self._private}
        used = {file for claim in wiki.conventions.claims.values() for file in claim.bundled_files()}
        used.update(
            found.target for file in public for _, found in (*wiki.links.links(file), *wiki.links.mentions(file))
        )
        used.update(each.cause for each in loaded.findings if each.file in public and each.rule == STALE_PATH.name)
        self._used.update(self._path(name, loaded) for name in used if name and names.scope_of(name) == "project")
        # A convention may keep its settings in a file that no page uses.
        faulted = {each.file for each in loaded.findings if workspace.tree.kind(each.file) == "file"}
        files = faulted.union(workspace.files).difference(workspace.documents)
        others = (name for name in files if not names.is_markdown(name) and not _SETTINGS.search(name))
        self._attachments.update(self._path(name, loaded) for name in others)

    def _path(self, name: str, loaded: Snapshot) -> str:
        """Of a file outside the repository, the symlink that leads there is what a revision holds."""
        tree, top = loaded.scan.tree, self._change.replica.top
        for each in (name, *names.ancestors(name)):
            folder, entry = os.path.split(tree.path(each))
            path = os.path.relpath(os.path.join(os.path.realpath(folder), entry), top).replace(os.sep, "/")
            if not path.startswith("../"):
                return path
        return name
