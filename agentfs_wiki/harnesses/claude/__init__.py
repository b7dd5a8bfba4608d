"""Claude Code: the CLAUDE.md family of every folder above, with its rules and imports; else AGENTS.md."""

import os
import posixpath
from functools import cached_property

from agentfs_wiki.catalog.owner import Owner
from agentfs_wiki.harnesses.activation import Activation
from agentfs_wiki.harnesses.chain import Chain, Section, dropped
from agentfs_wiki.harnesses.claude.memory import auto_memory
from agentfs_wiki.harnesses.claude.options import Options, read_options
from agentfs_wiki.harnesses.claude.text import block_comments
from agentfs_wiki.harnesses.files import Files, FileText
from agentfs_wiki.harnesses.globs import matches
from agentfs_wiki.harnesses.harness import Harness
from agentfs_wiki.harnesses.listing import ListingBudget, whole_or_nothing
from agentfs_wiki.harnesses.loader import OWN, Loader
from agentfs_wiki.model import Kind, names

_NOTES = (
    "Claude Code adds up the CLAUDE.md files of the working folder and all above it, with their rules and @imports. "
    "It has no total budget; a file over 4 MiB is skipped.",
    "From version 2.1.277 it reads AGENTS.md, but only where no CLAUDE.md lies in the working folder or above it.",
    "A file below the working folder is added later, when a file beside it is read. So is a rule with `paths`.",
    "Skills and commands are listed within 1% of the model's window, and 1,536 characters each. Installed plugins and "
    "its built-in skills take room too, and are not counted.",
)
MANAGED_POLICY = (
    "/etc/claude-code/CLAUDE.md",
    "/Library/Application Support/ClaudeCode/CLAUDE.md",
    r"C:\Program Files\ClaudeCode\CLAUDE.md",
)
_SHARED = ("CLAUDE.md", ".claude/CLAUDE.md")
_LOCAL = "CLAUDE.local.md"
_AGENTS = ("AGENTS.md", ".claude/AGENTS.md")
_WARNS_ABOVE_CHARACTERS = 40_000


class ClaudeCode(Harness):
    notes = _NOTES
    reads_below = True

    @cached_property
    def _options(self) -> Options:
        return read_options(self.files, self.home)

    def listing_budget(self) -> ListingBudget:
        note = "It drops the descriptions of the skills that you use least, so yours may be others than these."
        return ListingBudget(self._options.listing_characters, 1_536, whole_or_nothing, note)

    def chains(self, folder: str) -> list[Chain]:
        files, options, mode = self.files, self._options, self._options.mode
        loader = _Loader(self.owner, files, folder, options)
        path = [(place, files.instructions(place)) for place in reversed(files.upwards(folder))]
        for policy in filter(os.path.isabs, MANAGED_POLICY):
            if text := files.read(policy):
                loader.add(text._replace(name=policy), "Your organisation's policy.")
        if own := files.read(f"{self.home}/CLAUDE.md") if self.home else None:
            loader.add_startup_file(own, OWN)
        loader.add_rules("~")

        family = (present.get(entry) for _, present in path for entry in (*_SHARED, _LOCAL))
        blocker = next((text for text in family if text and not (own and text.name == own.name)), None)
        reads_agents = mode == "claude-md-and-agents-md" or (mode == "claude-md-or-agents-md" and not blocker)
        for place, present in path:
            for entry in (*_SHARED, *(_AGENTS if reads_agents else ())):
                loader.add_startup_file(present.get(entry), "In the working folder or above it.")
            loader.add_rules(place)
            loader.add_startup_file(present.get(_LOCAL), "In the working folder or above it.")
        if (
            self.home
            and options.has_memory
            and (memory := auto_memory(files, folder, self.home, options.memory_folder))
        ):
            loader.sections[memory.file] = memory
        for place, present in path:
            for entry, text in present.items():
                if entry not in _AGENTS:
                    loader.ignore(text, "Claude Code does not read files of this name.")
                elif blocker and mode == "claude-md-or-agents-md":
                    own_file = next((each for each in _SHARED if each in present), "CLAUDE.md")
                    line = "@" + posixpath.relpath(f"/{entry}", f"/{names.parent(own_file)}")
                    remedy = "" if os.path.isabs(place) else f"Put the line `{line}` in {names.child(place, own_file)}."
                    reason = f"{blocker.name} exists, so AGENTS.md loads only if it is imported."
                    loader.ignore(text, reason, remedy)
                else:
                    loader.ignore(text, f"Your `instructionFiles` option is `{mode}`.")
        return [loader.chain()]


class _Loader(Loader):
    def __init__(self, owner: Owner, files: Files, folder: str, options: Options) -> None:
        super().__init__(owner, files, folder)
        self._options, self._memo = options, files.workspace.memo

    def add_startup_file(self, text: FileText | None, reason: str) -> None:
        if text and self._admit(text):
            self.add(text, reason)

    def add_rule(self, text: FileText, activation: Activation) -> None:
        if self._admit(text):
            super().add_rule(text, activation)

    def section(self, text: FileText, reason: str, kind: Kind, caveat: str) -> Section:
        size, largest = len(text.data), self._options.largest_file
        if size > largest:
            return dropped(text, f"It is over the limit of {largest:,} bytes for one file.")
        has_comments = b"<!--" in text.data
        comments = self._memo(block_comments, text.data, self.files.document(text)) if has_comments else []
        if removed := sum(end - start for start, end in comments):
            reason += f" Its comments, {removed:,} bytes, are removed."
        if size > _WARNS_ABOVE_CHARACTERS and len(text.decoded) > _WARNS_ABOVE_CHARACTERS:
            caveat += f" Users report a warning for a file over {_WARNS_ABOVE_CHARACTERS:,} characters."
        section = super().section(text, reason, kind, caveat.strip())
        return section._replace(loaded_bytes=section.loaded_bytes - removed, cost=section.cost - removed)

    def caveat(self, imported: FileText, importer: FileText) -> str:
        is_inside = not imported.name.startswith(("~/", "../")) and names.is_under(imported.name, self.folder)
        if is_inside or importer.name.startswith(("~/", "/")):
            return ""
        return "It lies outside the working folder, so it loads only if you approve that when asked."

    def _admit(self, text: FileText) -> bool:
        """Whether the settings let a file load. If not, it is listed as ignored."""
        paths = (path.replace(os.sep, "/").lstrip("/") for path in (text.real, self.files.path(text.name)))
        if self._options.mode == "managed-only":
            self.ignore(text, "Your `instructionFiles` option is `managed-only`.")
        elif any(matches(self._options.excludes, path) for path in paths):
            self.ignore(text, "It matches `claudeMdExcludes`.")
        else:
            return True
        return False


HARNESS = ClaudeCode
