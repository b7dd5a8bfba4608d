"""What git knows of the workspace's files."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from agentfs_wiki.model.document import Document
from agentfs_wiki.model.names import Scope


class Change(NamedTuple):
    status: str
    """Git's letter: A, M, D or T. A rename is a D and an A."""
    file: str


class Commit(NamedTuple):
    """In a published site's history, `hash`, `author`, `subject` and `coauthors` are empty."""

    hash: str
    time: str
    """The author's time in ISO 8601, with the author's offset."""
    author: str
    subject: str
    scope: Scope
    changes: tuple[Change, ...]
    coauthors: tuple[str, ...] = ()
    """From `Co-authored-by` trailers, where agents sign. No name here or in `author` holds an e-mail address."""


class Deletion(NamedTuple):
    document: Document
    """As it was last committed."""
    commit: Commit


@dataclass(frozen=True, slots=True)
class History:
    commits: tuple[Commit, ...]
    """Newest first within each scope."""
    added: Mapping[str, str]
    """The date of each file's first commit."""
    changed: Mapping[str, str]
    """The date of each file's last change: its last commit, or the file's own time if that is not committed."""
    uncommitted: frozenset[str] = frozenset()
    """The files that `changed` dates by their own time."""
    changed_by: Mapping[str, str] = field(default_factory=dict)
    """For a file whose last change lies beyond a shallow clone's history, the date at which that history begins."""
    shallow: frozenset[Scope] = frozenset()
    """The scopes that are shallow clones."""
    deleted: tuple[Deletion, ...] = ()
    """Markdown that is gone from `context/`, since the record deletes a file once it has served. Newest first."""
