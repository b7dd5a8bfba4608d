"""Make a copy's text differ from the original, line by line, so that no cache can serve both.

Words keep their length, so pages keep their size. Headings and links are left alone, so anchors still resolve.
"""

import re
from collections.abc import Iterator
from itertools import zip_longest
from string import ascii_lowercase

from benchmarks.corpus import FRONTMATTER

FENCE = re.compile(r"[\s>]*(?:(?:[-*+]|\d+\.) +)?(?P<marks>`{3,}+|~{3,}+)(?P<info>[^`]*)$")
HEADING = re.compile(r"[\s>]*(?:#{1,6}\s|<h[1-6])")
UNDERLINE = re.compile(r"(?:=+|-+)\s*$")
CODE_WORD = re.compile(r"(?P<word>[A-Za-z]{3,})")
# The first alternatives consume what must not change: labels, destinations, tags and code spans.
PROSE_WORD = re.compile(r"\[[^\[\]]*\]|<[^<>]*>|`[^`]*`|(?<!\S)(?P<word>[A-Za-z]{3,}+)(?=[.,:;]?(?:\s|$))")


def vary(text: str, copy: int) -> str:
    head = ""
    if frontmatter := FRONTMATTER.match(text):
        head, text = f"{frontmatter[1]}# copy {copy}\n{frontmatter[2]}", text[frontmatter.end() :]
    return head + "\n".join(_vary_lines(text.split("\n"), copy)) + f"\n\nCopy {copy}.\n"


def _vary_lines(lines: list[str], copy: int) -> Iterator[str]:
    ending = _letters(copy)
    opening: re.Match[str] | None = None
    block_differs = False
    for line, following in zip_longest(lines, lines[1:], fillvalue=""):
        fence = FENCE.match(line)
        if opening is None:
            opening, block_differs = fence, False
            fixed = fence or HEADING.match(line) or UNDERLINE.match(following)
            yield line if fixed else _change_last_word(line, PROSE_WORD, ending)
            continue
        # A diagram with a misspelt keyword would not be drawn, so it gets a comment.
        is_diagram = opening["info"].strip() == "mermaid"
        if fence and fence["marks"].startswith(opening["marks"]) and not fence["info"].strip():
            if not block_differs:
                yield f"{line[: fence.start('marks')]}{'%%' if is_diagram else '#'} copy {copy}"
            opening = None
            yield line
        else:
            changed = line if is_diagram else _change_last_word(line, CODE_WORD, ending)
            block_differs |= changed != line
            yield changed


def _change_last_word(line: str, words: re.Pattern[str], ending: str) -> str:
    ends = [match.end() for match in words.finditer(line) if match["word"]]
    return line[: ends[-1] - 2] + ending + line[ends[-1] :] if ends else line


def _letters(number: int) -> str:
    letters = ""
    while number or len(letters) < 2:
        number, digit = divmod(number, 26)
        letters += ascii_lowercase[digit]
    return letters
