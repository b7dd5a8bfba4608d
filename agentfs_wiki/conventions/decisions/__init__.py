"""Reads decisions, their relations and their citations.

`register_file` and `record_file` read each file alone, so the result can be cached. `directory` then looks up which
decision each name means.
"""

from agentfs_wiki.conventions.decisions.citations import CitationFinder
from agentfs_wiki.conventions.decisions.directory import Directory, Listed, find_duplicates
from agentfs_wiki.conventions.decisions.discovery import find_registers
from agentfs_wiki.conventions.decisions.entries import DecisionEntry
from agentfs_wiki.conventions.decisions.lineage import chain_ends, find_cycles, successors
from agentfs_wiki.conventions.decisions.relations import read_relations
from agentfs_wiki.model import Conventions, Decision, Decisions, Kind, Workspace, grouped
from agentfs_wiki.model.decision import Relation, Status
from agentfs_wiki.model.resolution import LinkIndex


def read_decisions(workspace: Workspace, conventions: Conventions, links: LinkIndex) -> Decisions:
    registers = find_registers(workspace)
    if not registers:
        return Decisions()
    directory = Directory(workspace, links, registers)
    relations, dangling = read_relations(directory)
    replaced, current = successors(relations), chain_ends(relations)
    made = grouped((each.newer, each) for each in relations)
    later = {older: {*(each.newer for each in by), *current.get(older, ())} for older, by in replaced.items()}
    return Decisions(
        by_id={id: _decision(each, made.get(id, []), id in replaced) for id, each in directory.listed.items()},
        citations=CitationFinder(workspace.documents, directory, links, later),
        kinds={
            file: Kind.DECISION if listed[0].register.is_folder else Kind.REGISTER
            for file, listed in directory.in_file.items()
            if not listed[0].register.is_incidental or conventions.kinds.get(file) == Kind.PAGE
        },
        relations=tuple(relations),
        current=current,
        cycles=tuple(find_cycles(relations)),
        duplicates=tuple(find_duplicates(directory.listed.values())),
        dangling=tuple(dangling),
        still_accepted=tuple(older for older in replaced if _wrongly_says_accepted(directory.listed[older].entry)),
    )


def _wrongly_says_accepted(entry: DecisionEntry) -> bool:
    """Whether a replaced decision's status is a plain `Accepted`. `Accepted, superseded by 9` is right."""
    admits_it = any(each.whole and each.newer and each.line == entry.status_line for each in entry.statements)
    return entry.status == "accepted" and not admits_it


def _decision(listed: Listed, made: list[Relation], is_replaced: bool) -> Decision:
    entry, label = listed.entry, listed.entry.label
    status: Status = "superseded" if is_replaced else entry.status or "accepted"
    called = label.written if label else ""
    if label and not label.prefix:
        called = "" if label.is_dated else f"ADR-{called}" if listed.register.is_folder else f"Decision {called}"
    title = entry.title or called
    if label and label.is_dated and not entry.title:
        slug = label.key.lstrip("0123456789-").replace("-", " ")
        title = slug.capitalize() or title
    return Decision(
        id=listed.id,
        number=label.number if label else None,
        label=called,
        register=listed.register.name,
        file=listed.file,
        line=entry.line,
        end_line=entry.end_line,
        anchor=listed.anchor,
        title=title,
        status=status,
        written_status=entry.written_status,
        status_line=entry.status_line,
        date=entry.date,
        supersedes=tuple(each.older for each in made if each.kind == "supersedes"),
        amends=tuple(each.older for each in made if each.kind == "amends"),
        ended=entry.ended if status in ("superseded", "deprecated") else None,
    )
