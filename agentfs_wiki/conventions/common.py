"""What a file's name and headings say of it in any workspace, whatever conventions are claimed."""

import re

from agentfs_wiki.model import names
from agentfs_wiki.model.document import Document

_KINDS = {"index.md": "index", "log.md": "log", "changelog.md": "changelog"}
_HISTORY = re.compile(r"(?i)(?:^|/)(?:(?:log|changelog)\.md$|(?:[._]?archived?|archives|daily|logs)/)")
_TEMPLATE = re.compile(r"(?i)(?:^|/)[._]?templates?/|(?:^|[/._-])(?:template|tmpl)(?:[._-][^/]*)?\.md$")


def kind_by_name(file: str) -> str:
    if names.is_instructions(file):
        return "instructions"
    return "template" if is_template(file) else _KINDS.get(names.basename(file).lower(), "page")


def is_history(file: str) -> bool:
    """Logs and archives, which record the past and are not edited. A skill may be called `logs` or `archive`."""
    return _HISTORY.search(file) is not None and not re.search(r"(?:^|/)skills/(?:logs|archive|daily)/SKILL\.md$", file)


def is_template(file: str) -> bool:
    """A pattern for other files, whose links are meant for where its copies will lie."""
    return _TEMPLATE.search(file) is not None


def sections_titled(document: Document, title: re.Pattern[str]) -> tuple[range, ...]:
    """The lines of each section with such a heading, from the heading on."""
    spans: list[range] = []
    level = 0
    for heading in document.headings:
        if heading.level <= level:
            spans[-1], level = range(spans[-1].start, heading.line), 0
        if not level and len(heading.text) < 24 and title.fullmatch(heading.text):
            spans.append(range(heading.line, len(document.source) + 2))
            level = heading.level
    return tuple(spans)
