"""AgentFS as a convention. It is not in `__init__`, so that other conventions can import `marks` alone."""

from collections.abc import Iterator
from dataclasses import dataclass

from agentfs_wiki.conventions.agentfs import marks, rules
from agentfs_wiki.conventions.agentfs.indexes import Indexes
from agentfs_wiki.conventions.agentfs.layout import check_layout
from agentfs_wiki.conventions.agentfs.order import check_order
from agentfs_wiki.conventions.agentfs.orphans import check_orphans
from agentfs_wiki.conventions.common import is_template
from agentfs_wiki.model.diagnostic import Diagnostic
from agentfs_wiki.model.wiki import Claim, Wiki
from agentfs_wiki.model.workspace import Workspace

NAME = marks.NAME
RULES = rules.RULES


@dataclass(frozen=True)
class AgentFSClaim(Claim):
    scopes: tuple[marks.ClaimedScope, ...]

    def check(self, wiki: Wiki) -> Iterator[Diagnostic]:
        workspace = wiki.workspace
        for scope in self.scopes:
            files = [file for file in workspace.files if scope.holds(file)]
            yield from check_layout(workspace, scope)
            for file in (*files, scope.entry_point or ""):
                document = workspace.documents.get(file)
                if document and (findings := check_order(document)) and not is_template(file):
                    yield from findings
            if not workspace.published:
                indexes = Indexes(wiki, scope)
                yield from indexes.check()
                yield from check_orphans(wiki, scope, files, indexes.unindexed)


def recognise(workspace: Workspace, forced: bool) -> AgentFSClaim | None:
    scopes = marks.claimed_scopes(workspace)
    return AgentFSClaim(scopes) if scopes else None
