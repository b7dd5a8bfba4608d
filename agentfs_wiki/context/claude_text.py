"""What Claude Code makes of one file's text."""

import re
from functools import lru_cache
from typing import NamedTuple

from agentfs_wiki.parse.blocks import read_blocks
from agentfs_wiki.parse.document import parse_document
from agentfs_wiki.parse.mentions import candidate_mentions

_COMMENT_START = re.compile(rb"(?m)^(?:\xef\xbb\xbf)? {0,3}<!--")
_IMPORT_HINT = re.compile(rb"(?<![\w@/.-])@[\w./~\x80-\xff]")


class Reading(NamedTuple):
    imports: tuple[str, ...] = ()
    comment_bytes: int = 0
    """Comments that stand on lines of their own are removed before loading."""
    has_paths: bool = False
    """A rule with `paths:` waits until a matching file is read."""


@lru_cache(maxsize=4096)
def reading(data: bytes) -> Reading:
    if b"<!--" not in data and b"paths" not in data[:2000] and not (b"@" in data and _IMPORT_HINT.search(data)):
        return Reading()
    document = parse_document("CLAUDE.md", data)
    imports = tuple(link.target for link in candidate_mentions(document) if link.form == "import")
    removed = _comment_bytes(data, document.html) if b"<!--" in data else 0
    return Reading(imports, removed, bool(document.frontmatter.strings("paths")))


def _comment_bytes(data: bytes, html: str) -> int:
    code = [block for block in read_blocks(html) if block.kind == "code"]
    in_code = {line for block in code for line in range(block.line, block.end_line + 1)}
    total = position = counted = 0
    line = 1
    while match := _COMMENT_START.search(data, position):
        line += data.count(b"\n", counted, match.start())
        counted, position = match.start(), match.end()
        if line not in in_code:
            if (end := data.find(b"-->", position)) < 0:
                break
            position = end + len("-->")
            total += position - match.end() + len("<!--")
    return total
