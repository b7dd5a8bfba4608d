"""Takes the name out of `[[name|words]]`.

Unlike a link's target it is part of the text, so titles, anchors and every quotation would carry it.
"""

import re
from collections.abc import Iterable
from dataclasses import replace

from agentfs_wiki.model.document import Document, Link
from agentfs_wiki.parse.document import parse_document

_WITH_WORDS = re.compile(r"\[\[[^\[\]|]*+\|([^\[\]]++)\]\]")


def without_names(document: Document, links: Iterable[Link]) -> Document:
    """The same document if none of the links has words of its own. Lines keep their numbers."""
    lines = document.lines()
    for link in sorted((link for link in links if link.form == "wikilink"), key=lambda link: link.column, reverse=True):
        line = lines[link.line - 1]
        if match := _WITH_WORDS.match(line, link.column - 1):
            lines[link.line - 1] = line[: match.start()] + match[1].strip() + line[match.end() :]
    source = "\n".join(lines).encode()
    if source == document.source:
        return document
    # `serve` tells an unchanged document by its identity.
    key = (without_names, source)
    if key not in document.derived:
        document.derived[key] = replace(parse_document(document.file, source), problems=document.problems)
    unnamed: Document = document.derived[key]
    return unnamed
