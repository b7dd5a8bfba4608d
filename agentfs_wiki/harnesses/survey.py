"""All the harnesses of the catalog, and the folders in which they load something different."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from importlib import import_module

from agentfs_wiki.catalog.lookup import HARNESS_OWNERS, matches
from agentfs_wiki.catalog.samples import is_fixture
from agentfs_wiki.harnesses.files import Files
from agentfs_wiki.harnesses.harness import Harness
from agentfs_wiki.model import Kind, Wiki, names
from agentfs_wiki.model.wiki import Reader
from agentfs_wiki.source.globs import matcher
from agentfs_wiki.source.submodules import submodules

HARNESSES: dict[str, type[Harness]] = {
    name: import_module(f"agentfs_wiki.harnesses.{name}").HARNESS for name in HARNESS_OWNERS
}
# As JSON, `context` gives one harness, and these came first before the others were known.
_FIRST = ("agentfs", "claude", "codex", "hermes")
_SETTINGS = "/.codex/config.toml"


class Survey:
    def __init__(self, wiki: Wiki, *, with_home: bool = True) -> None:
        self.files = Files(wiki, with_home=with_home)
        self.harnesses = {name: HARNESSES[name](owner, self.files) for name, owner in HARNESS_OWNERS.items()}

    def available(self, folder: str = "") -> list[Harness]:
        """All that can be asked about, the most likely first. Profiles exist only in a project that uses them."""

        def rank(harness: Harness) -> tuple[bool, bool, bool, bool]:
            is_new, is_used = harness.owner.name not in _FIRST, harness.is_used()
            return not self._is_in_use(harness, folder), is_new, not is_used, not (is_used or harness.is_default)

        return sorted((each for each in self.harnesses.values() if each.is_used() or not each.has_profiles), key=rank)

    def _is_in_use(self, harness: Harness, folder: str) -> bool:
        """Codex needs no folder of its own: an AGENTS.md on the path is sign enough."""
        path = (folder, *names.ancestors(folder)) if harness.is_default else ()
        return harness.is_used() or any("AGENTS.md" in self.files.instructions(place) for place in path)

    def shown(self, folder: str = "") -> list[Harness]:
        """The harnesses in use. Failing that, any that loads something."""
        available = self.available(folder)
        in_use = [each for each in available if self._is_in_use(each, folder)]
        return in_use or [each for each in available if each.context(folder)[0].tokens] or available[:1]

    @cached_property
    def folders(self) -> dict[str, tuple[str, ...]]:
        """The root, then each folder with a set-up of its own, with its instructions and rules."""
        workspace, files = self.files.workspace, self.files
        found = {"", *self._folders_without_pages()}
        for file in workspace.documents:
            for name in (file, *workspace.aliases.get(file, ())):
                if names.scope_of(name) == "project" and not name.startswith("../"):
                    found.add(self._folder_of(name, files.wiki.conventions.readers.get(file, ())))
        roots = {above for folder in found for above in names.ancestors(folder) if files.is_git_root(above)}
        return {folder: self._own_files(folder) for folder in sorted(found | roots, key=lambda name: name.split("/"))}

    def _folders_without_pages(self) -> Iterator[str]:
        """Codex's settings change what loads, and a submodule cuts the chain."""
        workspace = self.files.workspace
        is_excluded = matcher(workspace.settings.exclude)
        configured = (name.removesuffix(_SETTINGS) for name in workspace.git.files_ending(_SETTINGS))
        checked_out = (each for each in submodules(workspace.tree) if self.files.has(each))
        for folder in (*configured, *filter(self.files.is_git_root, checked_out)):
            if not is_fixture(folder + "/") and not is_excluded(folder + "/"):
                yield folder

    def _folder_of(self, name: str, readers: Sequence[Reader]) -> str:
        """Whose set-up a file is. Settings may make any file the instructions of the folder that it lies in."""
        if places := self.files.workspace.memo(_folders_that_load, name):
            return min(places)
        own = (each for each in readers if each.path == name and each.harness in self.harnesses and not each.plugin)
        return names.parent(name) if any(each.kind == Kind.INSTRUCTIONS for each in own) else ""

    def _own_files(self, folder: str) -> tuple[str, ...]:
        rules = (text for owner in HARNESS_OWNERS.values() for text, _ in self.files.rules(owner, folder))
        return tuple(dict.fromkeys(text.name for text in (*self.files.instructions(folder).values(), *rules)))

    def elsewhere(self, here: str) -> Iterator[tuple[str, str]]:
        """The instruction files that are not on the path to a folder, each with the reason."""
        path = {here, *names.ancestors(here)}
        for folder, files in self.folders.items():
            if folder not in path:
                reason = "Below the working folder." if names.is_under(folder, here) else "Not on the path."
                yield from ((file, reason) for file in files)


def _folders_that_load(name: str) -> list[str]:
    return [folder for owner, place, folder in matches(name) if owner.has_module and place.loads]
