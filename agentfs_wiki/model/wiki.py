"""An analysed workspace, and the hooks through which a convention adds to it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, NamedTuple, TypeVar

from agentfs_wiki.model.decision import Decisions
from agentfs_wiki.model.diagnostic import Diagnostic
from agentfs_wiki.model.profile import Event, Profile
from agentfs_wiki.model.resolution import LinkIndex
from agentfs_wiki.model.workspace import Workspace


class StatedEdge(NamedTuple):
    """An edge between two documents. A link on that line to the same target takes its kind."""

    source: str
    target: str
    kind: str
    line: int


class Reader(NamedTuple):
    """One way in which a harness finds a file by itself."""

    harness: str
    kind: str
    path: str
    """The name under which it finds the file. It differs from the file's own name if a symlink leads there."""
    folder: str
    """The folder whose set-up it is: `web` for `web/.claude/rules/a.md`, `~` in a home folder, or the plugin's."""
    plugin: str = ""
    """The name of the plugin that holds it. Such a file loads only where the plugin is installed."""


class Claim:
    """What one convention found in a workspace that claims it."""

    def kinds(self) -> Iterable[tuple[str, str]]:
        """File and kind. A file that two conventions name takes its kind from the one listed first."""
        return ()

    def frozen_files(self) -> Iterable[str]:
        """History that must not be edited, where a dead link is only a warning."""
        return ()

    def link_roots(self) -> Iterable[str]:
        """Folders that `/x` starts from, for the files inside them."""
        return ()

    def bundled_files(self) -> Iterable[str]:
        """Files other than Markdown that belong in the site even if nothing links to them."""
        return ()

    def outdated(self) -> Iterable[tuple[str, str]]:
        """Files that should no longer be relied on, each with a word for why."""
        return ()

    def relations(self, wiki: "Wiki") -> Iterable[StatedEdge]:
        return ()

    def profiles(self) -> Iterable[Profile]:
        return ()

    def events(self) -> Iterable[Event]:
        return ()

    def check_publishable(self, wiki: "Wiki") -> Iterable[Diagnostic]:
        """The checks of its rules that have `published=True`."""
        return ()

    def check(self, wiki: "Wiki") -> Iterable[Diagnostic]:
        """Its other checks. They do not run for a published site, which would not list their findings."""
        return ()

    def adjust(self, problem: Diagnostic) -> Diagnostic | None:
        """What a finding of the parser amounts to under this convention; None if the format allows it."""
        return problem


C = TypeVar("C", bound=Claim)
T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Conventions:
    claims: Mapping[str, Claim]
    """By the convention's name, for those that are claimed."""
    kinds: Mapping[str, str]
    """The kind of every document; `page` if nothing more is known."""
    frozen: frozenset[str]
    link_roots: frozenset[str]
    readers: Mapping[str, tuple[Reader, ...]]
    """For each instruction file, rule, skill, subagent and command that a harness finds by itself."""

    def claim(self, kind: type[C]) -> C | None:
        return next((claim for claim in self.claims.values() if isinstance(claim, kind)), None)

    def profiles(self) -> list[Profile]:
        return [profile for claim in self.claims.values() for profile in claim.profiles()]


@dataclass(frozen=True, eq=False)
class Wiki:
    workspace: Workspace
    conventions: Conventions
    links: LinkIndex
    decisions: Decisions
    derived: dict[object, Any] = field(default_factory=dict, init=False, repr=False)

    def kind(self, file: str) -> str:
        return self.decisions.kinds.get(file) or self.conventions.kinds.get(file, "file")

    def harnesses(self, file: str) -> list[str]:
        """The names of the harnesses that find a file by themselves."""
        return sorted({reader.harness for reader in self.conventions.readers.get(file, ())})


def per_wiki(compute: Callable[[Wiki], T]) -> Callable[[Wiki], T]:
    """Makes a function a cached property of the wiki, which cannot import it. The result must not be changed."""

    @wraps(compute)
    def remembered(wiki: Wiki) -> T:
        if compute not in wiki.derived:
            wiki.derived[compute] = compute(wiki)
        result: T = wiki.derived[compute]
        return result

    return remembered
