"""Entries from git: commits, and the changes that no commit holds yet."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from datetime import UTC, datetime, tzinfo
from typing import NamedTuple

from agentfs_wiki.model import Commit, Workspace, grouped, names
from agentfs_wiki.parse.summary import shorten
from agentfs_wiki.site.pages.activity.entry import MAX_TEXT_LENGTH, Activity, FileFacts, Reference
from agentfs_wiki.source.globs import matcher
from agentfs_wiki.source.history_paths import former_files

_VERBS = {"A": "added", "D": "deleted", "M": "changed"}


class _Touched(NamedTuple):
    verb: str
    file: str
    """As git names it."""
    page: str
    """As the wiki names it today."""


class CommitEntries:
    """Makes the entries again only when something was committed, or a file came or went."""

    def __init__(self) -> None:
        self._inputs: object = None
        self._entries: list[Activity] = []

    def of(self, workspace: Workspace, facts: FileFacts) -> list[Activity]:
        inputs = (workspace.history.commits, facts, tuple(workspace.files), workspace.named, workspace.aliases)
        if self._inputs != inputs:
            self._inputs, self._entries = inputs, list(_commit_entries(workspace, facts))
        return self._entries


def common_zone(commits: Iterable[Commit]) -> tzinfo:
    zones = Counter(datetime.fromisoformat(commit.landed).tzinfo or UTC for commit in commits)
    return max(zones, key=zones.__getitem__, default=UTC)


def _commit_entries(workspace: Workspace, facts: FileFacts) -> Iterator[Activity]:
    commits = sorted(workspace.history.commits, key=lambda commit: datetime.fromisoformat(commit.landed), reverse=True)
    zone = common_zone(workspace.history.commits)
    pages = _in_wiki({change.file for commit in commits for change in commit.changes}, workspace)
    for commit in commits:
        if touched := list(_touched(commit, pages)):
            when, text = _on_clock(commit.landed, zone), shorten(commit.subject, MAX_TEXT_LENGTH)
            source = Reference(commit.hash[:7]) if commit.hash else None
            written = "" if _on_clock(commit.time, zone)[:10] == when[:10] else commit.time[:10]
            entry = Activity(when, "commit", commit.scope, text, source, (commit.author, *commit.coauthors))
            yield _with_files(entry._replace(written=written), touched, facts)
        # In older commits, the old name leads to the page that the file became.
        pages |= {old: pages[new] for old, new in commit.renames if new in pages}


def _on_clock(time: str, zone: tzinfo) -> str:
    try:
        return datetime.fromisoformat(time).astimezone(zone).isoformat(" ")[:16]
    except OverflowError:  # The last day of the year 9999.
        return time[:16].replace("T", " ")


def _in_wiki(files: Collection[str], workspace: Workspace) -> dict[str, str]:
    """Those that are or were the agents' files, each with its name in the wiki. Git is asked about whole folders."""
    tree, is_excluded = workspace.tree, matcher(workspace.settings.exclude)
    own = workspace.files.keys() - workspace.named
    found = {file: page for file in files if (page := tree.canonical(file)) in own}
    gone = [file for file in files if file not in found and not is_excluded(file) and tree.kind(file) != "file"]
    if not gone:
        return found
    # Git knows a file behind a symlink by its real name.
    real = {tree.real_name(name) or name for name in own}
    # Other Markdown was probably what its nearest neighbours are: the agents' own, or only named by them.
    is_own = {folder: name in real for name in (*workspace.named, *real) for folder in names.ancestors(name)}
    beside = (file for file in gone if next((is_own[each] for each in names.ancestors(file) if each in is_own), False))
    return found | {file: file for file in (*former_files(gone, real), *filter(names.is_markdown, beside))}


def _touched(commit: Commit, pages: dict[str, str]) -> Iterator[_Touched]:
    came_from = {new: old for old, new in commit.renames if new in pages}
    moved = set(came_from.values())
    for status, file in commit.changes:
        if file in came_from:
            yield _Touched(f"moved from {came_from[file]} to", file, pages[file])
        elif file in pages and file not in moved:
            yield _Touched(_VERBS[status], file, pages[file])


def _with_files(entry: Activity, touched: list[_Touched], facts: FileFacts) -> Activity:
    """The entry with its files, pages first, and with their owners among its agents."""
    listed = sorted(touched, key=lambda each: not names.is_markdown(each.file))
    owners = (facts.owners.get(each.page) for each in touched)
    return entry._replace(
        agents=tuple(dict.fromkeys(filter(None, (*entry.agents, *owners)))),
        all_files=tuple((verb, facts.target(page)._replace(label=file)) for verb, file, page in listed),
        is_private=all(each.page in facts.private for each in touched),
    )


def uncommitted_entries(workspace: Workspace, facts: FileFacts) -> Iterator[Activity]:
    """One for each day, scope and agent. Without git, this is all that is known of most files."""
    history = workspace.history
    edits = {file: history.edits[file] for file in _in_wiki(history.edits, workspace)}
    changes = [(edit.day, "not committed yet", _VERBS[edit.status], file) for file, edit in edits.items()]
    # Git does not follow these, so nothing says whether one is new.
    others = history.uncommitted.intersection(facts.urls).difference(edits, workspace.named)
    changes += ((history.changed[file], "by the time on disk", "saved", file) for file in others)
    groups = grouped(
        ((day, names.scope_of(file), source, facts.owners.get(file)), _Touched(verb, file, file))
        for day, source, verb, file in sorted(changes)
    )
    for (day, scope, source, _), touched in groups.items():
        yield _with_files(Activity(day, "edit", scope, "", Reference(source)), touched, facts)
