"""Finds imports, such as `@docs/style.md`, by each harness's own grammar.

They are read from the source, because two `@~/` in one paragraph are rendered as struck-out text.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from agentfs_wiki.model import Document, Kind, Link, per_document
from agentfs_wiki.parse.blocks import code_lines

_CODE_SPAN = re.compile(r"(?<!`)(`{1,9}+)(?:[^\n]|\n(?!\n)){1,1000}?(?<!`)\1(?!`)")
_COMMENT = re.compile(r"<!--(?:[^-<]++|-(?!->)|<(?!!--))*+-->")
_MARKED_UP = re.compile(
    r"(?P<stars>\*{1,3}+)(?P<strong>[^\s*][^\n*]{0,400}+)(?P=stars)"
    r"|(?<!\w)(?P<bars>_{1,2}+)(?P<stressed>@\S{1,400}?)(?P=bars)(?!\w)"
    r"|\[(?P<linked>[^\[\]\n]{1,400}+)\]\([^()\n]*+\)"
)
# Cursor is lenient about what surrounds a path, as a person is.
_ANY_PATH = re.compile(r"(?<![\w@/.-])@([\w./~-]*\w)")
_ANY_AT = re.compile(rb"@(?<![A-Za-z0-9]@)[^\s`]")
_MORE = re.compile(r"\s*+\S")
_LIST_MARK = re.compile(r"[-*+>]|\d{1,9}[.)]")


class Import(NamedTuple):
    harness: str
    written: str
    """As it stands in the file, without the `@`."""
    path: str
    line: int
    column: int
    """Of `written`."""
    is_alone: bool
    """Nothing else is on its line, but for the mark of a list."""

    @property
    def link(self) -> Link:
        return Link("import", self.written, self.line, self.column - 1, len(self.written) + 1)


def _blank(match: re.Match[str]) -> str:
    return "\n".join([" " * len(line) for line in match[0].split("\n")])


def _without_comments(text: str) -> str:
    return _COMMENT.sub(_blank, text)


def _inner_text(match: re.Match[str]) -> str:
    group = next(name for name in ("strong", "stressed", "linked") if match[name])
    return (" " * (match.start(group) - match.start()) + match[group]).ljust(len(match[0]))


def _plain_text(text: str) -> str:
    """Blanks comments and the marks of emphasis and links, which end a path as a space does."""
    return _MARKED_UP.sub(_inner_text, _without_comments(text))


class Grammar(NamedTuple):
    pattern: re.Pattern[str]
    """Its first group is the import as written."""
    kinds: tuple[Kind, ...]
    """The harness's own files in which it follows imports."""
    max_hops: int
    starts_at_root: bool = False
    """Whether a path starts at the project's root, and not at the importing file."""
    leaves_project: bool = False
    """Whether it may import a file from outside the project."""
    prepare: Callable[[str], str] = str
    """Blanks what the harness does not search, and keeps every position."""
    path: Callable[[str], str] = str


GRAMMARS = {
    "claude": Grammar(
        re.compile(r"(?<!\S)@((?=[A-Za-z0-9._-]|~/|/\S)(?:[^\s\\]|\\ )++)"),
        (Kind.INSTRUCTIONS, Kind.RULE),
        max_hops=4,
        leaves_project=True,
        prepare=_plain_text,
        path=lambda written: written.partition("#")[0].replace("\\ ", " "),
    ),
    "gemini": Grammar(re.compile(r"(?<!\S)@([A-Za-z./]\S*+)"), (Kind.INSTRUCTIONS,), max_hops=5),
    "cursor": Grammar(_ANY_PATH, (Kind.RULE,), max_hops=1, starts_at_root=True, prepare=_without_comments),
    "kiro": Grammar(re.compile(r"#\[\[file:([^\[\]\n]++)\]\]"), (Kind.RULE,), max_hops=1, starts_at_root=True),
}


def imports_of(document: Document, harness: str) -> list[Import]:
    """What a harness takes for imports, if it loads this document. The files need not exist."""
    return [found for found in _imports(document) if found.harness == harness]


def at_paths(document: Document) -> list[Link]:
    """Every `@path` that a reader would take for one, whether or not a harness follows it."""
    return [found.link for found in _read(document, ["cursor"]) if len(found.written) > 1]


@per_document
def _imports(document: Document) -> tuple[Import, ...]:
    return _read(document, GRAMMARS)


def _read(document: Document, harnesses: Iterable[str]) -> tuple[Import, ...]:
    if b"#[[" not in document.source and not _ANY_AT.search(document.source):
        return ()
    written = document.lines()
    skipped = code_lines(document.html).union(range(1, document.body_line))
    lines = ["" if number in skipped else line for number, line in enumerate(written, 1)]
    prose = "\n\n".join(map(_searchable, "\n".join(lines).split("\n\n")))
    return tuple(found for harness in harnesses for found in _find(harness, prose, written))


def _searchable(paragraph: str) -> str:
    """The paragraph without its code. Most hold neither an import nor a comment's mark, and keep only their lines."""
    if "@" in paragraph or "#[[" in paragraph or "<!--" in paragraph or "-->" in paragraph:
        return _CODE_SPAN.sub(_blank, paragraph)
    return "\n" * paragraph.count("\n")


def _find(harness: str, prose: str, written: list[str]) -> Iterator[Import]:
    grammar = GRAMMARS[harness]
    for number, line in enumerate(grammar.prepare(prose).split("\n"), 1):
        for match in grammar.pattern.finditer(line) if "@" in line or "#[[" in line else ():
            whole = written[number - 1]
            is_last = not _MORE.match(whole, match.end())
            is_alone = is_last and all(map(_LIST_MARK.fullmatch, whole[: match.start()].split()))
            yield Import(harness, match[1], grammar.path(match[1]), number, match.start(1) + 1, is_alone)
