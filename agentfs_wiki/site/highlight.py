"""Code as HTML, with the classes that Material colours."""

from collections.abc import Iterator
from functools import cache
from html import escape
from typing import Any

from pygments.lexer import Lexer
from pygments.lexers import find_lexer_class, get_all_lexers
from pygments.token import STANDARD_TYPES

from agentfs_wiki.model import names

# Lexers take more than linear time on some input, so large code is shown plain.
_MOST_CHARACTERS = 100_000
_LONGEST_LINE = 1_000
_ALIASES = {"jsonc": "json", "json5": "json", "yml": "yaml", "mjs": "js", "cjs": "js", "env": "bash"}
_UNCOLOURED = ("", "w", "n", "err")


def code_block(code: str, language: str) -> str:
    spans = "".join(_span(css_class, text) for css_class, text in _tokens(code, _lexer(language.lower())))
    return f'<div class="highlight"><pre tabindex="0"><code>{spans}</code></pre></div>'


def numbered_source(code: str, file: str) -> str:
    """Each line has the id that GitHub gives it."""
    lexer = _lexer(names.basename(file).lower()) or _lexer(names.suffix(file)[1:])
    lines: list[list[str]] = [[]]
    for css_class, text in _tokens(code.removesuffix("\n"), lexer):
        first, *rest = text.split("\n")
        lines[-1].append(_span(css_class, first))
        lines += [[_span(css_class, part)] for part in rest]
    body = "".join(f'<span id="L{number}">{"".join(parts)}\n</span>' for number, parts in enumerate(lines, 1))
    return f'<div class="highlight afw-source"><pre tabindex="0"><code>{body}</code></pre></div>'


def _span(css_class: str, text: str) -> str:
    return f'<span class="{css_class}">{escape(text, False)}</span>' if css_class and text else escape(text, False)


def _tokens(code: str, lexer: Lexer | None) -> Iterator[tuple[str, str]]:
    if lexer is None or len(code) > _MOST_CHARACTERS or max(map(len, code.split("\n"))) > _LONGEST_LINE:
        yield "", code
        return
    tokens = [(_css_class(kind), text) for _, kind, text in lexer.get_tokens_unprocessed(code)]
    # Some lexers drop or repeat text that they do not understand.
    yield from tokens if "".join(text for _, text in tokens) == code else [("", code)]


@cache
def _css_class(kind: Any) -> str:
    while kind not in STANDARD_TYPES:
        kind = kind.parent
    return "" if STANDARD_TYPES[kind] in _UNCOLOURED else STANDARD_TYPES[kind]


@cache
def _lexer_names() -> dict[str, str]:
    """Built once: Pygments' own look-up searches every installed package for each name that it does not know."""
    known = list(get_all_lexers(plugins=False))
    by_suffix = {pattern[2:]: name for name, _, patterns, _ in known for pattern in patterns if pattern[:2] == "*."}
    return by_suffix | {alias: name for name, aliases, _, _ in known for alias in aliases}


def _lexer(language: str) -> Lexer | None:
    name = _lexer_names().get(_ALIASES.get(language, language))
    return _lexer_named(name) if name else None


@cache
def _lexer_named(name: str) -> Lexer | None:
    lexer_class = find_lexer_class(name)
    return lexer_class() if lexer_class and name != "Text only" else None
