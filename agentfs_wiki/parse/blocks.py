"""A document as plain data: its headings, paragraphs, list items, table rows and code, in order."""

import re
from collections.abc import Callable, Iterable
from html import unescape
from typing import Literal, NamedTuple

from agentfs_wiki.model import Document, per_document
from agentfs_wiki.parse.raw_html import tags_with_text, text_of
from agentfs_wiki.parse.shown_text import shown_text

BlockKind = Literal["heading", "paragraph", "item", "header", "row", "code", "rule"]

_BLOCK_TAG = re.compile(
    r"<(/?)(h[1-6]|p|li|tr|t[dh]|pre|hr|blockquote|[ou]l|div|table|section)(?=[\s>])"
    r'(?:[^<>]*?data-sourcepos="(\d{1,9}):\d++-(\d{1,9}):(\d++)")?[^<>]*+>'
)
_HREF = re.compile(r'<a [^<>]*?href="([^"]*+)"')
_CODE_BLOCK = re.compile(r'<pre[^<>]*? data-sourcepos="(\d++):\d++-(\d++):')
_CODE_SPAN = re.compile(r'<code data-sourcepos="(\d{1,9}):[^"]*+">([^<\n]++)</code>')
_CHECKBOX = re.compile(r'<input type="checkbox"([^<>]*+)>')
_NEXT_BLOCK = re.compile(rb'<(\w++)[^<>]*? data-sourcepos="')
_LINE_END = re.compile(r"\n|<br[^<>]*+>")
_HEADING = re.compile(r"<h[1-6][ >][^\n]*+")
_SECTION_START = re.compile(r'\n(?=<h[1-6] data-sourcepos=")')
_KINDS: dict[str, BlockKind] = {"p": "paragraph", "li": "item", "tr": "row", "pre": "code", "hr": "rule"}


class Block(NamedTuple):
    """One block of a document. Comments and blocks of raw HTML make none."""

    kind: BlockKind
    """An `item` holds its first paragraph; its later paragraphs and nested items follow as blocks of their own."""
    line: int
    end_line: int
    """For an item, the end of all that it contains."""
    level: int
    """A heading's level; otherwise how many list items the block is in, its own included."""
    quoted: bool
    parts: list[str]
    """The inner HTML: one part, or one for each cell. It is not sanitised, and only parse/ looks into it."""
    is_ticked: bool | None = None
    """None unless it is an item of a task list."""

    @property
    def text(self) -> str:
        return " | ".join(self.cells)

    @property
    def cells(self) -> tuple[str, ...]:
        return tuple(" ".join(shown_text(part).split()) for part in self.parts)

    @property
    def lines(self) -> list[str]:
        """Its text, line by line."""
        return [" ".join(shown_text(line).split()) for line in _LINE_END.split("".join(self.parts))]

    @property
    def starts_bold(self) -> bool:
        return bool(self.parts) and self.parts[0].startswith("<strong")

    @property
    def targets(self) -> list[str]:
        """The targets of its links, as in `Link.target`."""
        return [unescape(target) for part in self.parts for target in _HREF.findall(part)]


def read_blocks(document: Document, from_line: int = 0) -> list[Block]:
    """The document's blocks. `from_line` is the line of a heading; what comes before it is skipped."""
    html = document.html
    if from_line:
        html = html[max(html.find(f' data-sourcepos="{from_line}:') - len("<h2"), 0) :]
    return _blocks_in(html)


def blocks_of_sections(document: Document, is_wanted: Callable[[str], bool]) -> list[Block]:
    """The blocks of only those sections, from one heading to the next, whose HTML is wanted.

    `level` and `quoted` may be wrong after a heading that is within a list or a quote.
    """
    return _blocks_in(
        "\n".join(section + "<hr>" for section in _SECTION_START.split(document.html) if is_wanted(section))
    )


def _blocks_in(html: str) -> list[Block]:
    found: list[Block] = []
    items = quotes = 0
    is_item_open = False
    for closing, name, first, last, last_column, inner in tags_with_text(_BLOCK_TAG, html):
        follows_item, is_item_open = is_item_open, False
        if name == "li":
            items = max(items - 1, 0) if closing else items + 1
        elif name == "blockquote":
            quotes = max(quotes - 1, 0) if closing else quotes + 1
        if closing or not first:
            continue
        if name in ("td", "th") and found:
            if name == "th":
                found[-1] = found[-1]._replace(kind="header")
            found[-1].parts.append(inner.strip("\n"))
        elif name == "p" and follows_item and not text_of(found[-1].parts[0]).strip():
            found[-1].parts[:] = [inner.strip("\n")]
        elif name in _KINDS or name[0] == "h":
            kind = _KINDS.get(name, "heading")
            level = int(name[1]) if kind == "heading" else items
            parts = [] if name in ("tr", "hr") else [inner.strip("\n")]
            is_item_open = kind == "item"
            is_ticked = " checked" in box[1] if is_item_open and (box := _CHECKBOX.match(inner)) else None
            found.append(Block(kind, int(first), int(last) - (last_column == "0"), level, quotes > 0, parts, is_ticked))
    return found


def outermost(found: Iterable[Block], *, as_html: bool = False) -> list[tuple[Block, str]]:
    """Each top-level block, with the text or the inline HTML of all that it contains. Code is left out."""
    joined: list[tuple[Block, list[str]]] = []
    for block in found:
        if block.kind in ("code", "rule"):
            continue
        text = " | ".join(block.parts) if as_html else block.text
        if joined and block.kind != "heading" and block.level > (block.kind == "item"):
            joined[-1][1].append(f"· {text}" if block.kind == "item" else text)
        else:
            joined.append((block, [text]))
    return [(block, " ".join(texts).strip()) for block, texts in joined]


@per_document
def blocks(document: Document) -> list[Block]:
    """Kept in memory with the document. To look at every document once, call `read_blocks` instead."""
    return read_blocks(document)


def code_lines(html: str) -> set[int]:
    """The numbers of the lines that are in code blocks."""
    return {line for first, last in _CODE_BLOCK.findall(html) for line in range(int(first), int(last) + 1)}


def lines_in_code(document: Document) -> set[int]:
    return code_lines(document.html)


def is_in_code(document: Document, line: int) -> bool:
    return line in lines_in_code(document)


def code_spans(document: Document) -> list[tuple[int, str]]:
    """The line and text of each piece of inline code."""
    return [(int(line), unescape(text)) for line, text in _CODE_SPAN.findall(document.html)]


def body_text(document: Document, *, headings: bool = True) -> str:
    """The text of the whole body, without comments and markup."""
    return text_of(document.html if headings else _HEADING.sub("", document.html))


def starts_with_title(document: Document) -> bool:
    return document.markup.startswith(b"<h1")


def has_paragraph_after_title(document: Document) -> bool:
    _, title_end, rest = document.markup.partition(b"</h1>")
    following = _NEXT_BLOCK.search(rest)
    return bool(title_end and following and following[1] == b"p")
