"""Decisions, the relations between them, and the places that cite them."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Decision:
    id: str
    number: str | None
    file: str
    line: int
    title: str
    status: str
    date: str | None
    supersedes: tuple[str, ...]
    amends: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Citation:
    file: str
    line: int
    decision: str


@dataclass(frozen=True, slots=True)
class Decisions:
    by_id: Mapping[str, Decision] = field(default_factory=dict)
    citations: tuple[Citation, ...] = ()
    kinds: Mapping[str, str] = field(default_factory=dict)
    """`decision` for a file that is one decision, `register` for a file that holds several."""
