"""The one place that runs git. Every call is read-only."""

import os
import subprocess

# A hook sets these for its own repository; they would misdirect a call about another.
_INHERITED = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX", "GIT_COMMON_DIR")
_OPTIONS = ("--no-optional-locks", "--literal-pathspecs", "-c", "core.fsmonitor=false", "-c", "log.showSignature=false")


def git(folder: str, *arguments: str, given: bytes = b"") -> str | None:
    """What git prints, or None if git is missing or fails."""
    environment = {key: value for key, value in os.environ.items() if key not in _INHERITED}
    environment["GIT_NO_LAZY_FETCH"] = "1"
    try:
        done = subprocess.run(
            ["git", *_OPTIONS, *arguments],
            cwd=folder,
            env=environment,
            input=given,
            capture_output=True,
            check=False,
        )
    except OSError:
        return None
    return done.stdout.decode(errors="surrogateescape") if done.returncode == 0 else None


def repository_top(folder: str) -> str | None:
    """The nearest folder at or above this one that has a `.git`."""
    while not os.path.lexists(os.path.join(folder, ".git")):
        folder, last = os.path.split(folder)
        if not last:
            return None
    return folder
