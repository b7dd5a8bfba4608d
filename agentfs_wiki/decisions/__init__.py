"""Registers, record folders, relations and citations."""

from agentfs_wiki.model.decision import Decisions
from agentfs_wiki.model.resolution import LinkIndex
from agentfs_wiki.model.wiki import Conventions
from agentfs_wiki.model.workspace import Workspace


def read_decisions(workspace: Workspace, conventions: Conventions, links: LinkIndex) -> Decisions:
    return Decisions()
