"""Runs git. Every call is read-only, and runs no program that a repository names.

Code outside `source/` asks `Git` instead.
"""

import os
import re
import subprocess
from collections.abc import Collection

# More would overflow a Windows command line.
_MAX_PATHS = 200
# A hook sets these for its own repository; they would misdirect a call about another.
_INHERITED = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX", "GIT_COMMON_DIR")
_OPTIONS = (
    "--no-optional-locks",
    "--literal-pathspecs",
    "-c",
    "core.fsmonitor=false",
    "-c",
    "log.showSignature=false",
    "-c",
    "core.quotePath=false",
)
# These never compare a file on disk with git's copy, for which git would run the file's filter.
_NEED_NO_FILTER = frozenset(
    (
        "cat-file",
        "check-attr",
        "config",
        "diff-tree",
        "for-each-ref",
        "init",
        "log",
        "ls-tree",
        "merge-base",
        "rev-parse",
        "symbolic-ref",
    )
)
# Git only warns of ignore rules that it may not read, and then lists what they cover.
_UNREAD_RULES = re.compile(r"unable to access '.*(?<!attributes)': Permission denied")


class GitError(Exception):
    """Git is missing or fails. The message is its own."""


def git(folder: str, *arguments: str, given: bytes = b"") -> str | None:
    """What git prints, or None if git is missing or fails."""
    try:
        return _run(folder, arguments, given)[0]
    except GitError:
        return None


def git_or_raise(folder: str, *arguments: str, given: str = "", **variables: str) -> str:
    """What git prints, with more `variables` in its environment. Raises `GitError`."""
    return _run(folder, arguments, given.encode(errors="surrogateescape"), **variables)[0]


def list_files(folder: str) -> str:
    """Tracked files, and untracked ones that are not ignored, each ended by a zero byte. Raises `GitError`."""
    output, warnings = _run(folder, ("ls-files", "-z", "--cached", "--others", "--exclude-standard"))
    if unread := _UNREAD_RULES.search(warnings):
        raise GitError(unread[0])
    return output


def pathspecs(paths: Collection[str]) -> tuple[str, ...]:
    """The paths as arguments for git, or the whole folder if they are too many."""
    return tuple(sorted(paths)) if len(paths) <= _MAX_PATHS else (".",)


def _run(folder: str, arguments: tuple[str, ...], given: bytes = b"", **variables: str) -> tuple[str, str]:
    environment = {key: value for key, value in os.environ.items() if key not in _INHERITED}
    # Without a ceiling, git passes over a damaged `.git` and answers for a repository further up.
    ceiling = os.path.dirname(repository_top(folder) or folder)
    environment |= {"GIT_NO_LAZY_FETCH": "1", "GIT_CEILING_DIRECTORIES": ceiling, "LC_ALL": "C", **variables}
    environment["GIT_ALLOW_PROTOCOL"] = "none"  # A git from before 2024 does not know GIT_NO_LAZY_FETCH.
    options = (*_OPTIONS, *(_without_filters(folder) if _may_filter(arguments) else ()))
    try:
        done = subprocess.run(
            ["git", *options, *arguments], cwd=folder, env=environment, input=given, capture_output=True, check=False
        )
    except OSError as error:
        raise GitError(f"git cannot be run: {error.strerror}") from error
    said = done.stderr.decode(errors="replace").strip()
    if done.returncode:
        raise GitError(said or f"git ended with status {done.returncode}")
    return done.stdout.decode(errors="surrogateescape"), said


def _may_filter(arguments: tuple[str, ...]) -> bool:
    return "--modified" in arguments if arguments[0] == "ls-files" else arguments[0] not in _NEED_NO_FILTER


def _without_filters(folder: str) -> list[str]:
    """Git's options that turn off each filter."""
    keys = (git(folder, "config", "-z", "--name-only", "--get-regexp", r"^filter\.") or "").split("\0")[:-1]
    if odd := next((key for key in keys if "=" in key), None):
        raise GitError(f"Git's setting {odd} cannot be turned off, and no filter may run. Rename the filter.")
    filters = sorted({key.rpartition(".")[0] for key in keys})
    settings = [f"{each}.{key}" for each in filters for key in ("clean=", "smudge=", "process=", "required=false")]
    return [word for setting in (*settings, "core.safecrlf=false") for word in ("-c", setting)]


def repository_top(folder: str) -> str | None:
    """The nearest folder at or above this one that has a `.git`."""
    while not os.path.lexists(os.path.join(folder, ".git")):
        folder, last = os.path.split(folder)
        if not last:
            return None
    return folder
