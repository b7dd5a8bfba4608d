"""Everything in a file that is shaped like a path: in backticks, prose, tables, code, folder diagrams and frontmatter.

The source is read rather than the HTML, so that each has its exact column. Links and comments are left out.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from agentfs_wiki.model import Document, names, per_document
from agentfs_wiki.parse.blocks import code_lines
from agentfs_wiki.parse.mentions import BASE_VARIABLE

_MAX_LINE = 10_000
_URL = r"(?<![\w+.-])[a-z][a-z+.-]{1,20}+://[^\s`|)>\"']*+"
_LINK = r"\[[^\[\]\n]{0,300}+\]\([^()\n]{0,500}+\)|\]\([^()\n]{0,500}+\)|\[\[[^\[\]\n]{1,300}+\]\]"
_DEFINITION = r"^ {0,3}\[[^\]^\n]{1,300}+\]: *+\S++|\b(?:href|src)=\"[^\"\n]*+\""
_NO_PATH_IN_CODE = re.compile(_URL)
_NO_PATH_IN_PROSE = re.compile(rf"(`++)[^`\n]*+\1|{_LINK}|{_DEFINITION}|{_URL}")
_MAY_HOLD_LINK = re.compile(r'://|\][(:\]]|="')
_COMMENT = re.compile(r"(?s)<!--(?<!`<!--)(?:(?!<!--|-->).)*+-->")
# Frameworks name folders `(group)` and `[id]`.
_PART = (
    r"(?:[A-Za-z0-9_.@+\u00c0-\u024f\u0400-\u04ff-]|(?<=/)\([\w.-]++\)(?=/)|(?<=/)\[{1,2}+[\w.-]++\]{1,2}+(?=[/.]))++"
)
_ROOT = r"\$\(git rev-parse --show-toplevel\)/|\$\{?(?:REPO_ROOT|PROJECT_ROOT|GITHUB_WORKSPACE)\}?/"
# Runs of words with no slash, `$` or inner dot are passed over in one step, since most of a page is such.
_PATH = re.compile(
    r"(?<!\S)(?:[^\s./\\$]*+\.?+(?:\s++|\Z))++|"
    rf"(?<![A-Za-z0-9_.@+/\\$~%}}-])(?<![\w>*\])]/)(?!(?<=[>*\])])/)(?:{_ROOT})?"
    rf"(?P<path>(?:{BASE_VARIABLE.pattern}|~?/)?{_PART}(?:[/\\]{_PART})*+/?)(?P<open>[*<{{$\[]?)"
)
_SEPARATOR = re.compile(r"[./\\]")
# A full stop that ends a word makes no path, except in backticks.
_MAY_HOLD_PATH = re.compile(r"[/\\`]|\.\S")
_MAY_HOLD_PAGE_OR_PATTERN = re.compile(r"\.[mM][dDaA]|/(?:\.\.\.|[^\s/*<{$\[]*+[*<{$\[])")
_MARKUP = re.compile(r"</|<br|(?<!/)\*\*(?!/)|\[\^")
_WHOLE_SPAN = re.compile(r"`([\w.~@+-][\w.~@+ ()\[\]$,&'-]{0,100}+(?:/[\w.@+ ()\[\]$,&'-]{1,100}+){0,20}+/?)`")
_BRANCH = re.compile(rf"([ │|]*+(?:[├└+`|][─-]{{1,3}}+ ?)?)({_PART}(?:/{_PART})*+/?)(?=\s?$|\s\s|\s[#(←<—–/-])")
_TWIG = re.compile(r"[├└]|[+`|]--")
# `out/{topic}/`, but not `<project>/`, which stands for the root.
_OPEN_TOP = re.compile(r" *+(?=[\w.-]++/[^\s{<]*+[{<]\S*/(?:\s|$))")


class WrittenPath(NamedTuple):
    text: str
    line: int
    column: int
    in_code: bool = False
    """In a code block."""
    within: str = ""
    """In a diagram of folders, those that it is drawn under, with a final slash."""
    is_pattern: bool = False
    """Only the fixed folder of a pattern, such as `src/api/*.ts` or `src/api/<name>.ts`."""

    @property
    def path(self) -> str:
        return self.within + self.text.replace("\\", "/")


@per_document
def written_paths(document: Document) -> tuple[WrittenPath, ...]:
    return _read(document, _MAY_HOLD_PATH)


@per_document
def pages_and_patterns(document: Document) -> frozenset[str]:
    """The paths of Markdown files, and the fixed folders of patterns. Far fewer lines need reading for these."""
    paths = _read(document, _MAY_HOLD_PAGE_OR_PATTERN)
    return frozenset(each.path for each in paths if each.is_pattern or names.is_markdown(each.path))


def _read(document: Document, wanted: re.Pattern[str]) -> tuple[WrittenPath, ...]:
    """The paths in diagrams, and on the lines in which `wanted` is found."""
    code = code_lines(document.html)
    text = _COMMENT.sub(lambda match: re.sub(r"[^\n]", " ", match[0]), document.text)
    found: list[WrittenPath] = []
    above: list[tuple[int, str]] = []
    for number, line in enumerate(text.split("\n"), 1):
        line = line[:_MAX_LINE]
        if number not in code or line.lstrip().startswith(("```", "~~~")):
            above.clear()
        elif drawn := _in_diagram(line, number, above):
            found.append(drawn)
            continue
        if line and wanted.search(line) and _SEPARATOR.search(line):
            found += _in_line(line, number, number in code)
    return tuple(found)


def _in_line(line: str, number: int, in_code: bool) -> Iterator[WrittenPath]:
    def blank(match: re.Match[str]) -> str:
        return _NO_PATH_IN_CODE.sub(blank, match[0]) if match[0][0] == "`" else " " * len(match[0])

    if _MAY_HOLD_LINK.search(line):
        line = (_NO_PATH_IN_CODE if in_code else _NO_PATH_IN_PROSE).sub(blank, line)
    plain = set()
    for match in _PATH.finditer(line):
        if not match["path"] or not _SEPARATOR.search(match["path"]):
            continue
        text, start = match["path"], match.start("path")
        if line[start - 1 : start] == "<" and text[0] == "/":
            continue
        # A star or a bracket after a whole name is markup.
        is_markup = _MARKUP.match(line, match.end("path")) or (match["open"] == "*" and line[start - 1 : start] == "*")
        is_pattern = "/..." in text or bool(match["open"] and not is_markup)
        if is_pattern:
            text = text.partition("/...")[0] + "/" if "/..." in text else text[: text.rfind("/") + 1]
        if text.startswith("@"):
            text, start = text[1:], start + 1
        if _is_shaped_like_a_path(text := text.rstrip(".")) and not (match["path"].startswith("@/")):
            plain.add(text)
            yield WrittenPath(text, number, start + 1, in_code, "", is_pattern)
    # Only backticks tell where a name with spaces or other letters ends.
    for span in _WHOLE_SPAN.finditer(line) if "`" in line else ():
        if span[1] not in plain and _is_shaped_like_a_path(span[1]):
            yield WrittenPath(span[1], number, span.start(1) + 1, in_code)


def _is_shaped_like_a_path(text: str) -> bool:
    return 2 < len(text) < 300 and bool(_SEPARATOR.search(text) and text.strip("./"))


def _in_diagram(line: str, number: int, above: list[tuple[int, str]]) -> WrittenPath | None:
    """The entry on a line of a diagram. `above` holds the column and path of each entry that may hold later ones."""
    if not (match := _BRANCH.match(line.replace("\u00a0", " "))):
        if _TWIG.search(line) and (name := re.search(r"[^\s│├└─|+`-]", line)):
            # What is drawn under a placeholder has no known path.
            above[:] = [*(each for each in above if each[0] < name.start()), (name.start(), "*")]
        elif top := _OPEN_TOP.match(line):
            above[:] = [(top.end(), "*")]
        return None
    column, text = match.start(2), match[2]
    while above and above[-1][0] >= column:
        above.pop()
    is_drawn = bool(_TWIG.search(match[1]))
    parent = above[-1][1] if above and (is_drawn or above[-1][1].endswith("/")) else ""
    within = parent.rstrip("/") + "/" if parent else "./" if is_drawn else ""
    above.append((column, within + text))
    return WrittenPath(text, number, column + 1, True, within) if within else None
