"""What the pages say of each decision, as data that compares by content."""

from typing import NamedTuple

from agentfs_wiki.conventions.decisions.liveness import stale_citations
from agentfs_wiki.conventions.decisions.periods import Periods, decisions_today
from agentfs_wiki.model import Decision, Wiki, grouped
from agentfs_wiki.model.decision import Evidence, Relation
from agentfs_wiki.site.view import Badge, Tone

_MAX_IN_LINEAGE = 5
_TONES: dict[str, Tone] = {"accepted": "good", "proposed": "accent", "superseded": "bad", "deprecated": "warn"}
_UNDERGONE = {
    "did": ("Superseded by", "Amended by"),
    "will": ("Will be superseded by", "Will be amended by"),
    "would": ("Would be superseded by", "Would be amended by"),
}
_MADE = {
    "did": ("Supersedes", "Amends"),
    "will": ("Will supersede", "Will amend"),
    "would": ("Would supersede", "Would amend"),
}


class DecisionName(NamedTuple):
    """Enough to name a decision on another's page."""

    id: str
    label: str
    status: str
    day: str = ""
    """When the relation by which it is named took effect."""


class ShownRelation(NamedTuple):
    words: str
    other: DecisionName
    evidence: Evidence


class Citer(NamedTuple):
    source: str
    """A file, or the entry of a register."""
    sentence: str
    is_stale: bool


class Facts(NamedTuple):
    id: str
    label: str
    short: str
    """What fits beside a dot."""
    title: str
    register: str
    status: str
    """Today's. It is `upcoming` for a decision whose date lies ahead."""
    badge: Badge
    date: str
    date_inferred: bool
    until: str
    """When it stops or stopped being in force, if that is known."""
    until_inferred: bool
    current: tuple[DecisionName, ...]
    replaced_by: tuple[DecisionName, ...]
    amended_by: tuple[DecisionName, ...]
    amends: tuple[DecisionName, ...]
    lineage: tuple[DecisionName, ...]
    """What it replaced, and what that replaced, nearest first."""
    lineage_goes_on: bool
    has_an_end: bool


def _amends(relation: Relation) -> bool:
    return relation.kind == "amends" and relation.binding


class FactFinder:
    def __init__(self, wiki: Wiki) -> None:
        self._decisions = decisions = wiki.decisions
        self._periods = periods = Periods(wiki)
        self._names = {
            id: DecisionName(id, each.label or each.title, periods.status(each)) for id, each in decisions.by_id.items()
        }
        self._current = decisions_today(wiki).current
        self._made = grouped((each.newer, each) for each in decisions.relations)
        self._undergone = grouped((each.older, each) for each in decisions.relations)
        self._citations = grouped((each.decision, each) for each in decisions.citations)
        self._stale = set(stale_citations(wiki))
        self.facts = {id: self._facts(decision) for id, decision in decisions.by_id.items()}

    def ties(self, id: str) -> tuple[ShownRelation, ...]:
        def tie(relation: Relation, other: str, words: dict[str, tuple[str, str]]) -> ShownRelation:
            tense = "would" if not relation.binding else "did" if self._periods.has_happened(relation) else "will"
            return ShownRelation(words[tense][relation.kind == "amends"], self._names[other], relation.evidence)

        return (
            *(tie(each, each.newer, _UNDERGONE) for each in self._undergone.get(id, ())),
            *(tie(each, each.older, _MADE) for each in self._made.get(id, ())),
        )

    def citers(self, id: str) -> tuple[Citer, ...]:
        """Each page once, those that rely on a replaced decision first."""
        found: dict[str, Citer] = {}
        for citation in sorted(self._citations.get(id, ()), key=lambda each: each not in self._stale):
            source = citation.within or citation.file
            found.setdefault(source, Citer(source, citation.sentence, citation in self._stale))
        return tuple(found.values())

    def _through(self, relation: Relation, id: str) -> DecisionName:
        return self._names[id]._replace(day=self._periods.day_of(relation))

    def _facts(self, decision: Decision) -> Facts:
        id, named, periods = decision.id, self._names, self._periods
        status = named[id].status
        undergone = [each for each in self._undergone.get(id, ()) if each.binding]
        replaced_by = tuple(self._through(each, each.newer) for each in undergone if each.kind == "supersedes")
        amending = [each for each in undergone if each.kind == "amends" and self._periods.has_happened(each)]
        amended_by = tuple(self._through(each, each.newer) for each in amending)
        lineage = self._lineage(id)
        standing = "in force, amended" if amended_by else "in force"
        words = {"accepted": standing, "upcoming": f"from {decision.date}"}.get(status, status)
        stated = f"Its status reads: {decision.written_status}" if decision.written_status else ""
        return Facts(
            id,
            decision.label,
            decision.number or "",
            decision.title,
            decision.register,
            status,
            Badge(words, _TONES.get(status, "neutral"), stated),
            periods.start(id),
            id in periods.inferred,
            periods.end(id),
            periods.is_end_inferred(id),
            tuple(named[each] for each in self._current.get(id, ())),
            replaced_by,
            amended_by,
            tuple(self._through(each, each.older) for each in self._made.get(id, ()) if _amends(each)),
            tuple(named[each]._replace(day=periods.end(each)) for each in lineage[:_MAX_IN_LINEAGE]),
            len(lineage) > _MAX_IN_LINEAGE,
            decision.status in ("superseded", "deprecated"),
        )

    def _lineage(self, id: str) -> list[str]:
        """Stops one past the most that is shown, so that a long chain costs no more than a short one."""
        found = [id]
        for newer in found:
            for each in self._made.get(newer, ()):
                if (
                    each.kind == "supersedes"
                    and each.binding
                    and self._periods.has_happened(each)
                    and each.older not in found
                ):
                    found.append(each.older)
                    if len(found) > _MAX_IN_LINEAGE + 1:
                        return found[1:]
        return found[1:]
