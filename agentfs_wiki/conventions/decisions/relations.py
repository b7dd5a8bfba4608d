"""Makes one relation for each pair of decisions, from all that the two say of each other."""

from collections.abc import Iterator
from typing import NamedTuple

from agentfs_wiki.conventions.decisions.directory import Directory, Listed
from agentfs_wiki.conventions.decisions.lineage import find_cycles
from agentfs_wiki.conventions.decisions.statements import Statement
from agentfs_wiki.model import grouped
from agentfs_wiki.model.decision import Dangling, Evidence, Relation

_OWN_FIELD, _FIELD, _PROSE = range(3)
# Breaking one cycle may reveal another.
_MAX_ROUNDS = 20


class _Assertion(NamedTuple):
    rank: int
    """A decision's own status outranks its successor's field, and both outrank prose."""
    statement: Statement
    speaker: Listed


_Pair = tuple[str, str]
"""The ids of the newer and the older decision."""


def read_relations(directory: Directory) -> tuple[list[Relation], list[Dangling]]:
    claims: dict[_Pair, list[_Assertion]] = {}
    dangling: list[Dangling] = []
    for speaker in directory.listed.values():
        for statement in speaker.entry.statements:
            newer, older = _ends(directory, speaker, statement, dangling)
            # What a decision says about two others makes no relation.
            if newer and older and speaker.id in (newer, older) and (newer != older or _names_itself(statement)):
                if (
                    statement.older
                    and statement.older.aside
                    and not directory.repeats_title(older, statement.older.aside)
                ):
                    statement = statement._replace(whole=False)
                rank = _PROSE if not statement.is_field else _OWN_FIELD if speaker.id == older else _FIELD
                claims.setdefault((newer, older), []).append(_Assertion(rank, statement, speaker))
    best = _without_narration(directory, {pair: min(each, key=_priority) for pair, each in claims.items()})
    kept = {pair: claim for pair, claim in best.items() if not _runs_backwards(directory, *pair, best)}
    relations = list(_as_relations(directory, kept, claims))
    # A cycle is an error, so it must not rest on a reading of prose.
    for _ in range(_MAX_ROUNDS):
        in_cycles = (each for cycle in find_cycles(relations) for each in cycle)
        if not (doubtful := {each for each in in_cycles if not _is_sure(kept[each.newer, each.older])}):
            break
        relations = [each._replace(kind="amends") if each in doubtful else each for each in relations]
    return relations, list(dict.fromkeys(dangling))


def _without_narration(directory: Directory, best: dict[_Pair, _Assertion]) -> dict[_Pair, _Assertion]:
    """Drops `ADR-3 is superseded`, with no "by", unless ADR-3 is the earlier and nothing else changes it."""
    changed = {older for (_, older), claim in best.items() if not claim.statement.is_implied}
    return {
        (newer, older): claim
        for (newer, older), claim in best.items()
        if not claim.statement.is_implied
        or (older not in changed and _order(directory.listed[older]) < _order(directory.listed[newer]))
    }


def _priority(claim: _Assertion) -> tuple[int, bool, bool]:
    """Sorts the most reliable first. In a tie the partial one wins, unless the status is a plain `Superseded`."""
    if claim.statement.is_implied:
        return _PROSE + 1, False, False
    is_replaced = claim.rank == _OWN_FIELD and claim.speaker.entry.status == "superseded"
    if is_replaced and claim.statement.whole:
        return claim.rank, False, False
    return claim.rank, is_replaced or (claim.rank == _PROSE and not claim.statement.is_explicit), claim.statement.whole


def _is_sure(claim: _Assertion) -> bool:
    return claim.statement.whole and (claim.rank != _PROSE or _is_plain(claim.statement))


def _is_plain(statement: Statement) -> bool:
    """Whether it is as short as `SUPERSEDED by 9.`"""
    return len(statement.words.split()) <= 6


def _names_itself(statement: Statement) -> bool:
    """Whether entry 7 says `Superseded by: 7`. `Supersedes: 7 (the draft)` only means an earlier wording."""
    by_number = statement.newer and statement.newer.label and not statement.newer.link
    return bool(by_number and statement.is_field and statement.whole and _is_plain(statement))


def _ends(directory: Directory, speaker: Listed, statement: Statement, dangling: list[Dangling]) -> list[str | None]:
    ends: list[str | None] = []
    for mention in (statement.newer, statement.older):
        found, register = directory.in_relation(speaker, mention) if mention else (speaker.id, None)
        ends.append(found)
        if register and mention and mention.label and mention.label.written and None in statement[:2]:
            is_sure = statement.is_field or _is_plain(statement) or len(mention.label.prefix) > 1
            if is_sure and not mention.link and not statement.is_implied:
                dangling.append(Dangling(speaker.file, statement.line, mention.label.written, register))
    newer, older = ends
    # `Superseded by Redis` names a thing, and an earlier decision about that thing is no successor.
    is_one_word = statement.newer and statement.newer.is_loose and len(statement.newer.title.split()) == 1
    if is_one_word and newer and older and _is_earlier(directory.listed[newer], directory.listed[older]):
        return [None, older]
    return ends


def _is_earlier(one: Listed, other: Listed) -> bool:
    return not _is_later(_order(one), [_order(other)])


def _runs_backwards(directory: Directory, newer: str, older: str, best: dict[_Pair, _Assertion]) -> bool:
    """Whether prose has it one way round while a field, or surer prose, has it the other."""
    opposite = best.get((older, newer))
    if not opposite or best[newer, older].rank != _PROSE:
        return False
    if opposite.rank != _PROSE:
        return True
    return not best[newer, older].statement.whole and _order(directory.listed[newer]) < _order(directory.listed[older])


def _order(listed: Listed) -> tuple[str, int, str]:
    key = listed.entry.label.key if listed.entry.label else ""
    return listed.entry.date or "", len(key), key


def _is_later(one: tuple[str, int, str], others: list[tuple[str, int, str]]) -> bool:
    """By date where both have one, and else by number."""
    return all(one >= other if one[0] and other[0] else one[1:] >= other[1:] for other in others)


def _as_relations(
    directory: Directory, best: dict[_Pair, _Assertion], claims: dict[_Pair, list[_Assertion]]
) -> Iterator[Relation]:
    stated = (pair for pair, claim in best.items() if claim.statement.replaces and not claim.statement.is_implied)
    replacers = grouped((older, newer) for newer, older in stated)
    noted = grouped((older, newer) for (newer, older), claim in best.items() if claim.rank == _OWN_FIELD)
    for (newer, older), (rank, statement, speaker) in best.items():
        old, whole = directory.listed[older].entry, statement.whole
        if rank != _OWN_FIELD and old.is_partly_replaced:
            # A status that tells of earlier decisions' parts says nothing of a later decision.
            orders = [_order(directory.listed[each]) for each in noted.get(older, ())]
            whole = whole and bool(orders) and _is_later(_order(directory.listed[newer]), orders)
        elif rank != _OWN_FIELD and old.status == "superseded" and replacers.get(older) == [newer]:
            whole = True
        admitted = old.status == "superseded" or any(each.speaker.id == older for each in claims[newer, older])
        binding = admitted or directory.listed[newer].entry.status not in ("proposed", "rejected")
        evidence = Evidence(speaker.file, statement.line, statement.words)
        # Of several remarks, one on a part does not date the end of the whole.
        said = (each.statement for each in sorted(claims[newer, older], key=_priority))
        dates = (each.date for each in said if each.date and (each is statement or each.whole == whole))
        date = next((each for each in dates if each >= (old.date or "")), None)
        yield Relation(newer, older, "supersedes" if whole else "amends", evidence, binding, date)
