"""The Open Knowledge Format, 0.1 and 0.2. Others reach the bundles as `wiki.conventions.claim(Knowledge).bundles`."""

from collections.abc import Iterator

from agentfs_wiki.conventions.okf.bundles import Bundle, find_bundles
from agentfs_wiki.model.diagnostic import Rule
from agentfs_wiki.model.wiki import Claim
from agentfs_wiki.model.workspace import Workspace

NAME = "okf"
RULES: tuple[Rule, ...] = ()


class Knowledge(Claim):
    def __init__(self, bundles: list[Bundle]) -> None:
        self.bundles = bundles

    def kinds(self) -> Iterator[tuple[str, str]]:
        return ((file, "concept") for bundle in self.bundles for file in bundle.concepts)

    def link_roots(self) -> Iterator[str]:
        return (bundle.folder for bundle in self.bundles)


def recognise(workspace: Workspace, forced: bool) -> Knowledge | None:
    bundles = find_bundles(workspace, forced)
    return Knowledge(bundles) if bundles else None
