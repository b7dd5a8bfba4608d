"""Reads each scope's history with one `git log`."""

from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from functools import lru_cache

from agentfs_wiki.model import names
from agentfs_wiki.model.history import Change, Commit, History
from agentfs_wiki.model.names import USER_ROOT, Scope
from agentfs_wiki.model.workspace import SourceFile
from agentfs_wiki.scan.git import git
from agentfs_wiki.scan.tree import DiskTree

# More would overflow a Windows command line.
_MOST_PATHS = 200


def read_history(tree: DiskTree, files: Mapping[str, SourceFile]) -> History:
    commits: list[Commit] = []
    committed: set[str] = set()
    real_names = {name: tree.real_name(name) or name for name in files}
    checkouts: dict[Scope, str] = {}
    if tree.project.in_git:
        checkouts["project"] = tree.root
    if tree.personal and tree.personal.in_git and tree.user != tree.root:
        checkouts["user"] = tree.personal.folder
    for scope, folder in checkouts.items():
        own = [name for name in real_names.values() if names.scope_of(name) == scope and not name.startswith("../")]
        state = git(folder, "rev-parse", "--show-prefix", "--is-shallow-repository", "HEAD")
        if not own or state is None:
            continue
        prefix, shallow, head = state.split("\n")[-4:-1]
        paths = _paths(own) if scope == "project" else (".",)
        commits += _log(folder, head, paths, scope, shallow == "true")
        edited = set(_uncommitted(folder, prefix, paths, scope))
        committed.update(name for name in own if name not in edited and not tree.is_ignored(name))

    added: dict[str, str] = {}
    last: dict[str, str] = {}
    for commit in commits:
        for change in commit.changes:
            last.setdefault(change.file, commit.time[:10])
            if change.status == "A":
                added[change.file] = commit.time[:10]
    changed = {}
    for name, real in real_names.items():
        if real not in committed:
            changed[name] = datetime.fromtimestamp(max(files[name].stamp[0], 0) / 1e9, UTC).date().isoformat()
        elif real in last:
            changed[name] = last[real]
    return History(tuple(commits), {name: added[real] for name, real in real_names.items() if real in added}, changed)


def _paths(files: list[str]) -> tuple[str, ...]:
    """Folders that cover the files and their deleted neighbours, without the source code around an AGENTS.md."""
    paths = set()
    for name in files:
        top = name.partition("/")[0]
        if top in (".agents", "context", "specs", "skills", "knowledge") or top == name:
            paths.add(top)
        else:
            paths.add(name if names.is_instructions(name) else names.parent(name))
    return tuple(sorted(paths)) if len(paths) <= _MOST_PATHS else (".",)


def _named(path: str, scope: Scope) -> str:
    return f"{USER_ROOT}/{path}" if scope == "user" else path


@lru_cache(maxsize=4)
def _log(folder: str, head: str, paths: tuple[str, ...], scope: Scope, shallow: bool) -> tuple[Commit, ...]:
    layout = "--format=%x00%x00%H%x00%P.%x00%aI%x00%an.%x00%s."
    options = ("-z", "--name-status", "--no-renames", "--no-merges", "--relative", "--root", "--no-follow")
    output = git(folder, "log", layout, *options, head, "--", *paths) or ""
    commits = []
    for record in output.split("\0\0"):
        fields = record.strip("\0").split("\0")
        if len(fields) < 5:
            continue
        commit, parents, time, author, subject, *rest = fields
        # A shallow clone's oldest commit seems to add every file, which would date them all wrongly.
        if shallow and parents == ".":
            continue
        pairs = zip(rest[::2], rest[1::2], strict=False)
        changes = tuple(Change(status.strip(), _named(path, scope)) for status, path in pairs)
        commits.append(Commit(commit, time, author[:-1], subject[:-1], scope, changes))
    return tuple(commits)


def _uncommitted(folder: str, prefix: str, paths: tuple[str, ...], scope: Scope) -> Iterator[str]:
    options = ("--porcelain", "-z", "--no-renames", "--untracked-files=all", "--ignore-submodules")
    for entry in (git(folder, "status", *options, "--", *paths) or "").split("\0")[:-1]:
        yield _named(entry[3 + len(prefix) :], scope)
