"""Places that the project declares: the parts of its plugins, and instructions that a harness's settings name."""

import posixpath
import re
import tomllib
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from agentfs_wiki.catalog.lookup import as_regex
from agentfs_wiki.catalog.samples import is_sample
from agentfs_wiki.model import Kind, Tree, names
from agentfs_wiki.model.wiki import Reader
from agentfs_wiki.system import jsonc

_MANIFESTS = {
    ".claude-plugin/plugin.json": "claude",
    ".codex-plugin/plugin.json": "codex",
    ".cursor-plugin/plugin.json": "cursor",
    ".github/plugin/plugin.json": "copilot",
    "gemini-extension.json": "gemini",
}
_MARKETPLACES = {
    ".claude-plugin/marketplace.json": "claude",
    ".agents/plugins/marketplace.json": "codex",
    ".cursor-plugin/marketplace.json": "cursor",
    ".github/plugin/marketplace.json": "copilot",
}
_OPENCODE = ("opencode.json", "opencode.jsonc")
_SETTINGS = (".gemini/settings.json", ".codex/config.toml", *_OPENCODE)
# A folder with one of these may be a plugin without a manifest.
_SIGNS = ("skills", "hooks/hooks.json")
_DECLARING = re.compile(
    rf"(?:^|/)(?:{'|'.join(map(re.escape, (*_MANIFESTS, *_MARKETPLACES, *_SETTINGS, *_SIGNS)))})(?:/|\Z)"
)

# By the part's default folder, which is also its key in a manifest.
_SKILLS = {"skills": (Kind.SKILL, "**/SKILL.md")}
_MARKDOWN = {"agents": (Kind.SUBAGENT, "**/*.md"), "commands": (Kind.COMMAND, "**/*.md")}
_PARTS = {
    "claude": _SKILLS | _MARKDOWN,
    "codex": _SKILLS,
    "copilot": _SKILLS | _MARKDOWN,
    "cursor": _SKILLS | _MARKDOWN | {"rules": (Kind.RULE, "**/*.mdc")},
    "gemini": _SKILLS | _MARKDOWN | {"commands": (Kind.COMMAND, "**/*.toml")},
}
_DESCRIBED = re.compile(rb"\A.{0,3}---\s*?\n(?:(?!---)[^\n]*\n){0,40}?description:", re.DOTALL)


class _Place(NamedTuple):
    harness: str
    kind: Kind
    pattern: re.Pattern[str]
    """For a path from the folder that declares it."""
    plugin: str = ""
    is_guessed: bool = False
    """Nothing says that this is a plugin, so only a file with a description counts."""


def declaring_folders(files: Iterable[str]) -> set[str]:
    """The only folders that can declare anything, told by the names of all files."""
    return {name[: match.start()] for name in files if (match := _DECLARING.search(name))}


class Declared:
    def __init__(self, folders: Iterable[str], tree: Tree, is_left_out: Callable[[str], bool] | None = None) -> None:
        """A manifest or a settings file for which `is_left_out` holds declares nothing."""
        self._tree, self._is_left_out = tree, is_left_out or (lambda name: False)
        self._places: dict[str, list[_Place]] = {}
        self.plugins: set[str] = set()
        """The folders that a manifest or a marketplace makes a plugin."""
        own = sorted(folder for folder in folders if not is_sample(names.parent(folder)))
        for folder in own:
            for manifest, harness in _MANIFESTS.items():
                if self._has(names.child(folder, manifest)):
                    self._add_plugin(folder, harness, self._settings(folder, manifest))
        for folder in own:
            self._add_marketplaces(folder)
            self._add_instructions(folder)
        for folder in own:
            is_free = (
                folder not in self.plugins and not names.basename(folder).startswith(".") and not is_sample(folder)
            )
            if is_free and any(tree.kind(names.child(folder, sign)) for sign in _SIGNS):
                for key, (kind, pattern) in _MARKDOWN.items():
                    place = _Place("claude", kind, as_regex(f"{key}/{pattern}"), names.basename(folder) or ".", True)
                    self._places.setdefault(folder, []).append(place)

    def readers(self, name: str) -> list[Reader]:
        found: dict[str, Reader] = {}
        for folder in names.ancestors(name) if self._places else ():
            for place in self._places.get(folder, ()):
                if place.pattern.fullmatch(name[len(folder) :].lstrip("/")) and (
                    not place.is_guessed or _DESCRIBED.match(self._tree.read(name) or b"")
                ):
                    found.setdefault(place.harness, Reader(place.harness, place.kind, name, folder, place.plugin))
        return list(found.values())

    def _add_plugin(self, folder: str, harness: str, manifest: dict[str, Any]) -> None:
        self.plugins.add(folder)
        name = next(iter(_strings(manifest.get("name"))), names.basename(folder) or ".")
        for key, (kind, pattern) in _PARTS[harness].items():
            paths = [posixpath.normpath(path) for path in _strings(manifest.get(key))]
            # A manifest's paths replace the default folder, except that of the skills.
            for path in (*paths, key) if kind is Kind.SKILL or not paths else paths:
                whole = path if names.is_markdown(path) else posixpath.normpath(f"{path}/{pattern}")
                self._places.setdefault(folder, []).append(_Place(harness, kind, as_regex(whole), name))
        for path in _strings(manifest.get("contextFileName")):
            self._places[folder].append(_Place(harness, Kind.INSTRUCTIONS, as_regex(path), name))

    def _add_marketplaces(self, folder: str) -> None:
        for file, harness in _MARKETPLACES.items():
            marketplace = self._settings(folder, file)
            entries = marketplace.get("plugins")
            starts = ["", *_strings(_value(marketplace, "metadata", "pluginRoot"))]
            for entry in entries if isinstance(entries, list) else ():
                # Any other source is a repository or a package.
                sources = _strings(_value(entry, "source")) or _strings(_value(entry, "source", "path"))
                for source in () if _value(entry, "source", "url") or _value(entry, "source", "repo") else sources:
                    paths = (posixpath.normpath(f"./{folder}/{start}/{source}") for start in starts)
                    for plugin in ("" if path == "." else path for path in paths if not path.startswith(("..", "~"))):
                        if self._tree.kind(plugin) == "folder":
                            self._add_listed(plugin, harness, entry)

    def _add_listed(self, folder: str, harness: str, entry: dict[str, Any]) -> None:
        """A marketplace's entry adds to the plugin's manifest, or stands in for it."""
        has_manifest = any(place.harness == harness and place.plugin for place in self._places.get(folder, ()))
        if not has_manifest or not entry.keys().isdisjoint(_PARTS[harness]):
            self._add_plugin(folder, harness, self._settings(folder, "plugin.json") | entry)

    def _add_instructions(self, folder: str) -> None:
        gemini, codex = self._settings(folder, ".gemini/settings.json"), self._settings(folder, ".codex/config.toml")
        anywhere = {
            "gemini": _value(gemini, "context", "fileName") or gemini.get("contextFileName"),
            "codex": codex.get("project_doc_fallback_filenames"),
        }
        patterns = [(harness, f"**/{name}") for harness, value in anywhere.items() for name in _strings(value)]
        for file in _OPENCODE:
            listed = _strings(self._settings(folder, file).get("instructions"))
            patterns += [("opencode", posixpath.normpath(path)) for path in listed]
        for harness, pattern in patterns:
            self._places.setdefault(folder, []).append(_Place(harness, Kind.INSTRUCTIONS, as_regex(pattern)))

    def _has(self, name: str) -> bool:
        return self._tree.kind(name) == "file" and not self._is_left_out(name)

    def _settings(self, folder: str, file: str) -> dict[str, Any]:
        """A file that is missing or does not parse counts as empty."""
        name = names.child(folder, file)
        if not self._has(name) or not (data := self._tree.read(name)):
            return {}
        text = data.decode("utf-8-sig", "replace")
        try:
            value = tomllib.loads(text) if file.endswith(".toml") else jsonc.loads(text)
        except (ValueError, RecursionError):
            return {}
        return value if isinstance(value, dict) else {}


def _value(data: object, *keys: str) -> object:
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    return data


def _strings(value: object) -> list[str]:
    """One text or a list of them. A path with many wildcards is left out, since matching it could take long."""
    items = value if isinstance(value, list) else [value]
    return [item for item in items if isinstance(item, str) and item and item.count("*") <= 5]
