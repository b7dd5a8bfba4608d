"""Comments that silence a rule for the next line or the whole file."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from agentfs_wiki.model.diagnostic import Diagnostic, Rule
from agentfs_wiki.model.document import Document, per_document
from agentfs_wiki.parse.blocks import read_blocks

UNKNOWN_RULE = Rule(
    "unknown-rule",
    "warning",
    "A silencing comment names no known rule.",
    "The comment has no effect. `agentfs-wiki explain` lists the rules.",
    bad="<!-- agentfs-wiki: ignore dead-link -->",
    good="<!-- agentfs-wiki: ignore broken-link -->",
)
RULES = (UNKNOWN_RULE,)

_DIRECTIVE = r"[ \t]*+agentfs-wiki:[ \t]*+ignore(-file)?\b((?:[ \t,]++[a-z][a-z0-9]*+(?:-[a-z0-9]++)*+)*+)"
_IN_BODY = re.compile(f"<!--{_DIRECTIVE}")
_IN_FRONTMATTER = re.compile(f"#{_DIRECTIVE}")


class Silence(NamedTuple):
    rules: tuple[str, ...]
    line: int
    last_line: int | None
    """None for the whole file."""


@per_document
def silences(document: Document) -> list[Silence]:
    if b"agentfs-wiki:" not in document.source:
        return []
    lines = document.lines()
    code = [block for block in read_blocks(document.html) if block.kind == "code"]
    in_code = {line for block in code for line in range(block.line, block.end_line + 1)}
    found = []
    for number, text in enumerate(lines, 1):
        match = (_IN_FRONTMATTER if number < document.body_line else _IN_BODY).search(text)
        if match and number not in in_code and text.count("`", 0, match.start()) % 2 == 0:
            following = number + 1
            while following < len(lines) and not lines[following - 1].strip():
                following += 1
            found.append(Silence(tuple(match[2].replace(",", " ").split()), number, None if match[1] else following))
    return found


def is_silenced(document: Document, finding: Diagnostic) -> bool:
    return any(
        finding.rule in silence.rules
        and (silence.last_line is None or silence.line <= finding.line <= silence.last_line)
        for silence in silences(document)
    )


def unknown_rule_comments(document: Document, known: Collection[str]) -> Iterator[Diagnostic]:
    for silence in silences(document):
        for name in silence.rules or ("",):
            if name not in known:
                from difflib import get_close_matches

                message = f"There is no rule '{name}'." if name else "This comment names no rule."
                nearest = get_close_matches(name, known, n=1)
                advice = f"Did you mean '{nearest[0]}'?" if nearest else "`agentfs-wiki explain` lists the rules."
                yield UNKNOWN_RULE.at(document.file, silence.line, message, advice)
