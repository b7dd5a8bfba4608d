"""Answers questions about the graph: who cites what, and what nobody reaches."""

from collections.abc import Sequence
from functools import cached_property

from agentfs_wiki.links.edges import Edge, edges
from agentfs_wiki.links.graph import nodes
from agentfs_wiki.model import LISTING_KINDS, Kind, Wiki, grouped, names
from agentfs_wiki.parse.written_paths import pages_and_patterns


class Connections:
    """The graph between subjects. A subject is a document, or a decision that shares its file with others."""

    def __init__(self, wiki: Wiki) -> None:
        self._wiki = wiki
        self._edges = edges(wiki)
        self.nodes = nodes(wiki)
        self._file_of = {
            decision.id: decision.file
            for decision in wiki.decisions.by_id.values()
            if wiki.kind(decision.file) == Kind.DECISION
        }
        self.subjects = [node for node in self.nodes if node not in self._file_of]

    def subject(self, node: str) -> str:
        return self._file_of.get(node, node)

    @cached_property
    def incoming(self) -> dict[str, dict[str, list[Edge]]]:
        """For each subject, the edges that reach it, by the subject that they come from."""
        found: dict[str, dict[str, list[Edge]]] = {subject: {} for subject in self.subjects}
        for edge in self._edges:
            source, target = self.subject(edge.source), self.subject(edge.target)
            if source != target:
                found[target].setdefault(source, []).append(edge)
        return found

    @cached_property
    def outgoing(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {subject: [] for subject in self.subjects}
        for target, sources in self.incoming.items():
            for source in sources:
                found[source].append(target)
        return found

    def citing(self, subject: str) -> list[str]:
        """The subjects that refer to it, other than indexes and logs."""
        return [source for source in self.incoming[subject] if self.nodes[source]["kind"] not in LISTING_KINDS]

    def most_cited(self) -> list[tuple[str, int]]:
        counts = ((subject, len(self.citing(subject))) for subject in self.subjects)
        return sorted((pair for pair in counts if pair[1]), key=lambda pair: -pair[1])

    def unreachable(self, starts: Sequence[str]) -> list[str]:
        """Documents to which no chain of references leads from `starts`. A named folder leads to its own files."""
        documents, links = self._wiki.workspace.documents, self._wiki.links
        # Citing a decision leads a reader to the file that holds it.
        holders = ((decision.id, decision.file) for decision in self._wiki.decisions.by_id.values())
        linked = ((edge.source, edge.target) for edge in self._edges)
        leads = grouped((*linked, *holders, *((f"{names.parent(file)}/", file) for file in documents)))
        reached, pending = set(starts), list(starts)
        for node in pending:
            named = []
            if node in documents:
                # An agent also follows a path in plain prose or in a command, which is no edge of the graph.
                named = [found for _, found in (*links.links(node), *links.mentions(node))]
                named += (links.find_path(node, path) for path in pages_and_patterns(documents[node]))
            pages = (found.target for found in named if found.outcome == "page")
            folders = (f"{found.target}/" for found in named if found.outcome == "folder")
            new = {*leads.get(node, ()), *pages, *folders} - reached
            reached |= new
            pending += new
        return [file for file in documents if file not in reached]

    def dead_ends(self) -> list[str]:
        """Documents that refer to no other."""
        return [file for file in self._wiki.workspace.documents if not self.outgoing[file]]
