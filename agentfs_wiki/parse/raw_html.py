"""Removes comments and escapes unknown tags. Otherwise an inline `<title>` would hide the rest of the page.

comrak escapes `<` in text and code, so every `<` in its output opens one of its own tags or the author's.
"""

import re
from collections.abc import Iterator
from html import unescape
from itertools import islice

GITHUB_TAGS = frozenset(
    "a abbr b bdo blockquote br caption cite code dd del details dfn div dl dt em figcaption figure h1 h2 h3 h4 h5 h6 "  # noqa: SIM905
    "hr i img ins kbd li mark ol p picture pre q rp rt ruby s samp small source span strike strong sub summary sup "
    "table tbody td tfoot th thead time tr tt ul var wbr".split()
)

_COMRAK_ONLY = r'input type="checkbox" class="task-list|section data-sourcepos=|/section>\n?\Z'
_FOREIGN_TAG = re.compile(
    # The first branch is only a short cut for the commonest tags.
    r"<(?!/?(?:code|td|li|p|tr|strong)[ >]"
    rf"|/?(?i:{'|'.join(sorted(GITHUB_TAGS))})(?:[\s>]|/>)|{_COMRAK_ONLY})"
)
TAG = re.compile(r"<[^<>]*+>")


def may_hold_raw_html(markdown: str, html: str) -> bool:
    """False if comrak surely escaped every `<`. With an entity or a link definition, counting cannot tell."""
    opened = markdown.count("<")
    if not opened:
        return False
    return html.count("&lt;") < opened or any(mark in markdown for mark in ("lt;", "LT;", "&#", "]:"))


def without_comments(html: str) -> str:
    kept = []
    position = 0
    last_end = html.rfind("-->")
    while (start := html.find("<!--", position)) >= 0:
        if start + 2 <= last_end:
            kept.append(html[position:start])
            position = html.find("-->", start + 2) + 3
        elif not html[max(start - 4, 0) : start].rpartition("\n")[2].strip():
            # A comment that opens a line and never closes hides the rest, as on GitHub.
            return "".join(kept) + html[position:start]
        else:
            kept.append(html[position : start + 4])
            position = start + 4
    return "".join(kept) + html[position:]


def foreign_tags_as_text(html: str) -> str:
    """Escapes each tag that GitHub does not allow. Agents see it, so readers should too."""
    return _FOREIGN_TAG.sub("&lt;", html)


def tags_with_text(tag: re.Pattern[str], html: str) -> Iterator[tuple[str, ...]]:
    """For each match, its groups and then all up to the next. It is twice as fast as working with matches."""
    pieces = islice(tag.split(html), 1, None)
    return zip(*[pieces] * (tag.groups + 1), strict=True)


def text_of(html: str) -> str:
    return unescape(TAG.sub("", html) if "<" in html else html)
