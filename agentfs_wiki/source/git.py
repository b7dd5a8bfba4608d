"""What the rest of the package asks git."""

from collections.abc import Collection, Mapping
from functools import lru_cache, partial
from pathlib import Path

from agentfs_wiki.model import History, Scope, SourceFile, names
from agentfs_wiki.source.departures import DepartureLog, committed_departures, read_head
from agentfs_wiki.source.forge import remote_branch
from agentfs_wiki.source.git_command import git, repository_top
from agentfs_wiki.source.history import HistoryReader, Parse
from agentfs_wiki.source.line_dates import read_line_dates
from agentfs_wiki.source.moves import Moves
from agentfs_wiki.source.tree import DiskTree

__all__ = ["Git", "repository_top"]


class Git:
    """Answers questions about a repository. A session has one, `workspace.memo(Git)`.

    Slow answers are kept until there is a new commit.
    The answers are not filtered for privacy. Where git is missing or fails, they are empty.
    """

    def __init__(self) -> None:
        self._history = HistoryReader()
        self._departures = lru_cache(4)(committed_departures)
        self._line_dates = lru_cache(256)(lambda file, changed: read_line_dates(file))
        self._output = lru_cache(16)(git)

    def history(self, tree: DiskTree, files: Mapping[str, SourceFile], parse: Parse, cache: Path | None) -> History:
        return self._history.read(tree, files, parse, partial(self._committed_departures, cache))

    def tracking(self, tree: DiskTree) -> dict[str, bool]:
        """Every file of the project that git does not ignore, and whether it has been added. Without git, all have."""
        listed = git(tree.root, "ls-files", "-z", "--cached") if tree.project.in_git else None
        tracked = set(tree.project.files if listed is None else map(names.from_path, listed.split("\0")))
        return {name: name in tracked for name in tree.project.files}

    def line_dates(self, file: SourceFile, changed: str) -> tuple[str, ...]:
        """The day that each line was committed. Git is asked again when the file or `changed`, its date, differs."""
        return self._line_dates(file, changed)

    def moves(self, tree: DiskTree, scope: Scope, cache: Path | None) -> Moves | None:
        """Every rename and deletion in the scope's repository. `cache` is the file that keeps git's answers."""
        folder = tree.root if scope == "project" else tree.user
        top = repository_top(folder) if folder and tree.project.at(folder).in_git else None
        if not top or not (state := read_head(top)):
            return None
        head, is_shallow = state
        committed = self._committed_departures(cache, top, head, is_shallow)
        return Moves(DepartureLog(top, head, is_shallow, committed, cache), tree)

    def first_days(self, moves: Moves, files: Collection[str]) -> dict[str, str]:
        return moves.first_days(files, self._output)

    def _committed_departures(self, cache: Path | None, top: str, head: str, is_shallow: bool) -> str:
        # A shallow clone's history grows without a new commit, so it is never kept.
        return committed_departures(top, head, None) if is_shallow else self._departures(top, head, cache)

    def default_branch(self, folder: str) -> str:
        """The remote's default branch; else `main` or `master` if it exists; else the current one."""
        if remote := remote_branch(folder):
            return remote
        local = (git(folder, "for-each-ref", "--format=%(refname:short)", "refs/heads") or "").split()
        current = (git(folder, "symbolic-ref", "--short", "HEAD") or "main").strip()
        return next((name for name in ("main", "master") if name in local), current)

    def committed_text(self, folder: str, commit: str, file: str) -> str:
        """A file as it was in the commit with this hash."""
        return self._output(folder, "cat-file", "blob", f"{commit}:./{file}") or ""

    def words_in_code(self, folder: str, words: Collection[str]) -> set[str] | None:
        """Those of the words that occur in a file that is not Markdown. None without git, or without words."""
        if not words or git(folder, "rev-parse", "--git-dir") is None:
            return None
        options = ("--untracked", "-I", "-z", "-o", "-w", "-F", "--no-color", "--no-line-number", "--no-column")
        output = git(folder, "grep", *options, "-f", "-", given="\n".join(sorted(words)).encode()) or ""
        hits = (line.rpartition("\0") for line in output.split("\n"))
        return {word for file, _, word in hits if not names.is_markdown(file)}
