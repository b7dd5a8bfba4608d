"""The Problems page, and each page's own findings."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, fields, replace
from functools import cached_property, lru_cache
from operator import attrgetter
from typing import Any, NamedTuple

from agentfs_wiki.checks.excerpt import Excerpt, Excerpts
from agentfs_wiki.checks.stale_paths import STALE_PATH
from agentfs_wiki.model import SEVERITIES, Diagnostic, Document, Fix, grouped
from agentfs_wiki.site.feature import Feature
from agentfs_wiki.site.view import CODE_INDENT, GONE_IN_CODE, GONE_PATH, Panel, Phrase, View

PROBLEMS_URL = "problems/"
_MAX_FOR_A_FILE = 200
_ALL_FIELDS = attrgetter(*(field.name for field in fields(Diagnostic)))


@dataclass(frozen=True, slots=True)
class ShownFinding(Diagnostic):
    # Findings are equal without these two, and a page is made again only when its data differs.
    fix: Fix | None = None
    copies: tuple[str, ...] = ()
    is_accepted: bool = False


class Entry(NamedTuple):
    """A site's own copy of macros.html unpacks this, so it stays a pair."""

    finding: ShownFinding
    excerpt: Excerpt | None


class Problems(Feature):
    def pages(self) -> Iterator[View]:
        worst_first = sorted(self._by_file.items(), key=lambda item: SEVERITIES.index(item[1][0][0].severity))
        data = {
            "files": worst_first,
            "counts": Counter(finding.severity for finding in self.site.findings),
            "accepted": len(self.site.accepted),
            "most": _MAX_FOR_A_FILE,
            "published": self.workspace.published,
        }
        yield View(PROBLEMS_URL, "Problems", "problems.html", data, "health", nav=20, wide=True)

    def panels(self) -> Iterator[tuple[str, Panel]]:
        on_page: dict[str, list[Entry]] = {}
        for file, findings in self._by_file.items():
            for name in dict.fromkeys((file, *(copy for entry in findings for copy in entry.finding.copies))):
                shown = [entry for entry in findings if name == file or name in entry.finding.copies]
                on_page.setdefault(name, []).extend(map(_without_copies, shown))
        for file, findings in on_page.items():
            findings.sort(key=lambda entry: SEVERITIES.index(entry.finding.severity))
            yield file, Panel("page-problems.html", {"findings": findings, "most": _MAX_FOR_A_FILE}, "above")

    def phrases(self) -> Iterator[tuple[str, Phrase]]:
        lines_of = lru_cache(1)(Document.lines)
        for each in self.site.findings:
            if each.rule == STALE_PATH.name:
                line = lines_of(self.workspace.documents[each.file])[each.line - 1]
                text = line.lstrip(CODE_INDENT)
                start = each.column - 1 - (len(line) - len(text))
                for file in (each.file, *each.copies):
                    yield file, Phrase(each.subject, 0, 0, "", GONE_PATH, each.message)
                    yield file, Phrase(text, start, start + each.length, "", GONE_IN_CODE, each.message)

    @cached_property
    def _by_file(self) -> dict[str, list[Entry]]:
        workspace, accepted = self.workspace, self.site.accepted
        found = grouped((each.file, (*_ALL_FIELDS(each), each in accepted)) for each in self.site.findings)
        # A source line may hold a comment, or the target of a link to a withheld file.
        documents = {} if workspace.published else workspace.documents
        return {file: workspace.memo(_entries, documents.get(file), tuple(own)) for file, own in found.items()}


def _without_copies(entry: Entry) -> Entry:
    return Entry(replace(entry.finding, copies=()), entry.excerpt) if entry.finding.copies else entry


def _entries(document: Document | None, findings: tuple[tuple[Any, ...], ...]) -> list[Entry]:
    """Worst first. Each finding is given as its fields, since findings that differ in some are still equal."""
    excerpts = Excerpts({document.file: document} if document else {})
    shown = sorted((ShownFinding(*each) for each in findings), key=lambda each: SEVERITIES.index(each.severity))
    return [Entry(each, excerpts.of(each)) for each in shown]
