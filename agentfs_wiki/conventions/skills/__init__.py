"""Agent skills: folders with a SKILL.md. Others reach them as `wiki.conventions.claim(Skills).inventory`."""

from collections.abc import Iterator

from agentfs_wiki.conventions.common import kind_by_name
from agentfs_wiki.conventions.skills.discovery import Inventory
from agentfs_wiki.model import names
from agentfs_wiki.model.diagnostic import Rule
from agentfs_wiki.model.wiki import Claim
from agentfs_wiki.model.workspace import Workspace

NAME = "skills"
RULES: tuple[Rule, ...] = ()


class Skills(Claim):
    def __init__(self, inventory: Inventory) -> None:
        self.inventory = inventory

    def kinds(self) -> Iterator[tuple[str, str]]:
        for skill, files in self.inventory.bundled.items():
            yield skill, "skill"
            yield from (
                (file, "reference") for file in filter(names.is_markdown, files) if kind_by_name(file) == "page"
            )

    def bundled_files(self) -> Iterator[str]:
        return (file for files in self.inventory.bundled.values() for file in files if not names.is_markdown(file))


def recognise(workspace: Workspace, forced: bool) -> Skills | None:
    inventory = Inventory(workspace)
    return Skills(inventory) if inventory.skills else None
