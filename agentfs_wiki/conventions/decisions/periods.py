"""When each decision came into force and left it, and so what holds today."""

from dataclasses import replace

from agentfs_wiki.conventions.decisions.dating import inferred_dates
from agentfs_wiki.conventions.decisions.lineage import chain_ends
from agentfs_wiki.model import Decision, Decisions, Wiki, grouped, per_wiki
from agentfs_wiki.model.decision import Relation, Status


@per_wiki
def decisions_today(wiki: Wiki) -> Decisions:
    """As written, except that what is dated later has not happened: it is `upcoming`, and its relations do not bind."""
    periods, written = Periods(wiki), wiki.decisions
    statuses = {id: periods.status(each) for id, each in written.by_id.items()}
    changed = {
        id: replace(each, status=statuses[id]) for id, each in written.by_id.items() if statuses[id] != each.status
    }
    relations = [each if periods.has_happened(each) else each._replace(binding=False) for each in written.relations]
    return replace(
        written,
        by_id={**written.by_id, **changed},
        relations=tuple(relations),
        current=chain_ends(relations),
        still_accepted=tuple(id for id in written.still_accepted if id not in changed),
    )


class Periods:
    """A day is `YYYY-MM-DD`, or empty if it is not known."""

    def __init__(self, wiki: Wiki) -> None:
        self._wiki, self._by_id = wiki, wiki.decisions.by_id
        # The clock matters only to a date that lies ahead.
        self.today = wiki.workspace.now.astimezone().date().isoformat()
        replacing = (each for each in wiki.decisions.relations if each.kind == "supersedes" and each.binding)
        self._replaced_by = grouped((each.older, each) for each in replacing)

    @property
    def inferred(self) -> dict[str, str]:
        return inferred_dates(self._wiki)

    def start(self, id: str) -> str:
        return self._by_id[id].date or self.inferred.get(id, "")

    def end(self, id: str) -> str:
        """A day that is stated outranks the successor's own. One before a stated start is no evidence."""
        decision, relations = self._by_id[id], self._replaced_by.get(id, ())
        stated = [decision.ended, *(each.date for each in relations)]
        for days in (stated, [self.start(each.newer) for each in relations]):
            if possible := [day for day in days if day and day >= (decision.date or "")]:
                return min(possible)
        return ""

    def is_end_inferred(self, id: str) -> bool:
        return self.end(id) not in ("", *self._stated_ends(id))

    def day_of(self, relation: Relation) -> str:
        day = relation.date or self.start(relation.newer)
        return max(day, self.end(relation.older)) if relation.kind == "supersedes" else day

    def status(self, decision: Decision) -> Status:
        """Its written status, except that it is `upcoming` before its stated date, and stands until its end."""
        if decision.status in ("proposed", "rejected"):
            return decision.status
        if (decision.date or "") > self.today:
            return "upcoming"
        # Git is asked only if a stated day lies ahead.
        ahead = [day for day in self._stated_ends(decision.id) if day > self.today]
        return "accepted" if ahead and self.end(decision.id) in ahead else decision.status

    def has_happened(self, relation: Relation) -> bool:
        if relation.kind == "supersedes":
            return self.status(self._by_id[relation.older]) == "superseded"
        return (relation.date or self._by_id[relation.newer].date or "") <= self.today

    def _stated_ends(self, id: str) -> list[str]:
        days = (day for each in self._replaced_by.get(id, ()) for day in (each.date, self._by_id[each.newer].date))
        return list(filter(None, (self._by_id[id].ended, *days)))
