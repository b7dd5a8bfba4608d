"""A file's Markdown without what its published page hides: comments, unused definitions and withheld targets.

Most files stay as written. An edited file is compared with its page; if they differ, the page's plain text is used.
"""

import re
from collections.abc import Callable, Iterator
from html import escape

from frontmatter.default_handlers import YAMLHandler

from agentfs_wiki.model import Document, Link
from agentfs_wiki.parse.excerpts import whole_lines
from agentfs_wiki.parse.links import MARKDOWN_LINK, attributes, find_links, first_source
from agentfs_wiki.parse.markdown import normalise, to_html
from agentfs_wiki.parse.positions import Edit, SourceText, spliced
from agentfs_wiki.parse.raw_html import GITHUB_TAGS, foreign_tags_as_text, text_of

IsWithheld = Callable[[str], bool]

_RAW_OPENING = re.compile(rf"<!--|<(?i:{'|'.join(sorted(GITHUB_TAGS))})(?=\s)")
_TAG_REST = re.compile(r"""((?:[^<>"']++|"[^"]*+"|'[^']*+')*+)>""")
_PROBE = re.compile(r"<(?:!--|\w++) afw-probe-(\d+)-")
_DEFINITION = re.compile(r"(?m)^[ \t>*+\d.)-]*+\[[^\]]{1,1000}+\]:")
_DELIMITER_ROW = re.compile(r"[ \t>|:]*+-[ \t|:-]*+")
_CELL_BORDER = re.compile(r"(?<!\\)\|")
_SHOWN_ATTRIBUTES = ("align", "alt", "colspan", "height", "id", "name", "open", "rowspan", "start", "width")
_IMAGE = re.compile(r'<img [^<>]*?alt="([^"]*+)"[^<>]*+>')
_WORD = re.compile(r"[^\W_]+")
_SCRIPT_URL = re.compile(r"(?i)\s*(?:javascript|vbscript|data|file):")


def public_markdown(document: Document, withheld: frozenset[Link]) -> str:
    """The Markdown to publish. `withheld` are the links that lead nowhere in the published site."""
    written = "\n".join(document.lines()[document.body_line - 1 :])
    return _frontmatter(document) + _public(written, document.html, withheld, is_whole=True)


def public_excerpt(document: Document, withheld: frozenset[Link], lines: range) -> str:
    """The same for some lines. These may read differently alone, so they are always compared with the page."""
    written = "\n".join(document.lines()[lines.start - 1 : lines.stop - 1])
    (_, html), _ = whole_lines(document, {"lines": (lines.start, lines.stop - 1)})
    return _public(written, html, withheld, is_whole=False)


def _public(written: str, page: str, withheld: frozenset[Link], *, is_whole: bool) -> str:
    targets = {link.target for link in withheld if link.form != "wikilink"}

    def is_withheld(target: str) -> bool:
        return target in targets or bool(_SCRIPT_URL.match(target))

    body = normalise(written) if _DEFINITION.search(written) or _has_spare_cells(written) else written
    if _RAW_OPENING.search(body):
        body = spliced(body, _raw_html_cuts(body, is_withheld))
    # An image inside a link is cut on the second round.
    for _ in range(2 if targets else 0):
        body = spliced(body, _link_cuts(body, is_withheld))
    if (body != written or targets or not is_whole) and not _shows_the_same(body, page, is_withheld):
        return escape(text_of(page), quote=False).replace("](", "]\\(")
    return body


def _frontmatter(document: Document) -> str:
    frontmatter = document.frontmatter
    if not frontmatter.values or not frontmatter.raw or document.body_line == 1:
        return ""
    if "#" in frontmatter.raw or document.problems or not frontmatter.valid:
        return f"---\n{YAMLHandler().export(dict(frontmatter.values), sort_keys=False)}\n---\n"
    return f"---\n{frontmatter.raw}---\n"


def _has_spare_cells(text: str) -> bool:
    """Whether a table row has more cells than its header. These are not rendered."""
    columns = 0
    for line in text.split("\n") if "|" in text else ():
        if not line.strip(" \t>"):
            columns = 0
        elif "|" in line:
            cells = len(_CELL_BORDER.findall(line.strip(" \t>").removeprefix("|").removesuffix("|"))) + 1
            if columns and cells > columns:
                return True
            columns = columns or (cells if _DELIMITER_ROW.fullmatch(line) else 0)
    return False


def _raw_html_cuts(text: str, is_withheld: IsWithheld) -> Iterator[Edit]:
    """Edits that remove comments and hidden attributes. Each `<` is numbered, to learn from comrak which are code."""
    probed = to_html(_RAW_OPENING.sub(lambda match: f"{match[0]} afw-probe-{match.start()}-", text), positions=False)
    for start in sorted(map(int, _PROBE.findall(probed))):
        if not (opening := _RAW_OPENING.match(text, start)):
            continue
        if opening[0] == "<!--":
            end = text.find("-->", start + 2)
            yield start, len(text) if end < 0 else end + 3, ""
        elif rest := _TAG_REST.match(text, opening.end()):
            yield opening.end(), rest.end(), _shown_attributes(rest[1], is_withheld) + ">"


def _shown_attributes(written: str, is_withheld: IsWithheld) -> str:
    kept = ""
    for name, value, _ in attributes(written):
        target = first_source(value) if name == "srcset" else value.strip()
        if name in ("href", "src", "srcset") and not is_withheld(target):
            kept += f' {name}="{escape(target)}"'
        elif name in _SHOWN_ATTRIBUTES:
            kept += f' {name}="{escape(value)}"'
    return kept


def _link_cuts(text: str, is_withheld: IsWithheld) -> Iterator[Edit]:
    source = SourceText(text)
    for link in MARKDOWN_LINK.finditer(to_html(text)):
        if is_withheld(text_of(link[6])):
            line, first_byte, end_line, last_byte = map(int, link.group(2, 3, 4, 5))
            start = source.offset(line, source.column(line, first_byte))
            end = source.offset(end_line, source.column(end_line, last_byte + 1))
            words, bracket, _ = text[start:end].rpartition("](")
            if bracket:
                yield start, end, words.removeprefix("!").removeprefix("[")


def _shows_the_same(body: str, page_html: str, is_withheld: IsWithheld) -> bool:
    html = to_html(body)
    if "<!--" in html:
        return False
    html = foreign_tags_as_text(html)
    if any(is_withheld(link.target) for link in find_links(html, SourceText(body)) if link.form != "wikilink"):
        return False
    page = _text(page_html)
    # A cut may join or split punctuation, so words are compared, but only where the texts differ.
    new = set(_text(html).split()).difference(page.split())
    return not new or set(_WORD.findall(" ".join(new))) <= set(_WORD.findall(page))


def _text(html: str) -> str:
    return text_of(_IMAGE.sub(r"\1", html))
