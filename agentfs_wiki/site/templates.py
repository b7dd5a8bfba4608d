"""Our templates, which escape everything and which a site can override in its `custom_dir`."""

import os
from collections.abc import MutableMapping, Sequence
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from agentfs_wiki.model import names
from agentfs_wiki.parse.summary import plural, shorten
from agentfs_wiki.site.html.editor import editor_url

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries theme/ inside the package; a checkout has it beside the package.
THEME = _PACKAGE.parent / "theme" if not (_PACKAGE / "_theme").is_dir() else _PACKAGE / "_theme"
# A template is known by its file name alone, whichever of these it lies in.
_FOLDERS = ("pages", "panels", "parts", "macros", "frame/agentfs")


def with_code(text: str) -> Markup:
    """Plain text, with whatever is between backticks shown as code."""
    parts = text.split("`")
    if len(parts) % 2 == 0:
        return Markup.escape(text)
    return Markup().join(Markup("<code>{}</code>").format(part) if at % 2 else part for at, part in enumerate(parts))


def _folders(override_folders: Sequence[str]) -> list[Path]:
    return [*(Path(folder, "agentfs") for folder in override_folders), *(THEME / folder for folder in _FOLDERS)]


def template_files(override_folders: Sequence[str]) -> list[tuple[str, bytes]]:
    """The name and text of each, those that override first."""
    files = (
        (os.path.relpath(place, folder), Path(place, name))
        for folder in _folders(override_folders)
        for place, _, entries in sorted(os.walk(folder, followlinks=True))
        for name in sorted(entries)
    )
    return [(f"{place}/{file.name}", file.read_bytes()) for place, file in files if file.is_file()]


class _Environment(jinja2.Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja's own is a `ChainMap`, which is slow to copy, and it is copied for each part and each import."""
        return {**self.globals, **(d or {})}


def environment(override_folders: Sequence[str] = ()) -> jinja2.Environment:
    """Globals must be set before the first template is loaded."""
    templates = _Environment(
        loader=jinja2.FileSystemLoader(_folders(override_folders)),
        autoescape=True,
        auto_reload=False,
        optimized=False,  # Folding constants costs more than it saves.
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    templates.filters.update(plural=plural, shorten=shorten, basename=names.basename, parent=names.parent)
    templates.filters.update(editor_url=editor_url, with_code=with_code)
    return templates
