"""A body as a flat list of headings, paragraphs, list items, table rows and code, for readers of conventions."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from html import unescape
from typing import Literal, NamedTuple

from agentfs_wiki.model.document import Document, per_document
from agentfs_wiki.parse.raw_html import text_of
from agentfs_wiki.parse.shown_text import shown_text

BlockKind = Literal["heading", "paragraph", "item", "header", "row", "code", "rule"]

_BLOCK_TAG = re.compile(r"<(/?)(h[1-6]|p|li|tr|t[dh]|pre|hr|blockquote|[ou]l|div|table|section)(?=[\s>])([^<>]*+)>")
_LINES = re.compile(r'data-sourcepos="(\d{1,9}):\d++-(\d{1,9}):(\d++)"')
_HREF = re.compile(r'<a [^<>]*?href="([^"]*+)"')
_KINDS: dict[str, BlockKind] = {"p": "paragraph", "li": "item", "tr": "row", "pre": "code", "hr": "rule"}


class Block(NamedTuple):
    """Comments are gone, and raw HTML blocks are passed over."""

    kind: BlockKind
    """An `item` holds its first paragraph; its later paragraphs and nested items follow as blocks of their own."""
    line: int
    end_line: int
    """For an item, the end of all that it contains."""
    level: int
    """A heading's level; otherwise how many list items the block is in, its own included."""
    quoted: bool
    parts: tuple[str, ...]
    """The inner HTML: one part, or one for each cell. It is not sanitised, so never put it in a page."""

    @property
    def text(self) -> str:
        return " | ".join(self.cells)

    @property
    def cells(self) -> tuple[str, ...]:
        return tuple(" ".join(shown_text(part).split()) for part in self.parts)

    @property
    def targets(self) -> list[str]:
        """The targets of its links, as in `Link.target`."""
        return [unescape(target) for part in self.parts for target in _HREF.findall(part)]


@dataclass
class _Open:
    kind: BlockKind
    line: int
    end_line: int
    level: int
    quoted: bool
    parts: list[str] = field(default_factory=list)


def read_blocks(html: str) -> list[Block]:
    found: list[_Open] = []
    items = quotes = position = 0
    filling = False
    for tag in _BLOCK_TAG.finditer(html):
        closing, name = tag[1], tag[2]
        if filling:
            found[-1].parts.append(html[position : tag.start()].strip("\n"))
        position, was_filling, filling = tag.end(), filling, False
        step = -1 if closing else 1
        if name == "li":
            items = max(items + step, 0)
        elif name == "blockquote":
            quotes = max(quotes + step, 0)
        if closing or not (lines := _LINES.search(tag[3])):
            continue
        if name in ("td", "th") and found:
            found[-1].kind = "header" if name == "th" else "row"
            filling = True
        elif name == "p" and was_filling and found[-1].kind == "item" and not text_of(found[-1].parts[0]).strip():
            found[-1].parts.clear()
            filling = True
        elif name in _KINDS or name[0] == "h":
            kind = _KINDS.get(name, "heading")
            last = int(lines[2]) - (lines[3] == "0")
            found.append(_Open(kind, int(lines[1]), last, int(name[1]) if kind == "heading" else items, quotes > 0))
            filling = name not in ("tr", "hr")
    return [Block(one.kind, one.line, one.end_line, one.level, one.quoted, tuple(one.parts)) for one in found]


def outermost(found: Iterable[Block]) -> list[tuple[Block, str]]:
    """Each top-level block, with the text of all that it contains. Code is left out."""
    joined: list[tuple[Block, list[str]]] = []
    for block in found:
        if block.kind in ("code", "rule"):
            continue
        if joined and block.kind != "heading" and block.level > (block.kind == "item"):
            joined[-1][1].append(f"· {block.text}" if block.kind == "item" else block.text)
        else:
            joined.append((block, [block.text]))
    return [(block, " ".join(texts).strip()) for block, texts in joined]


@per_document
def blocks(document: Document) -> list[Block]:
    """Kept in memory with the document. To look at every document once, call `read_blocks` instead."""
    return read_blocks(document.html)
