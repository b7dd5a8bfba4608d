"""Pages and parts of pages, as a template's name and the data for it.

`serve` rewrites a page when its data no longer equals the last build's. So data holds values that compare by
content (strings, tuples, dicts, frozen dataclasses) or documents, and names files rather than their titles or URLs:
a template gets those from `ref(name)`.
"""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from agentfs_wiki.model import Document, ResolvedLink

Section = Literal[
    "", "skills", "rules", "commands", "knowledge", "decisions", "agents", "work", "activity", "health", "explore"
]
Tone = Literal["neutral", "good", "warn", "bad", "accent"]

GONE_PATH = "afw-broken afw-gone"
"""The class of a `Phrase` that is a stale path. It is marked wherever it stands in prose or in backticks."""
GONE_IN_CODE = "afw-broken afw-gone afw-gone--code"
"""The same in a code block. The text is the whole line without `CODE_INDENT`, since a diagram repeats its names."""
CODE_INDENT = " \t>"


class View(NamedTuple):
    """A generated page."""

    url: str
    """From the wiki's root, with a final slash. Pass users' text through `segments.unique_segments`."""
    title: str
    template: str
    data: Mapping[str, Any]
    section: Section = ""
    nav: int | None = None
    """Its rank in the section's menu, if it is listed there. The lowest is the section's front page."""
    wide: bool = False
    """Uses the room of the table of contents."""
    search: Mapping[str, str] | None = None
    """Filters (`kind`, `scope`, ...) under which search finds it. None keeps it out of search."""
    file: str | None = None
    """The file that it shows."""
    document: Document | None = None
    """The document that it shows, if the file is Markdown."""
    folder: str | None = None
    """The folder that it lists."""


class Panel(NamedTuple):
    """A block on a document's page, outside its body."""

    template: str
    data: Mapping[str, Any]
    place: Literal["above", "below"] = "below"
    fields: tuple[str, ...] = ()
    """Frontmatter keys that it presents, which the page's header then leaves out."""


class Badge(NamedTuple):
    text: str
    tone: Tone = "neutral"
    explanation: str = ""


class Mark(NamedTuple):
    """Attributes for the heading, paragraph, list item or table row that starts on a line of a document."""

    line: int
    anchor: str = ""
    css_class: str = ""
    url: str = ""
    words: str = ""
    """A link beside it. CSS draws the words, so that the body's text stays the author's."""


class Phrase(NamedTuple):
    """Words in a document's prose that become a link."""

    text: str
    """The whole phrase to look for, such as `decisions 3 and 7`, with single spaces."""
    start: int
    end: int
    """The part of `text` that is linked."""
    url: str
    """From the wiki's root. If empty, `text` is the target of a link that only gains the class and title."""
    css_class: str = ""
    title: str = ""


class Body(NamedTuple):
    """All that a body's HTML depends on, other than what it asks of the refs."""

    document: Document
    links: tuple[ResolvedLink, ...]
    marks: tuple[Mark, ...]
    phrases: tuple[Phrase, ...]
    shows_faults: bool
    """False in a published site, where a dead link and a withheld one are both plain words."""
