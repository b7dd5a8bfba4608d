"""Layer 1. It finds nothing itself: each check is a view over the findings of some rules."""

from collections.abc import Sequence
from typing import NamedTuple

from agentfs_wiki.conventions import journal
from agentfs_wiki.health.report import Check, Detail, count, judged
from agentfs_wiki.health.target import NOT_CLAIMED, Target
from agentfs_wiki.model import names
from agentfs_wiki.model.diagnostic import Diagnostic

NEEDS_PRIVATE_FILES = "This needs the private files too, which a published site does not have."


class _View(NamedTuple):
    failing: tuple[str, ...]
    warning: tuple[str, ...]
    if_clean: str
    needs_agentfs: bool = True
    published: bool = False
    """Whether the published files alone can answer it."""


VIEWS = {
    "S1": _View(
        ("broken-link", "broken-anchor"),
        ("machine-link", "ignored-target", "unicode-mismatch", "unresolved-wikilink", "dangling-symlink"),
        "No link or anchor is dead.",
        needs_agentfs=False,
    ),
    "S2": _View(
        ("log-out-of-order", "missing-log"), ("malformed-log-heading",), "The log is newest first.", True, True
    ),
    "S3": _View(
        ("unindexed-file", "unlisted-profile", "stale-index-entry", "missing-index", "broken-link"),
        (),
        "The indexes agree with the disk.",
    ),
    "S4": _View(
        ("invalid-frontmatter", "skill-missing-description", "skill-missing-name", "skill-missing-tags"),
        ("skill-invalid-name", "skill-name-mismatch", "skill-invalid-field", "duplicate-key", "truncated-value"),
        "Every skill has the frontmatter that it needs.",
        needs_agentfs=False,
        published=True,
    ),
    "S5": _View(("wrong-scope",), (), "Nothing lies in the wrong scope."),
    "S6": _View(("changelog-out-of-order",), (), "Every changelog is newest first.", published=True),
    "S7": _View((), ("orphan-file",), "Every file can be reached from an index or from AGENTS.md."),
}


def structure(target: Target, findings: Sequence[Diagnostic]) -> list[Check]:
    return [_check(id, view, target, findings) for id, view in VIEWS.items()]


def _check(id: str, view: _View, target: Target, findings: Sequence[Diagnostic]) -> Check:
    workspace, rules = target.workspace, (*view.failing, *view.warning)
    if view.needs_agentfs and not target.claimed:
        return Check(id, "na", NOT_CLAIMED)
    if workspace.published and not (view.published and (id != "S2" or target.log)):
        return Check(id, "not-run", NEEDS_PRIVATE_FILES)
    if all(workspace.settings.rules.get(rule) == "off" for rule in view.failing or rules):
        return Check(id, "na", f"The settings turn off {', '.join(view.failing or rules)}.")
    skills = {skill.file for skill in target.skills} if id == "S4" else None
    indexes = (target.path("skills/index.md"), target.path("profiles/index.md"))
    found = [
        finding
        for finding in findings
        if finding.rule in rules
        and (target.holds(finding.file) or id == "S5")
        and (skills is None or finding.file in skills)
        and ((id, finding.rule) != ("S3", "broken-link") or finding.file in indexes)
        # An inversion that time zones could explain is only info, but the log is not clean.
        and (finding.severity != "info" or finding.rule == "log-out-of-order")
    ]
    failures = [finding for finding in found if finding.rule in view.failing and _is_certain(finding, target)]
    if found:
        worst_first = dict.fromkeys((*failures, *found))
        details = (Detail(each.file, each.line, f"{each.message} [{each.rule}]") for each in worst_first)
        doubts = len(found) - len(failures)
        parts = [count(len(failures), "fault")] * bool(failures) + [count(doubts, "warning")] * bool(doubts)
        return judged(id, "fail" if failures else "warn", " and ".join(parts) + ".", details)
    if id == "S2" and target.log and not journal.log_headings(target.log):
        return Check(id, "warn", "The log has no dated headings.")
    if absent := _nothing_to_examine(id, target):
        return Check(id, "pass", f"There are no {absent}.")
    if id == "S4" and workspace.published:
        # Whether a skill needs tags depends on lock files, which may be private.
        return judged(id, "pass", "Every published skill has a name and a description.")
    return judged(id, "pass", view.if_clean)


def _is_certain(finding: Diagnostic, target: Target) -> bool:
    if names.scope_of(finding.file) == "user":
        return False  # A project's level must not depend on whose machine it is on.
    if finding.rule in ("broken-link", "broken-anchor"):
        return finding.severity == "error"
    if finding.rule == "missing-index":
        return bool(target.skills) and target.path("skills/index.md") in finding.message
    return finding.severity != "info"


def _nothing_to_examine(id: str, target: Target) -> str:
    if id == "S1" and not any(document.links for document in target.documents):
        return "links"
    if id == "S4" and not target.skills:
        return "skills"
    return "changelogs" if id == "S6" and not any(map(journal.changelog, target.documents)) else ""
