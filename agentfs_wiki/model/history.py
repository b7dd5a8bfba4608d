"""What git knows of the workspace's files."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from agentfs_wiki.model.names import Scope


class Change(NamedTuple):
    status: str
    """Git's letter: A, M, D or T. A rename is a D and an A."""
    file: str


class Commit(NamedTuple):
    """In a published site's history, `hash`, `author` and `subject` are empty."""

    hash: str
    time: str
    """The author's time in ISO 8601, with the author's offset."""
    author: str
    subject: str
    scope: Scope
    changes: tuple[Change, ...]


@dataclass(frozen=True, slots=True)
class History:
    commits: tuple[Commit, ...]
    """Newest first within each scope."""
    added: Mapping[str, str]
    """The date of each file's first commit."""
    changed: Mapping[str, str]
    """The date of each file's last change: its last commit, or the file's own time if that is not committed."""
