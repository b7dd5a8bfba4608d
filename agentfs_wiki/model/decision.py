"""Decisions, the relations between them, and the places that cite them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

Status = Literal["accepted", "proposed", "superseded", "deprecated", "rejected", "upcoming"]
RelationKind = Literal["supersedes", "amends"]


@dataclass(frozen=True, slots=True)
class Decision:
    id: str
    """`file#anchor`. It is never the name of a file."""
    number: str | None
    label: str
    """What people call it: `Decision 7`, `ADR-0012`, `D17`. Empty if it has only a title."""
    register: str
    """The file that holds it among others, or the folder in which it is a file."""
    file: str
    line: int
    end_line: int
    anchor: str
    """Its place in a one-file register; empty for a decision that is a file."""
    title: str
    status: Status
    """An amended decision is still accepted, and so is one that states no status. `upcoming`: see `decisions_today`."""
    written_status: str
    status_line: int
    """0 if it states no status."""
    date: str | None
    """As written. `decisions.dating` asks git for the others."""
    supersedes: tuple[str, ...] = ()
    amends: tuple[str, ...] = ()
    ended: str | None = None
    """The day on which it says that it was superseded or deprecated."""

    @property
    def name(self) -> str:
        return f"{self.label}: {self.title}" if self.label and self.title != self.label else self.title


class Evidence(NamedTuple):
    file: str
    line: int
    words: str


class Relation(NamedTuple):
    newer: str
    older: str
    kind: RelationKind
    evidence: Evidence
    binding: bool
    """False while the newer one is only proposed, or was rejected, and the older does not say that it is replaced."""
    date: str | None = None
    """The day on which it took effect, if either side says so."""


class Citation(NamedTuple):
    file: str
    line: int
    decision: str
    written: str = ""
    """The words that name it, or a link's target."""
    is_link: bool = False
    phrase: str = ""
    """The whole of `decisions 3 and 7`, in which `written` starts at `offset`.

    Empty if the same words mean something else elsewhere on the page.
    """
    offset: int = 0
    sentence: str = ""
    within: str = ""
    """The entry of a register in which it stands."""
    historical: bool = False
    """The sentence strikes it out, says that it was replaced, or names a successor."""


class Dangling(NamedTuple):
    """Words that can only mean a decision, of which there is none."""

    file: str
    line: int
    written: str
    register: str


class Citations:
    """The places that cite decisions. This class has none; `CitationFinder` reads each file on first use."""

    def __iter__(self) -> Iterator[Citation]:
        return iter(())

    def in_file(self, file: str) -> Sequence[Citation]:
        return ()

    def dangling_in(self, file: str) -> Sequence[Dangling]:
        return ()


class Duplicate(NamedTuple):
    first: str
    again: str
    certain: bool
    """False if it may be meant, as when one file is an annex of the other."""


@dataclass(frozen=True, slots=True)
class Decisions:
    by_id: Mapping[str, Decision] = field(default_factory=dict)
    """Register by register, each in the order that it was written."""
    citations: Citations = field(default_factory=Citations)
    kinds: Mapping[str, str] = field(default_factory=dict)
    """`decision` for a file that is one decision, `register` for a file that holds several."""
    relations: tuple[Relation, ...] = ()
    current: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """For a replaced decision, those at the end of its chain."""
    cycles: tuple[tuple[Relation, ...], ...] = ()
    duplicates: tuple[Duplicate, ...] = ()
    dangling: tuple[Dangling, ...] = ()
    """Those in relations. `citations` has the others."""
    still_accepted: tuple[str, ...] = ()
    """Replaced, though their own status says that they stand."""
