"""What the graph says about the workspace as a whole."""

from collections.abc import Iterator

from agentfs_wiki.model.view import View
from agentfs_wiki.model.wiki import Wiki
from agentfs_wiki.site.feature import Feature

_MOST_CITED = 15


class Insights(Feature):
    def pages(self, wiki: Wiki) -> Iterator[View]:
        if not wiki.workspace.documents:
            return
        connections = self.stock.connections
        data = {
            "cited": connections.most_cited()[:_MOST_CITED],
            "stale": list(self._stale_but_cited(wiki)),
            "unreachable": connections.unreachable(),
            "dead_ends": connections.dead_ends(),
        }
        yield View("insights/", "Insights", "insights.html", data, "health", nav=30, wide=True)

    def _stale_but_cited(self, wiki: Wiki) -> Iterator[tuple[str, str, list[str]]]:
        connections = self.stock.connections
        stale = {file: why for claim in wiki.conventions.claims.values() for file, why in claim.outdated()}
        for decision in wiki.decisions.by_id.values():
            if decision.status == "superseded":
                stale[connections.subject(decision.id)] = "superseded"
        for subject, why in stale.items():
            live = [
                source
                for source in connections.citing(subject)
                if source not in wiki.conventions.frozen
                and connections.graph.nodes[source]["kind"] not in ("decision", "register")
            ]
            if live:
                yield subject, why, live
