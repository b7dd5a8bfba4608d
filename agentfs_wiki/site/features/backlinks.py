"""What links to each page."""

from collections.abc import Iterator

from agentfs_wiki.model.view import Panel
from agentfs_wiki.model.wiki import Wiki
from agentfs_wiki.site.feature import Feature


class Backlinks(Feature):
    def panels(self, wiki: Wiki) -> Iterator[tuple[str, Panel]]:
        documents = wiki.workspace.documents
        sources: dict[str, set[str]] = {file: set() for file in documents}
        for edge in self.stock.edges:
            if edge.target in documents and edge.source in documents:
                sources[edge.target].add(edge.source)
        for file, linking in sources.items():
            yield file, Panel("backlinks.html", {"sources": sorted(linking)})
