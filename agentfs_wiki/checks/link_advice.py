"""The next step for a dead link: the spelling that would work, where one can be found."""

import posixpath
from collections.abc import Iterable
from functools import cached_property
from urllib.parse import unquote

from agentfs_wiki.checks.whereabouts import Whereabouts
from agentfs_wiki.model import names
from agentfs_wiki.model.document import Link
from agentfs_wiki.model.names import USER_ROOT
from agentfs_wiki.model.resolution import Resolution
from agentfs_wiki.model.wiki import Wiki

# Comparing names is slow, so a page with thousands of dead links gets plain advice for most.
_MOST_COMPARISONS = 300_000


class Adviser:
    def __init__(self, wiki: Wiki) -> None:
        self._wiki = wiki
        self._tree = wiki.workspace.tree
        self._comparisons_left = _MOST_COMPARISONS
        self._whereabouts = Whereabouts(wiki)

    def for_missing(self, file: str, link: Link, found: Resolution) -> str:
        path = unquote(link.target.partition("#")[0].partition("?")[0])
        if "\\" in path and self._resolves(file, path.replace("\\", "/")):
            return f"Use forward slashes: '{_as_link(path.replace(chr(92), '/'))}'."
        if not path.startswith(("/", "~")) and (target := self._resolves(file, "/" + path)):
            return (
                f"That path works from the root, but links start at their own file. Write '{spelling(file, target)}'."
            )
        if self._tree.kind(found.target + ".md"):
            return f"Add the extension: '{spelling(file, found.target + '.md')}'."
        nearest = self._nearest_path(found.target)
        if nearest and nearest.lower() == found.target.lower():
            return f"Letter case counts. Write '{spelling(file, nearest)}'."
        move = self._whereabouts.of(found.target)
        when = f"in commit {move.commit}" if move and move.commit else "in the staged changes"
        if move and move.to:
            fragment = "".join(link.target.partition("#")[1:])
            return f"Git says it moved to {move.to} {when}. Write '{spelling(file, move.to)}{fragment}'."
        namesakes = self._by_basename.get(names.basename(found.target), [])
        if found.target.endswith("/SKILL.md"):
            # A skill is known by its folder, so any other skill is no namesake.
            namesakes = [each for each in namesakes if each.split("/")[-2:] == found.target.split("/")[-2:]]
        if move:
            # Git takes a file that was moved and much rewritten for deleted.
            instead = f"link to '{spelling(file, namesakes[0])}'" if len(namesakes) == 1 else "remove the link"
            return f"Git says it was deleted {when}. Restore it, or {instead}."
        if likely := namesakes[0] if len(namesakes) == 1 else nearest:
            return f"Did you mean '{spelling(file, likely)}'?"
        return "Create the file, correct the path, or remove the link."

    def for_anchor(self, found: Resolution) -> str:
        workspace = self._wiki.workspace
        document = workspace.documents.get(found.target) or workspace.peek(found.target)
        nearest = self._closest(found.dead_anchor, document.anchors if document else (), 0.5)
        return f"Did you mean '#{nearest}'?" if nearest else "Link to one of its headings, or remove the fragment."

    def for_wikilink(self, name: str) -> str:
        nearest = self._closest(name + ".md", self._by_basename, 0.8)
        return f"Did you mean [[{names.stem(nearest)}]]?" if nearest else "Create the page, or remove the brackets."

    def _resolves(self, file: str, path: str) -> str | None:
        found = self._wiki.links.resolve(file, Link("link", _as_link(path), 0, 0, 0))
        return found.target if found.exists else None

    def _nearest_path(self, target: str) -> str | None:
        found = USER_ROOT if names.scope_of(target) == "user" else ""
        for part in target[len(found) :].lstrip("/").split("/"):
            entries = self._tree.listing(found)
            entry = part if part in entries or part == ".." else self._closest(part, entries, 0.75)
            if entry is None:
                return None
            found = names.child(found, entry)
        return found if self._tree.kind(found) else None

    def _closest(self, word: str, choices: Iterable[str], cutoff: float) -> str | None:
        if self._comparisons_left <= 0 or len(word) > 200:
            return None
        from difflib import get_close_matches

        by_lower = {choice.lower(): choice for choice in sorted(choices) if len(choice) <= 200}
        self._comparisons_left -= len(by_lower) + 10
        matches = [word.lower()] if word.lower() in by_lower else get_close_matches(word.lower(), by_lower, 1, cutoff)
        return by_lower[matches[0]] if matches else None

    @cached_property
    def _by_basename(self) -> dict[str, list[str]]:
        index: dict[str, list[str]] = {}
        for name in self._wiki.workspace.files:
            index.setdefault(names.basename(name), []).append(name)
        return index


def spelling(file: str, target: str) -> str:
    """How a link in `file` names `target`."""
    if names.scope_of(file) != names.scope_of(target):
        return _as_link(target)
    # The padding keeps `..` at the start of a name from being lost at the top.
    top = "/x" * 64
    return _as_link(posixpath.relpath(f"{top}/{target}", f"{top}/{names.parent(file)}"))


def _as_link(path: str) -> str:
    return path.replace("%", "%25").replace(" ", "%20").replace("#", "%23").replace("?", "%3F")
