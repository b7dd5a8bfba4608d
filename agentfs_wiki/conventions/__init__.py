"""Recognises the conventions that a workspace claims. Each is one module or package, listed here."""

from typing import Protocol

from agentfs_wiki.catalog import is_history, kind_by_name, place_of
from agentfs_wiki.catalog.collected import collected_kind
from agentfs_wiki.conventions import agentfs, okf, profiles, record, role_memory, skills, spec_kit, specs
from agentfs_wiki.conventions.readers import find_readers, is_subagents_note
from agentfs_wiki.model import Claim, Conventions, Document, Kind, Rule, Workspace
from agentfs_wiki.model.wiki import Reader


class Convention(Protocol):
    NAME: str
    """Its key under the `conventions` setting."""

    @property
    def RULES(self) -> tuple[Rule, ...]: ...

    def recognise(self, workspace: Workspace, forced: bool, /) -> Claim | None:
        """Returns what it finds in a workspace, or None. `forced` says that the settings turn the convention on."""


CONVENTIONS: tuple[Convention, ...] = (skills, okf, agentfs, profiles, role_memory, record, spec_kit, specs)


def recognise(workspace: Workspace) -> Conventions:
    claims: dict[str, Claim] = {}
    for convention in CONVENTIONS:
        forced = workspace.settings.conventions.get(convention.NAME)
        if forced is not False and (claim := convention.recognise(workspace, bool(forced))):
            claims[convention.NAME] = claim
    readers = find_readers(workspace)
    kinds = {file: workspace.memo(_kind, each, readers.get(file, ())) for file, each in workspace.documents.items()}
    set_up = {file: kind for file, kind in kinds.items() if kind in (Kind.RULE, Kind.SUBAGENT, Kind.COMMAND)}
    for claim in reversed(claims.values()):
        kinds.update(claim.kinds())
    # A subagent that keeps a memory is still a subagent.
    kinds.update({file: kind for file, kind in set_up.items() if kinds[file] != Kind.SKILL})
    frozen = set(filter(is_history, workspace.documents))
    return Conventions(
        claims=claims,
        kinds=kinds,
        frozen=frozenset(frozen.union(*(claim.frozen_files() for claim in claims.values()))),
        link_roots=frozenset(root for claim in claims.values() for root in claim.link_roots()),
        readers={
            file: each for file, each in readers.items() if each[0].kind != Kind.SKILL or kinds[file] == Kind.SKILL
        },
    )


def _kind(document: Document, readers: tuple[Reader, ...]) -> str:
    """As harnesses find the file, else by its name."""
    kind = kind_by_name(document.file)
    if kind is Kind.SUBAGENT and is_subagents_note(document.file, document):
        return Kind.PAGE
    found = [reader.kind for reader in readers if reader.kind != Kind.SKILL]
    if kind is Kind.PAGE and not readers and not place_of(document.file):
        return collected_kind(document.file, lambda: document.source) or kind
    return found[0] if found and kind not in (Kind.INSTRUCTIONS, Kind.RULE, Kind.SUBAGENT, Kind.COMMAND) else kind
