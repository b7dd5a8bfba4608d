"""Codex: one file a folder from the project's root down, against one shrinking allowance of bytes."""

from functools import cached_property

from agentfs_wiki.catalog import owner_named
from agentfs_wiki.catalog.owner import Owner
from agentfs_wiki.harnesses.chain import Chain, Section, above_the_top, dropped, ignored, in_order, loaded, truncated
from agentfs_wiki.harnesses.configuration import read_toml, strings
from agentfs_wiki.harnesses.files import Files, FileText
from agentfs_wiki.harnesses.harness import Harness
from agentfs_wiki.harnesses.listing import ListingBudget, evenly
from agentfs_wiki.model import names

_NOTES = (
    "Codex reads one file in each folder from the git root down, and stops when its allowance is spent, so the most "
    "specific file is lost first. The agent is not told of the cut.",
    "Files below the working folder never load, and @imports are not followed. Each .codex/config.toml on the way "
    "down counts, the nearest last, if you have marked the project as trusted.",
    "Skills are listed within 2% of the model's window, or 8,000 characters if that is unknown, and 1,024 each.",
)
_OVERRIDE = "AGENTS.override.md"
_NAMES = (_OVERRIDE, "AGENTS.md")
_DEFAULT_ALLOWANCE = 32_768


class Codex(Harness):
    notes = _NOTES
    is_default = True

    def __init__(self, owner: Owner, files: Files) -> None:
        super().__init__(owner, files)
        self._personal = read_toml(files.read(f"{self.home}/config.toml")) if self.home else {}
        self._root_markers = strings(self._personal.get("project_root_markers", [".git"]))

    def listing_budget(self) -> ListingBudget:
        note = "It shortens the longest descriptions until all fit. A model with a large window has more room."
        return ListingBudget(self.files.budgets.get("codex_listing_characters", 8_000), 1_024, evenly, note)

    def is_used(self) -> bool:
        """An override file is a sign of Codex too, unless the project uses Hermes, which also reads it."""
        return super().is_used() or (self._has_override and not self.files.show_use_of(owner_named("hermes")))

    @cached_property
    def _has_override(self) -> bool:
        documents = self.files.workspace.documents
        return any(file.endswith(_OVERRIDE) and names.scope_of(file) == "project" for file in documents)

    def chains(self, folder: str) -> list[Chain]:
        files = self.files
        places = files.from_top(folder, self._is_root)
        given = dict(self._personal)
        for place in places:
            given |= read_toml(files.read(names.child(place, ".codex/config.toml")))
        configured = given.get("project_doc_max_bytes")
        if type(configured) is not int or configured < 0:
            configured = _DEFAULT_ALLOWANCE
        allowance = left = files.budgets.get("codex_bytes", configured)
        other_names = [name for name in strings(given.get("project_doc_fallback_filenames")) if "/" not in name]
        sections = _from_home(files, self.home) if self.home else []
        for place in places:
            present = files.instructions(place)
            fallbacks = [files.read(names.child(place, entry)) for entry in other_names]
            candidates = list(dict.fromkeys(filter(None, (*map(present.get, _NAMES), *fallbacks))))
            if candidates:
                sections.append(_within(candidates[0], left, allowance))
                left -= sections[-1].cost
                sections += (_hidden(text, candidates[0]) for text in candidates[1:])
            others = (text for text in present.values() if text not in candidates)
            sections += (ignored(text, "Codex does not read files of this name.") for text in others)
        sections += above_the_top(files, places[0], is_root=self._is_root(places[0]))
        return [Chain(self.owner.name, folder, in_order(sections), "bytes", allowance)]

    def _is_root(self, folder: str) -> bool:
        return any(
            self.files.is_git_root(folder) if marker == ".git" else self.files.has(names.child(folder, marker))
            for marker in self._root_markers
        )


def _from_home(files: Files, home: str) -> list[Section]:
    found = [text for entry in _NAMES if (text := files.read(f"{home}/{entry}"))]
    chosen = next((text for text in found if not text.is_blank), None)
    return [
        loaded(text, "Your own instructions, for every project. They do not count against the allowance.")
        if text is chosen
        else ignored(text, "It is blank." if text.is_blank else "Your AGENTS.override.md replaces it.")
        for text in found
    ]


def _within(text: FileText, left: int, allowance: int) -> Section:
    size = len(text.data)
    if text.is_blank:
        return ignored(text, "It is blank.")
    if not allowance:
        return ignored(text, "An allowance of 0 turns the project's files off.")
    if size <= left:
        return loaded(text, "On the path from the root to the working folder.", size)
    if not left:
        return dropped(text, f"Earlier files have spent the allowance of {allowance:,} bytes.")
    return truncated(text, [(left, size)], f"The allowance of {allowance:,} bytes ends at its byte {left:,}.", left)


def _hidden(text: FileText, chosen: FileText) -> Section:
    if chosen.is_blank and not text.is_blank:
        reason = f"{chosen.name} is blank, yet hides it. That is what Codex's code does; its guide says otherwise."
        return ignored(text, reason, f"Delete {chosen.name}.")
    return ignored(text, f"{chosen.name} replaces it.")


HARNESS = Codex
