"""Findings as JSON."""

import json
from collections.abc import Sequence

from agentfs_wiki.model.diagnostic import Diagnostic

_FIELDS = ("rule", "severity", "file", "line", "column", "message", "help")


def json_report(findings: Sequence[Diagnostic]) -> str:
    diagnostics = [{field: getattr(finding, field) for field in _FIELDS} for finding in findings]
    return json.dumps({"schema": 1, "diagnostics": diagnostics}, indent=2)
