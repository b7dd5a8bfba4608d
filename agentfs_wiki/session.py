"""The session, which runs the stages in order.

`Session.load` scans, parses and selects. The `Snapshot` that it returns recognises, links and checks on first use.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cached_property

from agentfs_wiki import checks
from agentfs_wiki.catalog import BUDGETS
from agentfs_wiki.config.settings import require_known
from agentfs_wiki.conventions import CONVENTIONS, recognise
from agentfs_wiki.conventions.decisions import read_decisions
from agentfs_wiki.links.reach import follow_references
from agentfs_wiki.links.resolver import Resolver
from agentfs_wiki.model import Diagnostic, Memo, Settings, UsageError, Wiki, Workspace, names
from agentfs_wiki.parse.cache import DocumentReader, ParseCache
from agentfs_wiki.parse.document import parse_document
from agentfs_wiki.publish.gate import Verdict
from agentfs_wiki.publish.marks import Marks
from agentfs_wiki.publish.privacy import Privacy, PrivateFiles
from agentfs_wiki.publish.public_workspace import public_workspace
from agentfs_wiki.publish.publication import Publication
from agentfs_wiki.report.coverage import coverage, nothing_to_read
from agentfs_wiki.source.git_queries import DiskGit
from agentfs_wiki.source.scan import Scan


class Session:
    """Owns the settings, the caches and the clock. Two sessions share nothing in memory."""

    def __init__(self, settings: Settings, clock: Callable[[], datetime] = lambda: datetime.now(UTC)) -> None:
        _require_known_names(settings)
        self.settings = settings
        self._clock = clock
        self._cache = ParseCache(settings)
        self._memo = Memo()

    def load(self, *, allow_empty: bool = False) -> "Snapshot":
        """Reads the workspace as it is now. A later call parses only what has changed."""
        self._memo.forget_unused()

        # 1. Scan: find the files.
        found = Scan(self.settings)

        # 2. Parse each page, or take it from the cache. Then read what those pages import and name.
        self._cache.start_round()
        snapshot = self._snapshot(found)
        if follow_references(found, snapshot.workspace):
            snapshot = self._snapshot(found)
        if not allow_empty and all(map(names.is_in_harness_home, snapshot.workspace.documents)):
            raise UsageError(nothing_to_read(self.settings, found.left_out()))
        return snapshot

    def _snapshot(self, found: Scan) -> "Snapshot":
        settings, scanned = self.settings, found.files
        documents = self._cache.read_all(file for file in scanned.values() if found.is_page(file.name))
        files = {name: file for name, file in scanned.items() if name in documents or not found.is_page(name)}
        unscanned = DocumentReader(documents, found.tree, self._cache)

        # 3. Select: say which files are private. `Snapshot.public` leaves those out.
        now = self._clock()
        privacy = Privacy(settings, found, unscanned.document, Marks(found.tree, self._memo, now), self._memo)
        workspace = Workspace(
            settings=settings,
            files=files,
            documents=documents,
            private=PrivateFiles(files, privacy),
            aliases=found.aliases,
            named=frozenset(found.named),
            tree=found.tree,
            git=DiskGit(found.tree, files, settings, self._memo, parse_document),
            unscanned=unscanned,
            problems=tuple(each for each in found.problems if not names.is_in_harness_home(each.file)),
            published=False,
            has_user=found.tree.user is not None,
            is_library=found.is_library,
            depth_in_repository=found.tree.depth,
            now=now,
            memo=self._memo,
            why_private=privacy.reason,
        )
        return Snapshot(found, workspace, privacy, self._cache)


def analyse(workspace: Workspace) -> Wiki:
    """The stages that run once for each audience."""
    # 4. Recognise the conventions in use.
    conventions = recognise(workspace)
    # 5. Link: resolve links, and read decisions and their citations.
    links = Resolver(workspace, conventions.link_roots)
    return Wiki(workspace, conventions, links, read_decisions(workspace, conventions, links))


@dataclass(frozen=True)
class Snapshot:
    """One reading of the disk. The later stages run on first use, for either audience, over the same documents."""

    scan: Scan
    workspace: Workspace
    privacy: Privacy
    cache: ParseCache

    @cached_property
    def everything(self) -> Wiki:
        return analyse(self.workspace)

    @cached_property
    def checked(self) -> Wiki:
        """Everything but the harnesses' home folders, which neither have findings nor cause any."""
        workspace = self.workspace
        files = {name: file for name, file in workspace.files.items() if not names.is_in_harness_home(name)}
        if len(files) == len(workspace.files):
            return self.everything
        documents = {name: document for name, document in workspace.documents.items() if name in files}
        return analyse(replace(workspace, files=files, documents=documents))

    @cached_property
    def findings(self) -> list[Diagnostic]:
        # 6. Check.
        findings = checks.check(self.checked)
        self.cache.save()  # The per-file work that is worth keeping is done by now.
        return findings

    @cached_property
    def public(self) -> Wiki:
        return analyse(public_workspace(self.workspace, self.privacy))

    def findings_without_private_files(self) -> list[Diagnostic]:
        """What every rule finds if the private files are gone."""
        return checks.check(self.public, every_rule=True)

    def publication(self, *, include_private: bool) -> Publication:
        shown = self.everything if include_private else self.public
        return Publication(self.everything, shown, self.privacy)

    def verdict(self, *, include_private: bool) -> Verdict:
        return Verdict(self.publication(include_private=include_private), self.findings)

    def coverage(self) -> str:
        """What was read and what was left out, in a few lines."""
        in_homes = len(self.workspace.documents) - len(self.checked.workspace.documents)
        return coverage(self.checked, in_homes, self.scan.left_out())

    @cached_property
    def caveat(self) -> str | None:
        """The warning to show if it is not clear which files are private."""
        return self.privacy.doubts.warning(self.workspace.files)

    def cautious(self) -> "Snapshot":
        """The same reading, in which a file that may be private counts as private."""
        if not (unsure := {name: doubt for name in self.workspace.files if (doubt := self.privacy.doubts.about(name))}):
            return self
        private = {**unsure, **self.workspace.private}
        return replace(self, workspace=replace(self.workspace, private=private))


def _require_known_names(settings: Settings) -> None:
    for rule in settings.rules:
        require_known("rule", rule, checks.RULES)
    for name in settings.conventions:
        require_known("convention", name, [convention.NAME for convention in CONVENTIONS])
    for name in settings.budgets:
        require_known("budget", name, BUDGETS)
