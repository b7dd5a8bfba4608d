"""The table of which harness sees which instruction file, rule, skill, subagent and command."""

from collections.abc import Iterator
from typing import NamedTuple

from agentfs_wiki.catalog.lookup import unverified_for
from agentfs_wiki.conventions.copies import plain_name
from agentfs_wiki.harnesses.sight import Sighting
from agentfs_wiki.model import Kind
from agentfs_wiki.site.feature import Feature
from agentfs_wiki.site.pages.catalogue_entries import HARNESSES_URL, Entry, entry, standing
from agentfs_wiki.site.pages.paging import paged
from agentfs_wiki.site.view import Panel, View

_KINDS = (Kind.INSTRUCTIONS, Kind.RULE, Kind.SKILL, Kind.SUBAGENT, Kind.COMMAND)


class Row(NamedTuple):
    entry: Entry
    kind: str
    name: str
    sightings: dict[str, Sighting]
    unverified: tuple[str, ...]
    """The harnesses whose cell rests on a second-hand fact."""


class HarnessTable(Feature):
    def pages(self) -> Iterator[View]:
        holdings = self.site.holdings
        rows = []
        for kind in _KINDS:
            unsorted = (
                Row(entry(self.site, f), kind, self._name(f, kind), holdings.sightings(f), self._unverified(f))
                for f in holdings.listed(kind)
            )
            rows += sorted(unsorted, key=lambda row: ("/" in row.name, row.name.casefold(), row.entry.file))
        if rows:
            sight = holdings.sight
            used = {name: sight.titles[name] for name in sight.used or sight.titles}
            data = {
                "used": used,
                "others": {name: title for name, title in sight.titles.items() if name not in used},
                "kinds": list(dict.fromkeys(row.kind for row in rows)),
                "published": self.workspace.published,
            }
            view = View(HARNESSES_URL, "Harnesses", "harnesses.html", data, "agents", nav=55, wide=True)
            yield from paged(view, rows)

    def panels(self) -> Iterator[tuple[str, Panel]]:
        for file in self.site.holdings.listed(Kind.INSTRUCTIONS):
            yield file, Panel("instructions-facts.html", {"standing": standing(self.site, file)}, "above")

    def _unverified(self, file: str) -> tuple[str, ...]:
        """One copy or symlink in a place that the harness is known to read settles the matter."""
        copies = self.site.holdings.copies.get(file, (file,))
        paths = (path for copy in copies for path in (copy, *self.workspace.aliases.get(copy, ())))
        readers = (reader for copy in copies for reader in self.wiki.conventions.readers.get(copy, ()))
        memo = self.workspace.memo
        known = {reader.harness for reader in readers if reader.harness not in memo(unverified_for, reader.path)}
        return tuple(sorted({harness for path in paths for harness in memo(unverified_for, path)} - known))

    def _name(self, file: str, kind: str) -> str:
        if kind == Kind.INSTRUCTIONS:
            return file
        named = self.workspace.documents[file].frontmatter.text("name") if kind in (Kind.SKILL, Kind.SUBAGENT) else ""
        return named or (self.site.refs.ref(file).title if kind == Kind.SKILL else plain_name(file))
