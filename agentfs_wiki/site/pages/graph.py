"""The graph page, and the data that its script draws."""

import json
import re
from collections.abc import Iterator, Sequence
from functools import cache, partial

from agentfs_wiki.conventions.decisions.periods import decisions_today
from agentfs_wiki.model import Kind, names
from agentfs_wiki.site.feature import Asset, Feature
from agentfs_wiki.site.navigation import SECTION_TITLES
from agentfs_wiki.site.pages.documents import section_of
from agentfs_wiki.site.pages.graph_layout import lay_out
from agentfs_wiki.site.view import View

GRAPH_URL = "graph/"
_UNIT = re.compile(r"(?:^|/)(?:knowledge|memory|agent-memory|profiles|specs|engagements)/[^/]+(?=/)")
_LEADING_DATE = re.compile(r"^\d{4}-\d\d-\d\d[-_ ](?=.)")
_HUBS = ("SKILL.md", "index.md", "README.md", "AGENTS.md")


class GraphPage(Feature):
    def pages(self) -> Iterator[View]:
        if self.workspace.documents:
            yield View(GRAPH_URL, "Graph", "graph.html", {}, "explore", nav=20, wide=True)

    def assets(self) -> Iterator[Asset]:
        site, connections = self.site, self.site.connections
        if not connections.subjects:
            return
        decisions = decisions_today(site.wiki).by_id
        replaced = {connections.subject(id) for id, each in decisions.items() if each.status == "superseded"}
        skill_above = cache(self._skill_above)
        nodes = []
        for subject in connections.subjects:
            ref, node = site.refs.ref(subject), connections.nodes[subject]
            file = node["file"]
            group = file if self.wiki.kind(file) == Kind.REGISTER else skill_above(names.parent(file)) or _unit(file)
            cited = len(connections.citing(subject))
            facts = (ref.title, ref.url, node["kind"], node["scope"], cited, subject in replaced)
            nodes.append((subject, (self._region(file, node["kind"]), group), facts))
        links = [
            (source, target, edge.kind)
            for target, sources in connections.incoming.items()
            for source, edges in sources.items()
            for edge in edges
        ]
        yield Asset(GRAPH_URL + "graph.json", (nodes, links), partial(_as_json, nodes, links))

    def _region(self, file: str, kind: str) -> tuple[int, str]:
        section, is_user = section_of(file, kind), names.scope_of(file) == "user"
        section = "explore" if section == "activity" else section
        title = "Other pages" if section == "explore" else SECTION_TITLES[section]
        return 2 * list(SECTION_TITLES).index(section) + is_user, f"{title} (user)" if is_user else title

    def _skill_above(self, folder: str) -> str:
        holders = (folder, *names.ancestors(folder))
        return next((each for each in holders if self.wiki.kind(names.child(each, "SKILL.md")) == Kind.SKILL), "")


def _unit(file: str) -> str:
    unit = _UNIT.search(file)
    return file[: unit.end()] if unit else names.parent(file)


Node = tuple[str, tuple[tuple[int, str], str], tuple[object, ...]]


def _as_json(nodes: Sequence[Node], links: list[tuple[str, str, str]]) -> bytes:
    regions: dict[str, dict[str, list[str]]] = {}
    for subject, ((_, region), group), _ in sorted(nodes, key=lambda node: (node[1], not _is_hub(node[0], node[1][1]))):
        regions.setdefault(region, {}).setdefault(group, []).append(subject)
    drawn = lay_out(regions)
    index = {node[0]: number for number, node in enumerate(nodes)}
    content = {
        "regions": drawn.regions,
        "groups": [disc._replace(name=_label(disc.name)) for disc in drawn.discs],
        "nodes": [(subject, *drawn.positions[subject], *facts) for subject, _, facts in nodes],
        "edges": [(index[source], index[target], kind) for source, target, kind in dict.fromkeys(links)],
    }
    return json.dumps(content, separators=(",", ":")).encode()


def _label(group: str) -> str:
    """A label has little room, and a leading date would take all of it."""
    return _LEADING_DATE.sub("", names.basename(group)) or "root"


def _is_hub(subject: str, group: str) -> bool:
    return subject == group or (names.parent(subject) == group and names.basename(subject) in _HUBS)
