"""Runs every check, and applies the settings and comments that change a finding."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from agentfs_wiki.checks import decisions, files, imports, instructions, links, secrets, skipped, stale_paths
from agentfs_wiki.checks.copies import once_for_copies
from agentfs_wiki.checks.fixes import with_safe_fixes
from agentfs_wiki.checks.silencing import RULES as SILENCING_RULES
from agentfs_wiki.checks.silencing import is_silenced, unknown_rule_comments
from agentfs_wiki.conventions import CONVENTIONS
from agentfs_wiki.model import SEVERITIES, Diagnostic, Memo, Rule, Wiki
from agentfs_wiki.parse.secrets import masked

_CHECKS: tuple[tuple[Callable[[Wiki], Iterable[Diagnostic]], tuple[Rule, ...]], ...] = (
    (links.check, links.RULES),
    (files.check, files.RULES),
    (decisions.check, decisions.RULES),
    (stale_paths.check, stale_paths.RULES),
    (secrets.check, secrets.RULES),
    (instructions.check, instructions.RULES),
    (imports.check, imports.RULES),
    (skipped.check, skipped.RULES),
)

RULES: dict[str, Rule] = {
    rule.name: rule
    for group in (*(rules for _, rules in _CHECKS), *(each.RULES for each in CONVENTIONS), SILENCING_RULES)
    for rule in group
}


def check(wiki: Wiki, *, every_rule: bool = False) -> list[Diagnostic]:
    """All findings, by file and line. In a published workspace, only those of `published` rules unless `every_rule`."""
    every_rule = every_rule or not wiki.workspace.published
    documents, levels = wiki.workspace.documents, wiki.workspace.settings.rules
    kept = []
    for finding in stale_paths.without_imports(dict.fromkeys(_findings(wiki, every_rule))):
        rule, level = RULES[finding.rule], levels.get(finding.rule)
        if level == "off" or not (every_rule or rule.published):
            continue
        if finding.file in documents and is_silenced(documents[finding.file], finding):
            continue
        if level:
            # A finding that its rule has already lowered, such as a dead link in a log, is not raised again.
            lowered = SEVERITIES.index(finding.severity) > SEVERITIES.index(rule.severity)
            finding = replace(
                finding, severity=max(level, finding.severity, key=SEVERITIES.index) if lowered else level
            )
        if finding.severity == "error" and finding.file in wiki.workspace.named:
            finding = replace(finding, severity="warning")
        kept.append(_without_secrets(finding, wiki.workspace.memo))
    kept = once_for_copies(with_safe_fixes(kept, wiki), wiki)
    return sorted(kept, key=lambda finding: (finding.file, finding.line, finding.column, finding.rule, finding.message))


def _without_secrets(finding: Diagnostic, memo: Memo) -> Diagnostic:
    if finding.fix and any(masked(text) != text for text in (finding.fix.old, finding.fix.new)):
        finding = replace(finding, fix=None)
    texts = (finding.message, finding.help, finding.subject)
    if all(memo(masked, text) == text for text in texts):
        return finding
    return replace(finding, message=masked(finding.message), help=masked(finding.help), subject=masked(finding.subject))


def _findings(wiki: Wiki, every_rule: bool) -> Iterator[Diagnostic]:
    for run, rules in _CHECKS:
        if every_rule or any(rule.published for rule in rules):
            yield from run(wiki)
    for claim in wiki.conventions.claims.values():
        yield from claim.check_publishable(wiki)
        if every_rule:
            yield from claim.check(wiki)
    for document in wiki.workspace.documents.values():
        yield from unknown_rule_comments(document, RULES)


def failing(findings: Iterable[Diagnostic], fail_on: str) -> list[Diagnostic]:
    """The findings that fail a check or a build."""
    severities = {"error": ("error",), "warning": ("error", "warning"), "never": ()}[fail_on]
    return [finding for finding in findings if finding.severity in severities]
