"""What is kept of one revision, so that it can be compared once its files are gone."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from agentfs_wiki.checks.baseline import apply_baseline
from agentfs_wiki.checks.stale_paths import STALE_PATH
from agentfs_wiki.conventions.decisions.liveness import stale_citations
from agentfs_wiki.harnesses.chain import Chain
from agentfs_wiki.harnesses.survey import Survey
from agentfs_wiki.links.imports import follow_imports
from agentfs_wiki.links.live import live_files
from agentfs_wiki.model import Citation, Diagnostic, Wiki
from agentfs_wiki.report.location import path_in_repository
from agentfs_wiki.session import Snapshot


class Start(NamedTuple):
    harness: str
    folder: str


@dataclass(frozen=True, eq=False)
class Side:
    wiki: Wiki
    """Ask it only what it holds in memory: documents, kinds and decisions."""
    findings: list[Diagnostic]
    unaccepted: list[Diagnostic]
    """Those that the baseline does not let pass."""
    targets: dict[Diagnostic, str]
    """The file or folder that a finding's link, import or path is after."""
    paths: dict[str, str]
    """Where each scanned file really lies, from the top of the repository."""
    live: set[str]
    stale_citations: list[Citation]
    harnesses: list[str]
    """Those in use."""
    folders: list[str]
    """Those with a set-up of their own."""
    contexts: dict[Start, list[Chain]]


def read_side(loaded: Snapshot, other: Side | None = None) -> Side:
    """The contexts cover the harnesses and folders of the `other` side too."""
    wiki, findings = loaded.everything, _in_each_copy(loaded.findings)
    workspace, survey = wiki.workspace, Survey(wiki, with_home=False)
    folders = list(survey.folders)
    harnesses = list(dict.fromkeys(each.owner.name for folder in folders for each in survey.shown(folder)))
    wanted = _starts([*harnesses, *(other.harnesses if other else ())], [*folders, *(other.folders if other else ())])
    return Side(
        wiki=wiki,
        findings=findings,
        unaccepted=_in_each_copy(apply_baseline(loaded.findings, workspace).new) if other else findings,
        targets=dict(_targets(wiki, findings)),
        paths={file: path_in_repository(file, workspace) or file for file in workspace.files},
        live=live_files(wiki),
        stale_citations=stale_citations(wiki),
        harnesses=harnesses,
        folders=folders,
        contexts=read_contexts(survey, wanted),
    )


def _in_each_copy(findings: list[Diagnostic]) -> list[Diagnostic]:
    """Which copies are equal may change, while their faults stay."""
    every = [replace(each, file=file, copies=()) for each in findings for file in (each.file, *each.copies)]
    return sorted(every, key=lambda each: (each.file, each.line, each.column))


def _starts(harnesses: Iterable[str], folders: Iterable[str]) -> list[Start]:
    in_order = sorted(set(folders), key=lambda folder: folder.split("/"))
    return [Start(harness, folder) for harness in dict.fromkeys(harnesses) for folder in in_order]


def read_contexts(survey: Survey, wanted: Iterable[Start]) -> dict[Start, list[Chain]]:
    contexts = {}
    for start in wanted:
        harness = survey.harnesses[start.harness]
        # Profiles are the same in every folder, and there are none in a project that does not use them.
        is_void = harness.has_profiles and (start.folder or not harness.is_used())
        contexts[start] = [] if is_void else harness.context(start.folder)
    return contexts


def _targets(wiki: Wiki, findings: list[Diagnostic]) -> Iterator[tuple[Diagnostic, str]]:
    workspace = wiki.workspace
    places = {
        (file, link.line, link.column): found.target
        for file in workspace.documents.keys() & {finding.file for finding in findings}
        for link, found in wiki.links.links(file)
    }
    for each in follow_imports(workspace, workspace.documents, workspace.documents.get):
        # The finding may start at the `@`.
        for column in (each.source.column - 1, each.source.column):
            places[each.importer, each.source.line, column] = each.target or ""
    for finding in findings:
        gone = finding.cause if finding.rule == STALE_PATH.name else ""
        if target := gone or places.get((finding.file, finding.line, finding.column)):
            yield finding, target
