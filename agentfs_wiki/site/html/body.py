"""A document's body as safe HTML whose links work in the site.

The body is sanitised first. That leaves every tag in one spelling, so a single pattern can walk it exactly.
"""

import re
from html import escape, unescape
from urllib.parse import unquote

from agentfs_wiki.parse.links import first_source
from agentfs_wiki.parse.markdown import POSITION, line_of
from agentfs_wiki.site.html.body_links import BodyLinks, start_tag
from agentfs_wiki.site.html.diagrams import diagram
from agentfs_wiki.site.html.highlight import Allowance, code_block
from agentfs_wiki.site.html.sanitise import sanitise
from agentfs_wiki.site.refs import PageContext, element_id
from agentfs_wiki.site.view import Body, Mark

_TAG = re.compile(r'<(/?[a-z0-9]++)((?: [a-z-]++="[^"]*+")*+)>')
_ATTRIBUTE = re.compile(r' ([a-z-]++)="([^"]*+)"')
_POSITION = re.compile(rf' {POSITION}="[\d:-]++"')
_OPEN_QUOTE = re.compile(r'=\s*+"[^"<]*+<')
_ALWAYS_LOOKED_AT = frozenset(("a", "/a", "code", "/code", "pre", "/pre", "img", "input", "table", "/table"))


class BodyWriter:
    def __init__(self, body: Body, page_context: PageContext) -> None:
        self._links = BodyLinks(body, page_context)
        self._marks = {mark.line: mark for mark in body.marks}
        html = body.document.html if body.marks else _without_positions(body.document.html)
        # Text, then a tag's name and attributes, then text again, and so on.
        self._tokens = _TAG.split(sanitise(html))
        self._link_closers: list[str] = []
        self._code_depth = 0
        self._colouring = Allowance()
        self._page_context = page_context
        self._for_first_cell = ""

    def write(self) -> str:
        tokens, prose = self._tokens, self._links.prose
        out = [prose(tokens[0], False)]
        at = 1
        while at < len(tokens):
            name, attributes = tokens[at], tokens[at + 1]
            if name in ("pre", "code") and (whole := self._whole_code(at)):
                html, at = whole
            elif name in _ALWAYS_LOOKED_AT or attributes:
                html = self._tag(name, attributes)
            else:
                html = f"<{name}>"
            if self._for_first_cell and name == "td":
                html, self._for_first_cell = html + self._for_first_cell, ""
            text = tokens[at + 2]
            out += (html, text if self._code_depth or len(text) < 2 else prose(text, bool(self._link_closers)))
            at += 3
        return "".join(out)

    def _whole_code(self, at: int) -> tuple[str, int] | None:
        """A code block or span that holds only text, and the index of its last tag."""
        tags = self._tokens[at : at + 10 : 3]
        if self._tokens[at + 1]:
            return None
        if tags == ["pre", "code", "/code", "/pre"] and not self._tokens[at + 2] and not self._tokens[at + 8]:
            attributes = dict(_ATTRIBUTE.findall(self._tokens[at + 4]))
            if "id" not in attributes:
                language = attributes.get("class", "").removeprefix("language-")
                code = unescape(self._tokens[at + 5])
                is_diagram = language.lower() == "mermaid"
                marks = list(self._links.code_marks(code))
                return diagram(code) if is_diagram else code_block(code, language, self._colouring, marks), at + 9
        if tags[:2] == ["code", "/code"]:
            span = f"<code>{self._tokens[at + 2]}</code>"
            linkable = not self._link_closers and not self._code_depth
            return self._links.code_span(self._tokens[at + 2], span) if linkable else span, at + 3
        return None

    def _tag(self, name: str, written: str) -> str:
        if name == "/a":
            return self._link_closers.pop() if self._link_closers else ""
        if name in ("pre", "code", "/pre", "/code"):
            self._code_depth += -1 if name[0] == "/" else 1
        if name[0] == "/":
            return "</table></div>" if name == "/table" else f"<{name}>"
        attributes = {key: unescape(value) for key, value in _ATTRIBUTE.findall(written)}
        for key in attributes.keys() & {"id", "name"}:
            is_footnote = attributes[key].startswith(("fn-", "fnref-"))
            attributes[key] = element_id(unquote(attributes[key]) if is_footnote else attributes[key])
        mark = self._marks.pop(line_of(attributes.pop(POSITION, "")), None)
        return self._marked(name, attributes, mark) if mark else self._element(name, attributes)

    def _element(self, name: str, attributes: dict[str, str]) -> str:
        if name == "a":
            opening, closer = self._links.anchor(attributes)
            self._link_closers.append(closer)
            return opening
        if name == "img":
            return self._links.image(attributes)
        if name == "source":
            url = self._links.image_url(first_source(attributes.get("srcset", "")))
            return start_tag(name, {**attributes, "srcset": url}) if url else ""
        if name == "input":
            state = ' checked aria-label="Done"' if "checked" in attributes else ' aria-label="Not done"'
            return f'<input type="checkbox" disabled{state}>'
        if name == "table":
            return '<div class="afw-scroll" tabindex="0">' + start_tag(name, {**attributes, "class": "afw-table"})
        if name == "code":
            attributes.pop("class", None)
        return start_tag(name, attributes)

    def _marked(self, name: str, attributes: dict[str, str], mark: Mark) -> str:
        attributes["class"] = f"{attributes.get('class', '')} {mark.css_class}".strip()
        inner = ""
        if mark.anchor and attributes.setdefault("id", mark.anchor) != mark.anchor:
            inner = f'<span id="{escape(mark.anchor)}"></span>'
        if mark.url:
            link = {"class": "afw-mark", "href": self._page_context.href(mark.url), "aria-label": mark.words}
            inner += start_tag("a", link) + "</a>"
        if name == "tr":
            inner, self._for_first_cell = "", inner
        return start_tag(name, attributes) + inner


def _without_positions(html: str) -> str:
    """They are over a third of the HTML, and only marks need them."""
    bare = _POSITION.sub("", html)
    # A quote that raw HTML leaves open ends at the next position, and would swallow the page without it.
    return html if _OPEN_QUOTE.search(bare) else bare
