"""The text of a body that is neither code nor already a link."""

import re
from collections.abc import Iterator

_TAG = re.compile(r"<(/?)([a-zA-Z0-9]*+)([^<>]*+)>")


def prose_runs(html: str) -> Iterator[tuple[int, str]]:
    """Each stretch of text between tags, still HTML-escaped, with its offset."""
    position = 0
    closer = ""
    for tag in _TAG.finditer(html):
        if not closer and tag.start() > position:
            yield position, html[position : tag.start()]
        name = tag[2].lower()
        if closer:
            # An unclosed raw `<code>` or `<a>` ends with its paragraph.
            if tag[1] and (name == closer or (closer != "pre" and name in ("p", "li", "td"))):
                closer = ""
        elif not tag[1] and (name in ("pre", "code") or (name == "a" and "href" in tag[3])):
            closer = name
        position = tag.end()
    if not closer and position < len(html):
        yield position, html[position:]
