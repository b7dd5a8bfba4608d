"""Each page's place in the graph: its neighbours, who links to it and in what words, and what depends on its name."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from agentfs_wiki.links.edges import Edge
from agentfs_wiki.links.live import live_files
from agentfs_wiki.model import Document, Link, grouped, names, per_document
from agentfs_wiki.parse.sentences import Sentence, sentences
from agentfs_wiki.parse.written_paths import written_paths
from agentfs_wiki.site.feature import Feature
from agentfs_wiki.site.view import Panel

_MAX_IN_PICTURE = 5
_MAX_LISTED = 200
_KINDS = {"import": "import", "mention": "mention", "field": "mention"}


class Backlink(NamedTuple):
    source: str
    kinds: tuple[str, ...]
    sentence: Sentence | None


class Backlinks(Feature):
    def panels(self) -> Iterator[tuple[str, Panel]]:
        connections, sources = self.site.connections, self.site.contents.sources
        by_target = grouped((edge.target, edge) for edge in (*self._links(), *self._other_paths_to_sources()))
        incoming = {file: connections.incoming[file] for file in self.workspace.documents}
        incoming |= {file: grouped((edge.source, edge) for edge in by_target.get(file, ())) for file in sources}
        listed = {file: list(islice(by_source.values(), _MAX_LISTED)) for file, by_source in incoming.items()}
        said = self._sentences(edges[0] for each in listed.values() for edges in each)
        for file, by_source in incoming.items():
            backlinks = [
                Backlink(source, tuple(dict.fromkeys(edge.kind for edge in edges)), said.get(edges[0]))
                for source, edges in zip(by_source, listed[file], strict=False)
            ]
            data = {
                "backlinks": backlinks,
                "unlisted": len(by_source) - len(backlinks),
                # A script is not in the graph.
                "incoming": _for_picture([] if file in sources else list(by_source)),
                "outgoing": _for_picture(connections.outgoing.get(file, [])),
                "impact": Counter(edge.kind for edge in by_target.get(file, ())),
            }
            yield file, Panel("backlinks.html", data)

    def _links(self) -> Iterator[Edge]:
        """Each place that spells a file's name. A link to its folder and a citation by number survive a rename."""
        links = self.wiki.links
        for file in self.workspace.documents:
            for link, found in (*links.links(file), *links.mentions(file)):
                if found.outcome in ("page", "file") and found.target != file:
                    yield Edge(file, found.target, _KINDS.get(link.form, "link"), link.line, link.target)

    def _other_paths_to_sources(self) -> Iterator[Edge]:
        """A script is mostly named in a command, where it is no link."""
        links, sources = self.wiki.links, self.site.contents.sources
        basenames = set(map(names.basename, sources))
        for file in sorted(live_files(self.wiki)) if sources else ():
            document = self.workspace.documents[file]
            if basenames.isdisjoint(_basenames_written(document)):
                continue
            linked = {(link.line, found.target) for link, found in (*links.links(file), *links.mentions(file))}
            for written in written_paths(document):
                if names.basename(written.path) in basenames:
                    target = links.resolve(file, Link("mention", written.path, written.line, written.column, 0)).target
                    if target in sources and (written.line, target) not in linked:
                        linked.add((written.line, target))
                        yield Edge(file, target, "mention", written.line, written.text)

    def _sentences(self, edges: Iterable[Edge]) -> dict[Edge, Sentence]:
        said: dict[Edge, Sentence] = {}
        for source, own in grouped((edge.source, edge) for edge in edges).items():
            if document := self.workspace.documents.get(source):
                found = sentences(document, [(edge.line, edge.written) for edge in own])
                # In a code block there is none, and the nearest one is about something else.
                for edge, sentence in zip(own, found, strict=True):
                    if sentence.words or edge.target not in self.site.contents.sources:
                        said[edge] = sentence
        return said


@per_document
def _basenames_written(document: Document) -> set[str]:
    return {names.basename(written.path) for written in written_paths(document)}


def _for_picture(subjects: list[str]) -> tuple[list[str], int]:
    """Those to draw, and how many are left over."""
    shown = subjects if len(subjects) <= _MAX_IN_PICTURE + 1 else subjects[:_MAX_IN_PICTURE]
    return shown, len(subjects) - len(shown)
