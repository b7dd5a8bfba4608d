"""Reads a frontmatter block, says what is wrong with it, and keeps the keys that can be read."""

import re
from collections.abc import Iterator

import yaml

from agentfs_wiki.model import Diagnostic, Frontmatter, limits, names
from agentfs_wiki.model.frontmatter import Value
from agentfs_wiki.parse.rules import DUPLICATE_KEY, INVALID_FRONTMATTER, OVER_LIMIT, TRUNCATED_VALUE
from agentfs_wiki.parse.split import Split
from agentfs_wiki.parse.yaml_block import OTHER_LINE_ENDS, PlainScalar, TooLarge, YamlBlock, load_block

_TOP_KEY = re.compile(r"^(\w[\w .-]*+):(?!//)", re.MULTILINE)
_STRAY_KEY = re.compile(r"\n[ \t]++(?=[a-z][\w-]*+: )")
_NO_SPACE = re.compile(r"^([\w-]++):(?!//)[^ \t\n]", re.MULTILINE)
_PROSE_KEYS = ("description", "title", "summary")
_OPEN_ENDING = re.compile(r"(?i)(?:\b(?:the|a|an|of|in|to|with|by|and|or|use|see|for)|[,:(])$")
# Cursor takes the rest of the line as it stands. Quotes, lists and values of several lines are left to YAML.
_BARE_CURSOR_VALUE = re.compile(
    r"""^((?:description|globs):[ \t]++(?![\n"'\[|>])(?=.*+(?!\n[ \t]++\S))|[ \t]*+- ++(?=\*))(.++)""", re.MULTILINE
)


def read_frontmatter(file: str, parts: Split) -> tuple[Frontmatter, list[Diagnostic]]:
    if parts.block is None:
        return Frontmatter(), []
    text, first = OTHER_LINE_ENDS.sub(" ", parts.block), parts.first_line
    is_cursor_rule = names.suffix(file) == ".mdc"
    try:
        if len(text) > limits.FRONTMATTER_CHARACTERS:
            raise TooLarge(f"is longer than {limits.FRONTMATTER_CHARACTERS:,} characters")
        if not parts.closed:
            advice = "Add a line of `---` after the last key."
            problem = INVALID_FRONTMATTER.at(file, first - 1, "The frontmatter is never closed.", advice)
            return _readable_keys(text, first), [problem]
        try:
            block = load_block(_BARE_CURSOR_VALUE.sub(_quoted_value, text) if is_cursor_rule else text)
        except yaml.YAMLError as error:
            # Cursor reads line by line, so what YAML refuses is no fault there.
            return _readable_keys(text, first), [] if is_cursor_rule else [_syntax_problem(file, text, first, error)]
    except TooLarge as reason:
        message = f"The frontmatter {reason}, so it is not read."
        return Frontmatter(raw="", valid=False), [OVER_LIMIT.at(file, first - 1, message, "Move data to the body.")]
    if isinstance(block.value, str) and (problem_found := _missing_space(file, text, first)):
        return _readable_keys(text, first), [] if is_cursor_rule else [problem_found]
    if not isinstance(block.value, dict | None):
        message = f"The frontmatter is {'a list' if isinstance(block.value, list) else 'text'}, not keys and values."
        problem = INVALID_FRONTMATTER.at(file, first, message, "Write each entry as `key: value`, with no dash.")
        return Frontmatter(raw=text, valid=False), [problem]
    lines = {path: first + line for path, line in block.lines.items()}
    if is_cursor_rule:
        # Quotes, which would fix a value that is cut off, can stop a glob from matching.
        block.plain = [scalar for scalar in block.plain if scalar.key.partition(".")[0] != "globs"]
    return Frontmatter(block.value or {}, lines, text), list(_lost_values(file, text, first, block))


def _quoted_value(entry: re.Match[str]) -> str:
    return entry[1] + "'" + entry[2].rstrip().replace("'", "''") + "'"


def _lost_values(file: str, text: str, first: int, block: YamlBlock) -> Iterator[Diagnostic]:
    for key, line in block.repeated:
        message = f"The key '{key}' is given twice; only the last value counts."
        yield DUPLICATE_KEY.at(file, first + line, message, "Remove one, or join the two values.", subject=key)
    if " #" not in text:
        return
    lines = text.split("\n")
    for scalar in block.plain:
        rest = lines[scalar.line][scalar.column :] if scalar.line < len(lines) else ""
        if rest.startswith(" ") and rest.lstrip(" ").startswith("#") and _was_meant_as_text(scalar, rest):
            message = f"The value of '{scalar.key}' ends at ' #'; YAML takes the rest for a comment."
            advice, column = "Put the whole value in quotes.", scalar.column + rest.index("#") + 1
            yield TRUNCATED_VALUE.at(file, first + scalar.line, message, advice, subject=scalar.key, column=column)


def _was_meant_as_text(scalar: PlainScalar, rest: str) -> bool:
    kept, is_set_apart, after_mark = scalar.text, rest.startswith("  "), rest.lstrip(" ")[1:2]
    if is_set_apart:
        return after_mark.isdigit()
    if after_mark.strip(" #") or (scalar.key in _PROSE_KEYS and " " in kept and kept[-1] not in ".!?"):
        return True
    return " " in kept and (kept.count("(") > kept.count(")") or _OPEN_ENDING.search(kept[-6:]) is not None)


def _missing_space(file: str, text: str, first: int) -> Diagnostic | None:
    if not (key := _NO_SPACE.search(text)):
        return None
    line, message = first + text.count("\n", 0, key.start()), f"There is no plain space after '{key[1]}:'."
    return INVALID_FRONTMATTER.at(file, line, message, f"Write `{key[1]}: value`.", column=len(key[0]))


def _syntax_problem(file: str, text: str, first: int, error: yaml.YAMLError) -> Diagnostic:
    lines = text.rstrip("\n").split("\n")
    cause = str(getattr(error, "problem", None) or getattr(error, "reason", "it cannot be parsed"))
    mark = getattr(error, "problem_mark", None)
    context = str(getattr(error, "context", ""))
    if any(opened in context for opened in ("quoted scalar", "flow", "simple key")):
        mark = getattr(error, "context_mark", mark)
    if mark:
        line, column = min(mark.line, len(lines) - 1), mark.column
    else:
        line, column = text.encode().count(b"\n", 0, getattr(error, "position", 0)), 0
    if (problem := _missing_space(file, text, first)) and problem.line <= first + line:
        return problem
    written = lines[min(line, len(lines) - 1)]
    key, _, value = written.strip().partition(": ")
    if cause.startswith("mapping values") and ": " in value:
        cause = "a value without quotes holds ': '"
    if written.lstrip(" ").startswith("\t"):
        advice = "Indent with spaces; YAML allows no tabs."
    elif not mark:
        advice = "Remove the control character."
    elif _STRAY_KEY.match("\n" + written) and column <= len(written) - len(written.lstrip()) + len(key):
        advice = "Indent the key like the others of its level."
    elif value.startswith('"') and "\\" in value:
        advice = "Use single quotes, in which a backslash is plain text."
    elif value and len(value) <= 60:
        quoted = value.replace("'", "''")
        advice = f"Put the value in quotes: {key}: '{quoted}'" if value[0] not in "'\"" else "Fix the value's quotes."
    elif value:
        advice = f"Put the value in quotes, or write `{key}: >-` and the text indented on the next line."
    else:
        advice = "Write each entry as `key: value`, and indent what belongs to a key."
    message = f"The frontmatter is not valid YAML: {cause}."
    return INVALID_FRONTMATTER.at(file, first + line, message, advice, column=column + 1)


def _readable_keys(text: str, first: int) -> Frontmatter:
    """Reads invalid YAML one top-level key at a time. A key that still fails gets its text as its value."""
    values: dict[str, Value] = {}
    lines: dict[str, int] = {}
    keys = list(_TOP_KEY.finditer(text))
    line = first + text.count("\n", 0, keys[0].start()) if keys else first
    for key, end in zip(keys, [*(key.start() for key in keys[1:]), len(text)], strict=False):
        entry = text[key.start() : end]
        try:
            block = load_block(entry.expandtabs(2))
        except yaml.YAMLError:
            block = YamlBlock()
        if isinstance(block.value, dict):
            values.update(block.value)
            lines.update({path: line + offset for path, offset in block.lines.items()})
        else:
            own, *strays = _STRAY_KEY.split(text[key.end() : end])
            for name, _, written in (f"{key[1]}:{own}".partition(":"), *(stray.partition(":") for stray in strays)):
                # A key that is only indented too far is read, but never replaces another.
                if name == key[1] or name not in values:
                    values[name], lines[name] = _unquoted(" ".join(written.split())), line
        line += entry.count("\n")
    return Frontmatter(values, lines, text, valid=False)


def _unquoted(text: str) -> str:
    return text[1:-1] if len(text) > 1 and text[0] == text[-1] and text[0] in "'\"" else text
