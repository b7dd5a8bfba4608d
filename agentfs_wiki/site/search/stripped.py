"""An entry as the small document that Pagefind reads: its words and headings, and no other markup."""

import json
import re
from html import escape, unescape
from urllib.parse import quote

from agentfs_wiki.model import names
from agentfs_wiki.site.catalog import element_id
from agentfs_wiki.site.search.entries import Entry
from agentfs_wiki.site.search.segments import segmented

# An attribute's value is no text of the page, even if it holds a `>`.
_ATTRIBUTES = r"""(?:[^<>"']++|"[^"<]*+"|'[^'<]*+'|["'])*+>"""
_HEADING = re.compile(rf"<h([1-6])\b({_ATTRIBUTES})")
_HEADING_END = re.compile(r"</h[1-6]>")
_ID = re.compile(r' id="([^"]*+)"')
_INLINE_TAG = re.compile(rf"</?(?:code|strong|em|a|b|i|del|kbd|mark)\b{_ATTRIBUTES}")
_TAG = re.compile(rf"<{_ATTRIBUTES}")


def stripped(entry: Entry) -> bytes:
    html = entry.content if isinstance(entry.content, str) else entry.content.html
    before, *sections = _HEADING.split(html)
    body = [f'<p data-pagefind-weight="2">{_text(entry.description)}</p><p>{_words(before)}</p>']
    for level, attributes, section in zip(sections[::3], sections[1::3], sections[2::3], strict=True):
        heading, *text = _HEADING_END.split(section, maxsplit=1)
        anchor = _ID.search(attributes)
        named = f' id="{escape(element_id(unescape(anchor[1])))}"' if anchor else ""
        body.append(f"<h{level}{named}>{_words(heading)}</h{level}><p>{_words(''.join(text))}</p>")
    # Metadata is searched but an anchor is not, so what only the list of results needs travels as an anchor.
    facts = quote(json.dumps({"url": entry.url, "file": entry.file, "private": entry.private}))
    name = "/".join(entry.file.split("/")[-2:]) if entry.file else ""
    meta = {"title": entry.title, "name": name.removesuffix(names.suffix(name)).replace("/", " ")}
    head = [f'<meta data-pagefind-meta="{key}[content]" content="{_text(text)}">' for key, text in meta.items()]
    head += [f'<meta data-pagefind-filter="{key}[content]" content="{escape(text)}">' for key, text in entry.filters]
    tags = " ".join(text for key, text in entry.filters if key == "tag")
    head.append(f'<meta data-pagefind-meta="tags[content]" content="{_text(tags)}">')
    if not any(map(str.isalnum, _TAG.sub("", html[:2000]))):
        # Pagefind passes over a page without words.
        body.append(f"<p>{_text(entry.title)} .</p>")
    page = f'<html><head>{"".join(head)}</head><body><i id="{facts}"></i>{"".join(body)}</body></html>'
    return page.encode(errors="replace")


def _words(html: str) -> str:
    return escape(segmented(unescape(_TAG.sub(" ", _INLINE_TAG.sub("", html)))), quote=False)


def _text(text: str) -> str:
    return escape(segmented(text))
