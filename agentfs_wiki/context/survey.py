"""Every chain that differs from its parent folder's, kept between rebuilds while nothing that it read changes."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from agentfs_wiki.context import agentfs_stack, claude, codex, hermes
from agentfs_wiki.context.chain import Chain
from agentfs_wiki.context.files import INSTRUCTION_NAMES, Files
from agentfs_wiki.model import names
from agentfs_wiki.model.workspace import Workspace

HARNESSES: dict[str, Callable[[Files, str], Chain]] = {
    "claude": claude.chain,
    "codex": codex.chain,
    "hermes": hermes.chain,
}
NOTES = {"agentfs": agentfs_stack.NOTES, "claude": claude.NOTES, "codex": codex.NOTES, "hermes": hermes.NOTES}
_MARKS = {
    "claude": (".claude", "CLAUDE.md", "CLAUDE.local.md"),
    "codex": (".codex",),
    "hermes": (".hermes", ".hermes.md", "HERMES.md"),
}
_ENDINGS = (*(name for name in INSTRUCTION_NAMES if name.endswith(".md")), ".mdc")


class Folder(NamedTuple):
    name: str
    files: tuple[str, ...]
    """Its own instruction files."""
    chains: tuple[Chain, ...]


_last: dict[object, tuple[object, dict[Any, Any], tuple[Folder, ...]]] = {}


def survey(workspace: Workspace, harnesses: Iterable[str] = HARNESSES, *, with_home: bool = True) -> tuple[Folder, ...]:
    """The root, then each folder that has instructions of its own."""
    harnesses, folders = tuple(harnesses), instruction_folders(workspace)
    key, question = (harnesses, with_home, workspace.published), (workspace.settings, folders)
    files = Files(workspace, with_home=with_home)
    if key in _last and _last[key][0] == question and files.would_answer(_last[key][1]):
        return _last[key][2]
    result = tuple(
        Folder(folder, own, tuple(HARNESSES[harness](files, folder) for harness in harnesses))
        for folder in folders
        if (own := tuple(text.name for text in files.instructions(folder).values())) or not folder
    )
    _last[key] = (question, files.answers, result)
    return result


def instruction_folders(workspace: Workspace) -> list[str]:
    found = {""}
    for file in workspace.documents:
        if (file.endswith(_ENDINGS) or "/rules/" in file) and names.is_instructions(file) and file[0] != "~":
            folder = f"/{names.parent(file)}/"
            found.add(folder.partition("/.claude/")[0].partition("/.cursor/rules/")[0].strip("/"))
    return sorted(found, key=lambda folder: folder.split("/"))


def harnesses_in_use(workspace: Workspace) -> list[str]:
    """Those that have left a file of their own in the project, or have a budget in the settings."""
    files, budgets = Files(workspace), workspace.settings.budgets
    used = [
        harness
        for harness, marks in _MARKS.items()
        if any(map(files.has, marks)) or any(budget.startswith(harness) for budget in budgets)
    ]
    # Hermes reads overrides too, but they are Codex's invention.
    if not {"codex", "hermes"}.intersection(used) and any(
        file.endswith("AGENTS.override.md") and file[0] != "~" for file in workspace.documents
    ):
        used.append("codex")
    return used


def elsewhere(folders: Iterable[Folder], here: str) -> Iterable[tuple[str, str]]:
    """The instruction files that are not on the path to a folder, each with the reason."""
    path = {here, *names.ancestors(here)}
    for folder in folders:
        if folder.name not in path:
            reason = "Below the working folder." if names.is_under(folder.name, here) else "Not on the path."
            yield from ((file, reason) for file in folder.files)
