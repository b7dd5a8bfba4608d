"""What Obsidian, Quartz, Jekyll and Hugo keep from readers, where a folder above a file shows that one is in use."""

import os
from collections.abc import Iterable
from datetime import datetime
from functools import cache

from agentfs_wiki.model import Document, Memo
from agentfs_wiki.parse.comments import without_comments
from agentfs_wiki.publish.marks.hugo import Hugo
from agentfs_wiki.publish.marks.jekyll import Jekyll
from agentfs_wiki.publish.marks.obsidian import Obsidian
from agentfs_wiki.publish.marks.quartz import Quartz
from agentfs_wiki.publish.marks.tool import Tool, UnreadableSettings, mapping
from agentfs_wiki.source.tree import DiskTree

TOOLS: tuple[type[Tool], ...] = (Obsidian, Quartz, Jekyll, Hugo)
_FIRST_STEPS = {kind: {path.partition("/")[0] for path in kind.SIGNS} for kind in TOOLS}


class Marks:
    def __init__(self, tree: DiskTree, memo: Memo, now: datetime) -> None:
        self._tree, self._memo, self._now = tree, memo, now
        self._tools: dict[str, list[Tool]] = {}
        self._governing = cache(self._tools_above)

    def reason(self, name: str, document: Document | None) -> str | None:
        """Why a tool leaves a file out. An attachment has no document."""
        for tool, path in self._governing(name):
            keys = mapping(document and document.frontmatter.values)
            try:
                if cause := tool.leaves_out(path, keys, is_page=document is not None):
                    return f"left out by {type(tool).__name__}: {cause}"
            except UnreadableSettings as error:
                return f"may be left out by {type(tool).__name__}: fix {error}, which cannot be read"
        return None

    def shown(self, document: Document) -> Document:
        """The page without its tools' comments."""
        syntaxes = (tool.comments(path, document) for tool, path in self._governing(document.file))
        for syntax in dict.fromkeys(syntaxes):
            # The memo gives the same object each time, by which `serve` knows an unchanged document.
            document = self._memo(without_comments, document, syntax)
        return document

    def _tools_above(self, name: str) -> list[tuple[Tool, str]]:
        """Each tool above a file or its symlink's target, with the file's path from that tool's folder."""
        return [
            (tool, path[len(tool.folder) :].lstrip(os.sep).replace(os.sep, "/"))
            for path in dict.fromkeys((self._tree.path(name), self._tree.real_path(name)))
            for tool in self._at_or_above(os.path.dirname(path))
        ]

    def _at_or_above(self, folder: str) -> list[Tool]:
        unknown: list[str] = []
        step = folder
        while step not in self._tools and step not in unknown[-1:]:
            unknown.append(step)
            step = os.path.dirname(step)
        for step in reversed(unknown):
            here = [tool for kind in _possible_in(step) if (tool := kind(step, self._now)).is_in_use()]
            self._tools[step] = here + self._tools.get(os.path.dirname(step), [])
        return self._tools[folder]


def _possible_in(folder: str) -> Iterable[type[Tool]]:
    """One listing spares asking the disk for each name that each tool's settings may have."""
    try:
        entries = set(map(str.casefold, os.listdir(folder)))
    except (OSError, ValueError):
        return TOOLS
    return (kind for kind in TOOLS if not entries.isdisjoint(_FIRST_STEPS[kind]))
