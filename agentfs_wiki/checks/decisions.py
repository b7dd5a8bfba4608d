"""Decisions that contradict each other, and pages that still rely on a replaced one."""

from collections.abc import Iterator

from agentfs_wiki.catalog import is_template
from agentfs_wiki.catalog.skills import is_shipped
from agentfs_wiki.conventions.decisions.liveness import stale_citations
from agentfs_wiki.conventions.decisions.periods import decisions_today
from agentfs_wiki.model import Decision, Decisions, Diagnostic, Document, Kind, Rule, Wiki, per_document
from agentfs_wiki.model.decision import Relation

STALE_CITATION = Rule(
    "stale-citation",
    "warning",
    "A live page cites a decision that has been superseded or deprecated.",
    "An agent that reads the page will follow the old rule. A page is live if an agent is given it or told to follow "
    "it. A sentence that also names the successor, or says that the decision no longer holds, is exempt.",
    bad="A hold lasts ten minutes (decision 6).",
    good="A hold lasts until the payment settles (decision 11).",
    published=True,
)
SUPERSESSION_CYCLE = Rule(
    "supersession-cycle",
    "error",
    "Decisions supersede each other in a circle.",
    "None of them is then in force. To go back to an earlier rule, record a new decision that supersedes the latest.",
    bad="## 1. Tabs\n\nSUPERSEDED by 2\n\n## 2. Spaces\n\nSUPERSEDED by 1",
    good="## 1. Tabs\n\nSUPERSEDED by 2\n\n## 2. Spaces\n\nSUPERSEDED by 3\n\n## 3. Tabs again",
    published=True,
)
DUPLICATE_DECISION = Rule(
    "duplicate-decision",
    "error",
    "Two decisions of one register have the same id.",
    "A citation of that id could mean either. It often follows a merge of two branches. Where the repeat may be meant, "
    "as when one file may be an annex of the other, this is a warning.",
    bad="## 7. Use queues\n\n## 7. Use UTC",
    good="## 7. Use queues\n\n## 8. Use UTC",
    published=True,
)
DANGLING_RELATION = Rule(
    "dangling-relation",
    "warning",
    "A decision supersedes or amends one that does not exist, or is superseded by one.",
    "The number is mistyped, or the other decision was deleted. Replaced decisions are best kept, and marked.",
    bad="## 1. Tabs\n\n## 2. Spaces\n\n**Supersedes:** 11.",
    good="## 1. Tabs\n\n## 2. Spaces\n\n**Supersedes:** 1.",
)
DANGLING_CITATION = Rule(
    "dangling-citation",
    "warning",
    "A page cites a decision that does not exist.",
    "Only forms that can mean nothing else count, such as `ADR-0012`, and only where a register uses that form. "
    "Logs, archives and templates are exempt, and so is a skill outside any dot folder that cites no real decision.",
    bad="Store UTC (ADR-0120).",
    good="Store UTC (ADR-0012).",
)
STALE_STATUS = Rule(
    "stale-status",
    "warning",
    "A decision that has been superseded is still marked accepted.",
    "Whoever reads that decision alone will take it for the rule.",
    bad="## 1. Tabs\n\nStatus: Accepted\n\n## 2. Spaces\n\n**Supersedes:** 1.",
    good="## 1. Tabs\n\nStatus: Superseded by 2\n\n## 2. Spaces\n\n**Supersedes:** 1.",
    published=True,
)
RULES = (STALE_CITATION, SUPERSESSION_CYCLE, DUPLICATE_DECISION, DANGLING_RELATION, DANGLING_CITATION, STALE_STATUS)

_MAX_NAMED = 6


def check(wiki: Wiki) -> Iterator[Diagnostic]:
    decisions = decisions_today(wiki)
    yield from _stale_citations(wiki, decisions)
    yield from (_cycle(decisions, cycle) for cycle in decisions.cycles)
    yield from _duplicates(decisions)
    yield from _dangling(wiki)
    yield from _stale_statuses(decisions)


def _called(decision: Decision) -> str:
    return decision.label or f'"{decision.title}"'


def _described(decision: Decision) -> str:
    return f"{decision.name} ({decision.file}:{decision.line})"


def _stale_citations(wiki: Wiki, decisions: Decisions) -> Iterator[Diagnostic]:
    by_id = decisions.by_id
    for citation in stale_citations(wiki):
        old = by_id[citation.decision]
        ends = [by_id[each] for each in decisions.current.get(old.id, ())]
        standing = [_described(each) for each in ends if each.status == "accepted"]
        if wiki.workspace.published and not standing:
            # The successor may be withheld, and the sentence may name it.
            continue
        if standing:
            advice = f"In force now: {'; '.join(standing)}. Check this passage against it, and cite that."
        elif ends:
            advice = f"Its chain ends at {_described(ends[0])}, which is {ends[0].status}. Check this passage."
        elif old.status == "deprecated":
            advice = (
                f"Nothing replaces it; see {old.file}:{old.status_line or old.line}. Rewrite or remove this passage."
            )
        else:
            advice = f"It names no decision in force; see {old.file}:{old.status_line or old.line}."
        column, length = _span(wiki, citation.file, citation.line, citation.written)
        message = f"{_called(old)} has been {old.status}."
        yield STALE_CITATION.at(
            citation.file, citation.line, message, advice, subject=_called(old), column=column, length=length
        )


def _cycle(decisions: Decisions, cycle: tuple[Relation, ...]) -> Diagnostic:
    steps = [_called(decisions.by_id[each.older]) for each in cycle]
    shown = steps if len(steps) <= _MAX_NAMED else [*steps[: _MAX_NAMED - 1], "…", steps[-1]]
    places = ", ".join(f"{each.evidence.file}:{each.evidence.line}" for each in cycle[:_MAX_NAMED])
    return SUPERSESSION_CYCLE.at(
        *cycle[-1].evidence[:2],
        f"These supersede each other in a circle, so none is in force: {' → '.join((*shown, steps[0]))}.",
        f"Remove the mark that is wrong. They are at {places}.",
        subject=", ".join(sorted(steps)),
    )


def _duplicates(decisions: Decisions) -> Iterator[Diagnostic]:
    for first, again, certain in decisions.duplicates:
        one, other = decisions.by_id[first], decisions.by_id[again]
        yield DUPLICATE_DECISION.at(
            other.file,
            other.line,
            f"{_called(other)} is also the id of the decision at {one.file}:{one.line}.",
            "Give the later one the next free number, and fix the citations that mean it.",
            subject=_called(other),
            severity=None if certain else "warning",
        )


def _dangling(wiki: Wiki) -> Iterator[Diagnostic]:
    citations, in_relations = wiki.decisions.citations, wiki.decisions.dangling
    reported = {each[:3] for each in in_relations}
    in_prose = (
        each
        for file in wiki.workspace.documents
        if file not in wiki.conventions.frozen and not is_template(file)
        for each in citations.dangling_in(file)
        if each[:3] not in reported
    )
    for rule, found in ((DANGLING_RELATION, in_relations), (DANGLING_CITATION, in_prose)):
        for file, line, written, register in found:
            if wiki.kind(file) in (Kind.SKILL, Kind.REFERENCE) and is_shipped(file) and not citations.in_file(file):
                # It speaks of the decisions of the project that installs it.
                continue
            column, length = _span(wiki, file, line, written)
            message = f"{register or 'The repository root'} has no decision {written}."
            advice = "Fix the id, or restore the decision if it was deleted."
            yield rule.at(file, line, message, advice, subject=written, column=column, length=length)


def _stale_statuses(decisions: Decisions) -> Iterator[Diagnostic]:
    replacing = {each.older: each for each in decisions.relations if each.kind == "supersedes" and each.binding}
    for id in decisions.still_accepted:
        old, new, evidence = decisions.by_id[id], decisions.by_id[replacing[id].newer], replacing[id].evidence
        yield STALE_STATUS.at(
            old.file,
            old.status_line,
            f"{_called(old)} is marked as standing, but {_called(new)} supersedes it.",
            f"Write `Superseded by {_called(new)}` here. If only a part is replaced, "
            f"say `amends` at {evidence.file}:{evidence.line}.",
            subject=_called(old),
        )


@per_document
def _lines(document: Document) -> list[str]:
    return document.lines()


def _span(wiki: Wiki, file: str, line: int, written: str) -> tuple[int, int]:
    """The column and length of some words; the whole line if they wrap."""
    text = "".join(_lines(wiki.workspace.documents[file])[line - 1 : line])
    at = text.find(written, 0, 5000)
    while at >= 0 and (text[at + len(written) : at + len(written) + 1].isdecimal() or text[:at][-1:].isdecimal()):
        at = text.find(written, at + 1, 5000)
    return (at + 1, len(written)) if at >= 0 else (1, 0)
