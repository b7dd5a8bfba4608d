"""The source line of a finding, with the fault marked and any secret masked."""

from collections.abc import Mapping
from typing import NamedTuple

from agentfs_wiki.model import Diagnostic, Document
from agentfs_wiki.parse.secrets import masked, secrets_in

_CONTEXT = 50
_MAX_MARKED = 100


class Excerpt(NamedTuple):
    before: str
    marked: str
    after: str


class Excerpts:
    """Cuts out findings' lines. Ask in file order, since only the last file's lines are kept."""

    def __init__(self, documents: Mapping[str, Document]) -> None:
        self._documents = documents
        self._file = ""
        self._lines: list[str] = []

    def of(self, finding: Diagnostic) -> Excerpt | None:
        if finding.file != self._file:
            document = self._documents.get(finding.file)
            text = document and (masked(document.text) if secrets_in(document) else document.text)
            self._file, self._lines = finding.file, text.split("\n") if text else []
        line = self._lines[finding.line - 1] if 0 < finding.line <= len(self._lines) else ""
        if not line or line.isspace():
            return None
        start = min(finding.column - 1, len(line) - 1)
        end = start + min(finding.length or len(line), _MAX_MARKED)
        before, after = line[:start], line[end:]
        if len(before) > _CONTEXT:
            before = "…" + before[-_CONTEXT:]
        if len(after) > _CONTEXT:
            after = after[:_CONTEXT] + "…"
        return Excerpt(before, line[start:end], after)
