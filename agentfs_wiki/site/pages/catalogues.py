"""The catalogues of rules, commands and subagents, and the facts on the page of each."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from agentfs_wiki.conventions.copies import plain_name
from agentfs_wiki.conventions.role_memory import RoleMemoryClaim
from agentfs_wiki.harnesses.activation import Activation
from agentfs_wiki.model import Frontmatter, Kind
from agentfs_wiki.model.tokens import estimate_tokens
from agentfs_wiki.site.feature import Feature
from agentfs_wiki.site.pages.catalogue_entries import Entry, choices, entry, standing
from agentfs_wiki.site.pages.paging import paged
from agentfs_wiki.site.view import Panel, View

CATALOGUES = {
    Kind.RULE: View("rules/", "Rules", "rules.html", {}, "rules", nav=0, wide=True),
    Kind.COMMAND: View("commands/", "Commands", "commands.html", {}, "commands", nav=0, wide=True),
    Kind.SUBAGENT: View("subagents/", "Subagents", "subagents.html", {}, "agents", nav=10, wide=True),
}
_IN_FOLDER = re.compile(r"(?:^|/)(?:commands?|prompts|(?i:(?:global_)?workflows))/(.*)/")
# How a harness joins a command's subfolders to its name. The others leave them out.
_JOINERS = {"claude": ":", "gemini": ":", "opencode": "/"}
_TOOL_KEYS = ("tools", "allowed-tools")
_BARRED_KEYS = ("disallowedTools", "disallowed-tools")


class Facts(NamedTuple):
    name: str
    tokens: int
    activations: tuple[Activation, ...]
    """Of a rule: one for each way in which it applies."""
    arguments: str
    tools: tuple[str, ...]
    barred_tools: tuple[str, ...]
    model: str
    memory: str
    """Of a subagent: its `memory` key."""
    stores: tuple[str, ...]
    """The folders that hold its memory."""


class Row(NamedTuple):
    entry: Entry
    facts: Facts


class Catalogues(Feature):
    def pages(self) -> Iterator[View]:
        for kind, view in CATALOGUES.items():
            rows = [Row(entry(self.site, file), self._facts[file]) for file in self.site.holdings.listed(kind)]
            rows.sort(key=lambda row: (row.facts.name.casefold(), row.entry.file))
            data = {
                "choices": choices([row.entry for row in rows]),
                "modes": sorted({each.mode for row in rows for each in row.facts.activations}),
                "models": sorted({row.facts.model for row in rows if row.facts.model}),
                "has_tools": any(row.facts.tools or row.facts.barred_tools for row in rows),
                "has_memories": any(row.facts.memory or row.facts.stores for row in rows),
            }
            yield from paged(view._replace(data=data), rows) if rows else ()

    def panels(self) -> Iterator[tuple[str, Panel]]:
        for file, facts in self._facts.items():
            kind = self.wiki.kind(file)
            shown = {
                "argument-hint": facts.arguments and kind == Kind.COMMAND,
                "model": facts.model,
                "memory": facts.memory,
                **{key: _tools(self.workspace.documents[file].frontmatter, key) for key in _TOOL_KEYS + _BARRED_KEYS},
                **{each.key: each.globs for each in facts.activations},
            }
            data = {"kind": kind, "facts": facts, "standing": standing(self.site, file)}
            yield file, Panel("setup-facts.html", data, "above", tuple(key for key, value in shown.items() if value))

    @cached_property
    def _facts(self) -> dict[str, Facts]:
        remembering = self.wiki.conventions.claim(RoleMemoryClaim)
        stores = {role.definition: role.stores for role in remembering.roles} if remembering else {}
        found = {}
        for file, kind in self.wiki.conventions.kinds.items():
            if kind in CATALOGUES:
                document, copies = self.workspace.documents[file], self.site.holdings.copies.get(file, (file,))
                keys = document.frontmatter
                found[file] = Facts(
                    name=self._name(file, kind, keys),
                    tokens=estimate_tokens(len(document.source)),
                    activations=self._activations(copies) if kind == Kind.RULE else (),
                    arguments=keys.text("argument-hint") or " ".join(f"[{x}]" for x in keys.strings("argument-hint")),
                    tools=tuple(tool for key in _TOOL_KEYS for tool in _tools(keys, key)),
                    barred_tools=tuple(tool for key in _BARRED_KEYS for tool in _tools(keys, key)),
                    model=keys.text("model") or ", ".join(keys.strings("model")),
                    memory=keys.text("memory"),
                    stores=tuple(store.path for copy in copies for store in stores.get(copy, ())),
                )
        return found

    def _activations(self, copies: tuple[str, ...]) -> tuple[Activation, ...]:
        found = (each for copy in copies for each in self.site.holdings.sight.activations(copy))
        return tuple({(each.mode, each.globs, each.folder): each for each in found}.values())

    def _name(self, file: str, kind: str, keys: Frontmatter) -> str:
        if kind != Kind.COMMAND:
            return (keys.text("name") if kind == Kind.SUBAGENT else "") or plain_name(file)
        reader = next(iter(self.wiki.conventions.readers.get(file, ())), None)
        if reader is None:
            return "/" + plain_name(file)
        name = (keys.text("name") if reader.harness == "copilot" else "") or plain_name(reader.path)
        folders = _IN_FOLDER.search(reader.path if reader.folder == "~" else reader.path.removeprefix(reader.folder))
        if folders and (joiner := _JOINERS.get(reader.harness)):
            name = joiner.join((*folders[1].split("/"), name))
        prefix = reader.plugin or ("prompts" if reader.harness == "codex" else "")
        return f"/{prefix}:{name}" if prefix else f"/{name}"


def _tools(keys: Frontmatter, key: str) -> tuple[str, ...]:
    """Tools are a list, a mapping to true or false, or text with commas outside brackets: `Read, Bash(a, b)`."""
    value = keys.get(key)
    if isinstance(value, dict):
        return tuple(name if state == "true" else f"no {name}" for name, state in value.items())
    if value == []:
        return ("none",)
    if isinstance(value, str):
        return tuple(filter(None, map(str.strip, re.findall(r"(?:\([^()]*+\)|[^,])++", keys.text(key)))))
    return keys.strings(key)
