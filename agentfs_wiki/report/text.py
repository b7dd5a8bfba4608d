"""Findings for a person: grouped by file, each with its source line and a next step."""

import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from agentfs_wiki.checks.excerpt import Excerpts
from agentfs_wiki.model.diagnostic import Diagnostic
from agentfs_wiki.model.workspace import Workspace
from agentfs_wiki.report.terminal import printable


def text_report(findings: Sequence[Diagnostic], workspace: Workspace) -> str:
    excerpts = Excerpts(workspace)
    groups = (
        "\n".join(line for finding in group for line in _lines(finding, excerpts))
        for _, group in groupby(findings, lambda finding: finding.file)
    )
    return "\n\n".join((*groups, summary(findings, len(workspace.documents))))


def summary(findings: Sequence[Diagnostic], pages: int) -> str:
    counts = Counter(finding.severity for finding in findings)
    parts = [f"{counts[level]} {level}{'s' * (counts[level] != 1)}" for level in ("error", "warning")]
    return f"{', '.join(parts)}, {counts['info']} info in {pages} page{'s' * (pages != 1)}."


def _lines(finding: Diagnostic, excerpts: Excerpts) -> Iterator[str]:
    place = f"{finding.file}:{finding.line}:{finding.column}"
    yield printable(f"{place}: {finding.severity} [{finding.rule}] {finding.message}")
    if excerpt := excerpts.of(finding):
        before, marked, after = map(printable, excerpt)
        yield f"  {finding.line} | {before}{marked}{after}"
        yield f"  {' ' * len(str(finding.line))} | {' ' * _width(before)}{'^' * max(_width(marked), 1)}"
    yield printable(f"  help: {finding.help}")


def _width(text: str) -> int:
    return sum(0 if unicodedata.combining(c) else 2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text)
