"""Reads our block from mkdocs.yml without MkDocs, and without running the Python that such a file may name."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from agentfs_wiki.model.errors import UsageError
from agentfs_wiki.model.settings import Settings
from agentfs_wiki.scan.git import repository_top
from agentfs_wiki.settings import default_root, make_settings, with_drafts

PLUGIN_NAME = "agentfs-wiki"
FILE_NAMES = ("mkdocs.yml", "mkdocs.yaml", "properdocs.yml", "properdocs.yaml")


class Configuration(NamedTuple):
    settings: Settings
    file: Path | None
    """The mkdocs.yml that has our block, if there is one."""
    overrides: Mapping[str, Any]
    """What the command line said."""


def configure(root: Path | None, flags: Mapping[str, Any]) -> Configuration:
    """Settings from the nearest mkdocs.yml that lists the plugin, with `root` and `flags` winning over it."""
    here = Path.cwd().resolve()
    top = (here / root).resolve() if root else default_root(here)
    folders = [top] if root else [folder for folder in (here, *here.parents) if folder.is_relative_to(top)]
    overrides = {**flags, "root": top} if root else flags
    for file in chain(_files_in(folders), _files_that_name(top)):
        config = _read(file, ())
        if (block := _our_block(config, file)) is not None:
            try:
                settings = make_settings({**block, **overrides}, file.parent, str(config.get("repo_url") or ""))
            except UsageError as error:
                raise UsageError(f"{file}: {error}") from error
            docs, drafts = file.parent / str(config.get("docs_dir") or "docs"), str(config.get("draft_docs") or "")
            return Configuration(with_drafts(settings, docs, drafts.splitlines()), file, overrides)
    return Configuration(make_settings(overrides, top), None, {**overrides, "root": top})


def _files_in(folders: Iterable[Path]) -> Iterator[Path]:
    return (folder / name for folder in folders for name in FILE_NAMES if os.path.isfile(f"{folder}/{name}"))


def _files_that_name(root: Path) -> Iterator[Path]:
    """Such as docs/mkdocs.yml with `root: ..`, whose `private` list must hold wherever the command is run."""
    try:
        below = sorted(Path(entry.path) for entry in os.scandir(root) if entry.is_dir(follow_symlinks=False))
    except OSError:
        return
    top = repository_top(str(root)) or root
    for file in _files_in((*below, *(folder for folder in root.parents if folder.is_relative_to(top)))):
        if os.access(file, os.R_OK) and PLUGIN_NAME.encode() in file.read_bytes():
            named = (_our_block(_read(file, ()), file) or {}).get("root")
            if isinstance(named, str) and "\0" not in named and Path(os.path.realpath(file.parent / named)) == root:
                yield file


def site_name(root: Path) -> str:
    """The home folder's name is the user's, and Material writes the site's name into HTML as it is."""
    name = "" if root == Path.home().resolve() else re.sub(r"[^\w .+-]", "", root.name).lstrip(".")
    return f"{name} wiki" if name else "Agent wiki"


class _Loader(yaml.SafeLoader):
    """Knows MkDocs' `!ENV`, and reads any other tag as null."""


def _environment_value(loader: yaml.SafeLoader, node: yaml.Node) -> object:
    names = loader.construct_sequence(node) if isinstance(node, yaml.SequenceNode) else [node.value]
    default = names.pop() if len(names) > 1 else None
    value = next((os.environ[str(name)] for name in names if str(name) in os.environ), None)
    if value is None:
        return default
    tag = loader.resolve(yaml.ScalarNode, value, (True, False))  # type: ignore[no-untyped-call]
    return loader.construct_object(yaml.ScalarNode(tag, value))


_Loader.add_constructor("!ENV", _environment_value)
_Loader.add_multi_constructor("", lambda loader, tag, node: None)


def _read(file: Path, inheritors: tuple[Path, ...]) -> dict[str, Any]:
    try:
        config = yaml.load(file.read_bytes(), _Loader)
    except (OSError, ValueError, RecursionError, yaml.YAMLError) as error:
        raise UsageError(f"{file} cannot be read, and may hold settings that matter. Mend it:\n{error}") from error
    if not isinstance(config, dict):
        return {}
    if "INHERIT" in config and file not in inheritors:
        return _merged(_read((file.parent / str(config["INHERIT"])).resolve(), (*inheritors, file)), config)
    return config


def _merged(base: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    both = [key for key in over if isinstance(over[key], dict) and isinstance(base.get(key), dict)]
    return {**base, **over, **{key: _merged(base[key], over[key]) for key in both}}


def _our_block(config: Mapping[str, Any], file: Path) -> Mapping[str, Any] | None:
    plugins = config.get("plugins")
    for entry in plugins if isinstance(plugins, list) else [plugins]:
        if entry == PLUGIN_NAME:
            return {}
        for name in entry if isinstance(entry, dict) else [entry]:
            if name != PLUGIN_NAME and re.sub(r"[\W_]", "", str(name).lower()) == "agentfswiki":
                raise UsageError(f"{file}: unknown plugin '{name}'. Did you mean '{PLUGIN_NAME}'?")
        if isinstance(entry, dict) and PLUGIN_NAME in entry:
            block = entry[PLUGIN_NAME] or {}
            if entry is not plugins and len(entry) > 1:
                raise UsageError(f"{file}: indent the settings further than the name '{PLUGIN_NAME}' above them.")
            if not isinstance(block, dict):
                raise UsageError(f"{file}: the settings under '{PLUGIN_NAME}' must be `name: value` lines.")
            return block
    return None
