"""Code as HTML, with the classes that Material colours."""

import signal
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from html import escape
from itertools import starmap
from typing import Any, NamedTuple

from pygments.lexer import Lexer
from pygments.lexers import find_lexer_class, get_all_lexers
from pygments.token import STANDARD_TYPES

from agentfs_wiki.model import names

# Lexers take more than linear time on some input, so large code is shown plain.
_MAX_CHARACTERS = 100_000
_MAX_LINE_LENGTH = 1_000
_CHARACTERS_FOR_A_PAGE = 300_000
# Several times what that much real code takes. Only a pattern that has run away meets it.
_SECONDS_FOR_A_PAGE = 6.0
_ALIASES = {"jsonc": "json", "json5": "json", "yml": "yaml", "mjs": "js", "cjs": "js", "env": "bash"}
_UNCOLOURED = ("", "w", "n", "err")


class Allowance:
    """How much colouring one page may still ask for."""

    def __init__(self) -> None:
        self.characters = _CHARACTERS_FOR_A_PAGE
        self.seconds = _SECONDS_FOR_A_PAGE


class CodeMark(NamedTuple):
    start: int
    end: int
    tag: str
    """Opens the `<span>` that takes the place of the colours there."""


def code_block(code: str, language: str, allowance: Allowance | None = None, marks: Sequence[CodeMark] = ()) -> str:
    tokens = _tokens(code, _lexer(language.lower()), allowance or Allowance())
    spans = "".join(_marked(code, tokens, iter(marks)) if marks else starmap(_span, tokens))
    return f'<div class="highlight"><pre tabindex="0"><code>{spans}</code></pre></div>'


def numbered_source(code: str, file: str) -> str:
    """Each line has the id that GitHub gives it."""
    lexer = _lexer(names.basename(file).lower()) or _lexer(names.suffix(file)[1:])
    lines: list[list[str]] = [[]]
    for css_class, text in _tokens(code.removesuffix("\n"), lexer, Allowance()):
        first, *rest = text.split("\n")
        lines[-1].append(_span(css_class, first))
        lines += [[_span(css_class, part)] for part in rest]
    body = "".join(f'<span id="L{number}">{"".join(parts)}\n</span>' for number, parts in enumerate(lines, 1))
    return f'<div class="highlight afw-source"><pre tabindex="0"><code>{body}</code></pre></div>'


def _marked(code: str, tokens: list[tuple[str, str]], marks: Iterator[CodeMark]) -> Iterator[str]:
    mark, done, end = next(marks, None), 0, 0
    for css_class, text in tokens:
        end += len(text)
        while mark and mark.start < end:
            if mark.start >= done:
                yield _span(css_class, code[done : mark.start])
                yield f"{mark.tag}{escape(code[mark.start : mark.end], False)}</span>"
                done = mark.end
            mark = next(marks, None)
        yield _span(css_class, code[done:end])
        done = max(done, end)


def _span(css_class: str, text: str) -> str:
    return f'<span class="{css_class}">{escape(text, False)}</span>' if css_class and text else escape(text, False)


def _tokens(code: str, lexer: Lexer | None, allowance: Allowance) -> list[tuple[str, str]]:
    plain = [("", code)]
    if lexer is None or allowance.seconds <= 0 or len(code) > min(_MAX_CHARACTERS, allowance.characters):
        return plain
    if max(map(len, code.split("\n"))) > _MAX_LINE_LENGTH:
        return plain
    allowance.characters -= len(code)
    started = time.process_time()
    try:
        with _cut_off_after(allowance.seconds):
            tokens = [(_css_class(kind), text) for _, kind, text in lexer.get_tokens_unprocessed(code)]
    except Exception:  # There are 500 lexers, and any of them may fail on text that is not its language.
        tokens = plain
    allowance.seconds -= time.process_time() - started
    # Some lexers drop or repeat text that they do not understand.
    return tokens if "".join(text for _, text in tokens) == code else plain


@contextmanager
def _cut_off_after(seconds: float) -> Iterator[None]:
    """Only a signal gets out of a regular expression. It counts processor time, so a busy machine changes nothing."""
    if not hasattr(signal, "setitimer") or threading.current_thread() is not threading.main_thread():
        yield
        return

    def stop(*_: object) -> None:
        raise TimeoutError

    before = signal.signal(signal.SIGVTALRM, stop)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)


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
