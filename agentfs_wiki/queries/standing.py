"""How far each page and decision can be relied on today."""

from agentfs_wiki.conventions.decisions.periods import decisions_today
from agentfs_wiki.links.live import live_files, past_files
from agentfs_wiki.model import Decision, Wiki, grouped


class Standing:
    def __init__(self, wiki: Wiki) -> None:
        self._wiki = wiki
        self.today = decisions_today(wiki)
        by_line = sorted(self.today.by_id.values(), key=lambda each: each.line)
        self.decisions = grouped((each.file, each) for each in by_line)
        """Those of each file."""
        self._binding = grouped((each.older, each) for each in self.today.relations if each.binding)

    def status(self, file: str, decision: Decision | None = None) -> str | None:
        """A decision's status. A page is `live` if agents follow it, or `historical` if it says so, or has none."""
        if decision:
            return self.today.by_id[decision.id].status
        return "live" if file in live_files(self._wiki) else "historical" if file in past_files(self._wiki) else None

    def successors(self, decision: Decision) -> list[Decision]:
        """What stands in its place today: the ends of its chain, or in a cycle the next decision."""
        ends = self.today.current.get(decision.id)
        return [self.today.by_id[id] for id in ends] if ends else self.newer(decision, "supersedes")

    def newer(self, decision: Decision, kind: str) -> list[Decision]:
        relations = self._binding.get(decision.id, ())
        return [self.today.by_id[each.newer] for each in relations if each.kind == kind]
