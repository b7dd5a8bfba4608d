"""What a part of the site is given, and what it may add."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Generic, TypeVar

from agentfs_wiki.checks.baseline import apply_baseline
from agentfs_wiki.harnesses.survey import Survey
from agentfs_wiki.links.connections import Connections
from agentfs_wiki.model import Claim, Diagnostic, UsageError, Wiki, grouped, names
from agentfs_wiki.publish.contents import Contents
from agentfs_wiki.site.holdings import Holdings
from agentfs_wiki.site.refs import Layout, Ref, RefIndex
from agentfs_wiki.site.urls import Urls
from agentfs_wiki.site.view import Badge, Mark, Panel, Phrase, View

C = TypeVar("C", bound=Claim)


@dataclass(frozen=True)
class Asset:
    """A file of the site that is no page. It is made again only when `inputs` no longer equals the last build's."""

    path: str
    inputs: object
    make: Callable[[], bytes] = field(compare=False)
    is_cached: bool = False
    """Kept for later builds, under a hash of `inputs`. For what is slow to make, and reads no file."""


@dataclass(frozen=True, eq=False)
class SiteContext:
    """What every part of the site may use: the wiki, its findings and its URLs."""

    wiki: Wiki
    findings: Sequence[Diagnostic]
    layout: Layout
    contents: Contents
    urls: Urls
    refs: RefIndex
    phrases: dict[str, list[Phrase]] = field(default_factory=dict)
    """By file. Filled once the features are made, before any is asked for its pages."""

    @cached_property
    def connections(self) -> Connections:
        return Connections(self.wiki)

    @cached_property
    def accepted(self) -> set[Diagnostic]:
        """The findings that the baseline accepts. A published site does not tell."""
        workspace = self.wiki.workspace
        if not workspace.published:
            with suppress(UsageError):  # The log tells of a damaged baseline.
                return set(self.findings).difference(apply_baseline(self.findings, workspace).new)
        return set()

    @cached_property
    def holdings(self) -> Holdings:
        return Holdings(self.wiki, self.survey)

    @cached_property
    def survey(self) -> Survey:
        return Survey(self.wiki)

    @cached_property
    def files_by_folder(self) -> dict[str, list[str]]:
        """Documents and source files, in name order."""
        files = sorted((*self.wiki.workspace.documents, *self.contents.sources))
        return grouped((names.parent(file), file) for file in files)


class Feature:
    """A part of the site. It adds pages, or parts of documents' pages, each with the name of its file."""

    def __init__(self, site: SiteContext) -> None:
        self.site, self.wiki, self.workspace = site, site.wiki, site.wiki.workspace

    def pages(self) -> Iterable[View]:
        return ()

    def panels(self) -> Iterable[tuple[str, Panel]]:
        return ()

    def badges(self) -> Iterable[tuple[str, Badge]]:
        return ()

    def marks(self) -> Iterable[tuple[str, Mark]]:
        return ()

    def phrases(self) -> Iterable[tuple[str, Phrase]]:
        return ()

    def refs(self) -> Iterable[Ref]:
        """Things that are no files, but that `ref(name)` should know."""
        return ()

    def assets(self) -> Iterable[Asset]:
        return ()


class ConventionFeature(Feature, Generic[C]):
    """The pages of one convention. It is made only where that convention is claimed."""

    def __init__(self, site: SiteContext, claim: C) -> None:
        super().__init__(site)
        self.claim = claim
