"""The inside of a block as plain text, with the places of its line breaks, links, code and emphasis."""

import re
from html import escape, unescape
from itertools import islice
from typing import NamedTuple

from agentfs_wiki.parse.raw_html import tags_with_text

_TAG = re.compile(r"<(/?)([a-zA-Z0-9]*+)([^<>]*+)>")
_AROUND_TAGS = re.compile(r"(<[^<>]*+>)")
_EMPTY_AT_START = re.compile(r"\A(?:<(?:a|code|strong|em)\b[^<>]*+>)++(?:</\w++>)++")
_HREF = re.compile(r'href="([^"]*+)"')
_LINES = re.compile(r'data-sourcepos="(\d{1,9}):\d++-(\d{1,9})')
_TAG_KINDS = {"a": "link", "code": "code", "del": "struck", "s": "struck", "strike": "struck", "strong": "bold"}


class Span(NamedTuple):
    start: int
    end: int
    kind: str
    """`link`, `code`, `struck` or `bold`."""
    target: str = ""


def without_start(html: str, words: str) -> str:
    """The HTML without the words that it opens with, such as a field's label."""
    left, kept = len("".join(words.split())), []
    for index, piece in enumerate(_AROUND_TAGS.split(html)):
        if left and not index % 2:
            characters = list(islice(re.finditer(r"\S", text := unescape(piece)), left))
            left -= len(characters)
            piece = "" if left else escape(text[characters[-1].end() :], quote=False)
        kept.append(piece)
    return _EMPTY_AT_START.sub("", "".join(kept)).strip()


def read_inline(html: str) -> tuple[str, tuple[int, ...], tuple[Span, ...]]:
    """For one of `Block.parts`: its text, the offsets at which a source line ends, and its spans in order."""
    pieces: list[str] = []
    breaks: list[int] = []
    spans: list[Span] = []
    opened: dict[str, tuple[int, str]] = {}
    length = 0
    # The empty tag is for the text before the first real one.
    for closing, name, attributes, following in tags_with_text(_TAG, "<>" + html):
        if (kind := _TAG_KINDS.get(name)) and not closing:
            opened[kind] = (length, attributes)
        elif kind and kind in opened:
            start, attributes = opened.pop(kind)
            href = _HREF.search(attributes)
            if href or kind != "link":
                spans.append(Span(start, length, kind, unescape(href[1]).strip() if href else ""))
            if kind == "code" and (lines := _LINES.search(attributes)) and lines[1] != lines[2]:
                # A line break inside a code span is rendered as a space.
                breaks += [length - 1] * min(int(lines[2]) - int(lines[1]), length - start)
        elif name == "br" and not following.startswith("\n"):
            pieces.append("\n")
            length += 1
        text = unescape(following)
        if "\n" in text:
            breaks += (length + match.start() for match in re.finditer("\n", text))
        pieces.append(text)
        length += len(text)
    return "".join(pieces), tuple(breaks), tuple(sorted(spans))
