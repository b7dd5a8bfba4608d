"""Which harness sees which file: the catalog's places, narrowed by each harness's chain, rules and precedence."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from agentfs_wiki.catalog import OWNERS
from agentfs_wiki.harnesses.activation import Activation, activations
from agentfs_wiki.harnesses.offers import Offer, Offers
from agentfs_wiki.harnesses.survey import Survey
from agentfs_wiki.model import Kind, names
from agentfs_wiki.model.wiki import Reader

# Harnesses without a module that read the second name only where the first is missing.
_FALLBACKS = {("opencode", "CLAUDE.md"): "AGENTS.md", ("roo", "AGENT.md"): "AGENTS.md"}
_UNSEEN = ("never", "skipped", "shadowed", "ignored", "dropped")


class Sighting(NamedTuple):
    """What one harness makes of a file that lies where it looks."""

    state: str
    """For instructions the state in its chain, and for a rule its mode. Otherwise `offered`, `skipped`, `shadowed`,
    or `plugin` for what loads once a plugin is installed."""
    reason: str = ""
    folder: str = ""
    """Where the agent has to work; empty for anywhere."""
    winner: str = ""
    """The file that shadows it."""

    @property
    def is_seen(self) -> bool:
        return self.state not in _UNSEEN


class Sight:
    """An instance serves one reading of the workspace."""

    def __init__(self, survey: Survey) -> None:
        self._wiki = wiki = survey.files.wiki
        self._survey = survey
        self._offers = Offers(self._survey.files)
        self._readers = wiki.conventions.readers

    @cached_property
    def by_file(self) -> dict[str, dict[str, Sighting]]:
        """For each file that any harness comes across, what each of those makes of it."""
        found: dict[str, dict[str, Sighting]] = {}
        starts = {(each.harness, _working_folder(each)) for readers in self._readers.values() for each in readers}
        # From the root down, so that a file has the highest folder in which it is seen.
        for harness, folder in sorted({(harness, "") for harness in self.titles} | starts):
            for file, sighting in (*self._in_chain(harness, folder), *self._on_offer(harness, folder)):
                known = found.setdefault(file, {}).setdefault(harness, sighting)
                if sighting.is_seen and not known.is_seen and known.folder == folder:
                    found[file][harness] = sighting
        for file, kind in self._wiki.conventions.kinds.items():
            for each in self.activations(file) if kind == Kind.RULE else ():
                in_chain = found.setdefault(file, {}).get(each.harness)
                # A chain knows better where it excludes a rule, or imports one.
                if not in_chain or in_chain.state == ("loaded" if each.mode == "always" else "ignored"):
                    found[file][each.harness] = Sighting(each.mode, each.reason, each.folder)
        for file, readers in self._readers.items():
            for reader in readers:
                found.setdefault(file, {}).setdefault(reader.harness, self._by_place(reader))
        return found

    @cached_property
    def titles(self) -> dict[str, str]:
        """The title of each harness, by its name."""
        owners = (owner for owner in OWNERS if owner.marks)
        return {owner.name: owner.title for owner in sorted(owners, key=lambda owner: owner.title)}

    @cached_property
    def used(self) -> list[str]:
        """The harnesses of which the project shows a sign. AGENTS.md and `.agents/` count as a sign of Codex."""
        survey = self._survey
        used = {name for name, harness in survey.harnesses.items() if harness.is_used() or harness.is_default}
        used.update(owner.name for owner in OWNERS if survey.files.show_use_of(owner))
        used.update(each.harness for readers in self._readers.values() for each in readers if each.plugin)
        if not any(seen["codex"].is_seen for seen in self.by_file.values() if "codex" in seen):
            used.discard("codex")
        return [name for name in self.titles if name in used]

    def activations(self, file: str) -> list[Activation]:
        """How a rule applies, under its own name and under each that a symlink gives it."""
        paths = dict.fromkeys((file, *(reader.path for reader in self._readers.get(file, ()))))
        return [each for path in paths for each in activations(self._wiki.workspace.documents[file], path)]

    def loaded_at_start(self) -> set[str]:
        """Every page in a chain at the root, with identities, memories and imports."""
        chains = (chain for harness in self._survey.available() for chain in harness.chains_in(""))
        return {section.page for chain in chains for section in chain.sections if section.page and section.loaded_bytes}

    def _in_chain(self, harness: str, folder: str) -> Iterator[tuple[str, Sighting]]:
        module = self._survey.harnesses.get(harness)
        for chain in module.chains_in(folder) if module else ():
            for section in chain.sections:
                is_own = any(
                    (reader.harness, _working_folder(reader)) == (harness, folder)
                    for reader in self._readers.get(section.page, ())
                )
                if self._wiki.kind(section.page) in (Kind.INSTRUCTIONS, Kind.RULE) and (is_own or section.loaded_bytes):
                    yield section.page, Sighting(section.state, section.reason, folder)

    def _on_offer(self, harness: str, folder: str) -> Iterator[tuple[str, Sighting]]:
        module = self._survey.harnesses.get(harness)
        for offer in (module.offers if module else self._offers).of(harness, folder):
            if offer.page and self._wiki.kind(offer.page) == offer.kind:
                yield offer.page, Sighting(_state_of(offer), offer.fault, folder, offer.winner)

    def _by_place(self, reader: Reader) -> Sighting:
        if reader.plugin:
            return Sighting("plugin", f"It loads where the plugin {reader.plugin} is installed.")
        folder = _working_folder(reader)
        first = _FALLBACKS.get((reader.harness, names.basename(reader.path)))
        if first and reader.folder != "~" and self._wiki.workspace.tree.kind(names.child(folder, first)):
            return Sighting("ignored", f"It is read only where there is no {first}.", folder)
        return Sighting("loaded" if reader.kind in (Kind.INSTRUCTIONS, Kind.RULE) else "offered", folder=folder)


def _working_folder(reader: Reader) -> str:
    return "" if reader.plugin or reader.folder == "~" else reader.folder


def _state_of(offer: Offer) -> str:
    return "skipped" if offer.fault else "shadowed" if offer.winner else "offered"
