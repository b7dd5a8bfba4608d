"""Decides whether findings fail a check or a build."""

from collections.abc import Iterable

from agentfs_wiki.model import names
from agentfs_wiki.model.diagnostic import Diagnostic
from agentfs_wiki.pipeline import Loaded

_FAILING = {"error": ("error",), "warning": ("error", "warning"), "never": ()}


def failing(findings: Iterable[Diagnostic], fail_on: str) -> list[Diagnostic]:
    return [finding for finding in findings if finding.severity in _FAILING[fail_on]]


def findings_for_build(loaded: Loaded, *, include_private: bool) -> list[Diagnostic]:
    """A build answers for the project and the USER files that it publishes, not the rest of someone's ~/.agents."""
    files, private = loaded.workspace.files, loaded.workspace.private
    return [
        finding
        for finding in loaded.findings
        if include_private
        or names.scope_of(finding.file) == "project"
        or (finding.file in files and finding.file not in private)
    ]
