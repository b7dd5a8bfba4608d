"""Findings for a person: each cause once, with its source line, a next step and its other places."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

import click

from agentfs_wiki.checks.baseline import can_be_accepted
from agentfs_wiki.checks.baseline_file import AcceptedFinding
from agentfs_wiki.checks.excerpt import Excerpt, Excerpts
from agentfs_wiki.model import Diagnostic, Settings, Workspace
from agentfs_wiki.parse.secrets import masked
from agentfs_wiki.parse.summary import plural
from agentfs_wiki.report.overview import baseline_command, by_folder, by_rule, fix_command
from agentfs_wiki.report.terminal import printable

_COLOURS = {"error": "red", "warning": "yellow", "info": "blue"}
_MAX_PLACES = 20
# From this many findings on, a report is too long to take in.
_MANY = 20


def text_report(
    findings: Sequence[Diagnostic],
    workspace: Workspace,
    accepted: int = 0,
    mended: Sequence[AcceptedFinding] = (),
    *,
    colour: bool = False,
    no_baseline: bool = False,
    coverage: str = "",
) -> str:
    excerpts = Excerpts(workspace.documents)
    style: Callable[..., str] = click.style if colour else lambda text, **_: text
    groups = [
        "\n".join(line for same in in_file for line in finding_lines(same, excerpts.of(same[0]), style))
        for _, in_file in groupby(_by_cause(findings), lambda same: same[0].file)
    ]
    if mended:
        heading = style("Fixed since the baseline was written; --write-baseline drops them:", fg="green")
        groups.append("\n".join((heading, *(f"  {mended_line(entry)}" for entry in mended))))
    groups += _closing(findings, workspace.settings, no_baseline, style)
    groups += [coverage] if coverage else []
    return "\n\n".join((*groups, style(summary(findings, len(workspace.documents), accepted, len(mended)), bold=True)))


def summary(findings: Sequence[Diagnostic], pages: int, accepted: int = 0, mended: int = 0) -> str:
    counts = Counter(finding.severity for finding in findings)
    found = f"{plural(counts['error'], 'error')}, {plural(counts['warning'], 'warning')}, {counts['info']} info"
    parts = [f"{found} in {plural(pages, 'page')}"]
    if accepted:
        parts.append(f"the baseline accepts {accepted} more")
    if mended:
        parts.append(f"{mended} fixed")
    return "; ".join(parts) + "."


def mended_line(entry: AcceptedFinding) -> str:
    return printable(f"{entry.file}: [{entry.rule}] {entry.message}".rstrip())


def _by_cause(findings: Sequence[Diagnostic]) -> list[list[Diagnostic]]:
    groups: dict[object, list[Diagnostic]] = {}
    for each in findings:
        groups.setdefault((each.rule, each.severity, each.cause or (each.message, each.help)), []).append(each)
    return list(groups.values())


def _closing(
    findings: Sequence[Diagnostic], settings: Settings, no_baseline: bool, style: Callable[..., str]
) -> Iterator[str]:
    if len(findings) >= _MANY:
        yield "\n".join((style("By rule:", bold=True), *by_rule(findings)))
        yield "\n".join((style("By folder:", bold=True), *by_folder(findings)))
    if fixable := sum(1 for finding in findings if finding.fix):
        command = fix_command(settings, no_baseline=no_baseline)
        yield f"To mend the {fixable} marked (fixable), run this; --dry-run shows the diff:\n  {command}"
    if len(findings) >= _MANY and any(map(can_be_accepted, findings)):
        yield (
            "To accept today's errors and warnings, so that only new ones fail, run this and commit the file:\n"
            f"  {baseline_command(settings)}"
        )


def finding_lines(same: list[Diagnostic], excerpt: Excerpt | None, style: Callable[..., str]) -> Iterator[str]:
    finding = same[0]
    colour = _COLOURS[finding.severity]
    place = style(printable(f"{finding.file}:{finding.line}:{finding.column}:"), bold=True)
    yield f"{place} {style(finding.severity, fg=colour, bold=True)} [{finding.rule}] {printable(finding.message)}"
    if excerpt:
        before, marked, after = map(printable, excerpt)
        number = str(finding.line)
        yield f"  {style(f'{number} |', dim=True)} {before}{marked}{after}"
        carets = style("^" * max(_width(marked), 1), fg=colour)
        yield f"  {' ' * len(number)} {style('|', dim=True)} {' ' * _width(before)}{carets}"
    yield f"  {style('help:', fg='cyan')} {printable(finding.help)}{' (fixable)' if finding.fix else ''}"
    if len(places := [_place(each, file) for each in same for file in (each.file, *each.copies)]) > 1:
        yield f"  {style(f'{len(places)} places', bold=True)}; the others:"
        yield from places[1:_MAX_PLACES]
        if rest := places[_MAX_PLACES:]:
            yield f"    and {len(rest)} more, which --format json lists"


def _place(finding: Diagnostic, file: str) -> str:
    place = f"    {file}:{finding.line}:{finding.column}"
    if file != finding.file:
        return printable(f"{place}  (an equal copy)")
    return printable(f"{place}  Write '{masked(finding.fix.new)}'. (fixable)" if finding.fix else place)


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(0 if unicodedata.combining(c) else 2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text)
