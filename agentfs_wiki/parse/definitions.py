"""Pages that are not Markdown files: commands and subagents in TOML, and rules in plain text or XML."""

import json
import re
import reprlib
import tomllib
from collections.abc import Iterator
from typing import NamedTuple

from agentfs_wiki.model import Diagnostic, Frontmatter, names
from agentfs_wiki.model.frontmatter import Value
from agentfs_wiki.parse.private_keys import claims_privacy, has_mark
from agentfs_wiki.parse.rules import INVALID_FRONTMATTER
from agentfs_wiki.parse.split import Split

_PROMPTS = ("prompt", "developer_instructions")
# A Codex subagent may hold any setting, such as an MCP server's token. Only these are kept.
_SHOWN = ("name", "description", "nickname_candidates", "model", "model_reasoning_effort", "sandbox_mode")
_CODE_SUFFIXES = (".xml", ".json", ".yaml", ".yml", ".toml")
_TOKEN = re.compile(
    r'"""(?:[^"\\]++|\\.|"(?!""))*+"{3,5}' r"|'''.*?'{3,5}" r'|"(?:[^"\\]++|\\.)*+"' r"|'[^']*+'|#[^\n]*+|[\[\]{}\n]",
    re.DOTALL,
)
_KEY = re.compile(r"""[ \t]*+["']?([\w-]++)["']?[ \t]*+=[ \t]*+""")


class Definition(NamedTuple):
    text: str
    """The TOML without its comments and without the settings that are not shown. Lines keep their numbers."""
    frontmatter: Frontmatter
    parts: Split
    claims_privacy: bool


def is_toml_definition(file: str) -> bool:
    return file.endswith(".toml") and ".roo/rules" not in file


def code_language(file: str) -> str | None:
    """The language of a rule in a format such as XML, which is shown as one block of code."""
    # A system prompt has no suffix, and is mostly YAML that shows the model sample links.
    suffix = names.suffix(file) or (".yaml" if ".roo/system-prompt-" in file else "")
    return suffix[1:] if suffix in _CODE_SUFFIXES else None


def as_code(text: str, language: str) -> Split:
    fence = "`" * max((3, *(len(run) + 1 for run in re.findall(r"`+", text))))
    return Split(None, 1, f"{fence}{language}\n{text.rstrip()}\n{fence}", 1)


def read_definition(file: str, text: str) -> Definition | Diagnostic:
    try:
        data = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        place = re.search(r" \(at (?:line (\d+), column (\d+)|end of document)\)$", str(error))
        line, column = (int(place[1]), int(place[2])) if place and place[1] else (1, 1)
        cause = str(error)[: place.start()] if place else "It nests too deeply, or a number is too long"
        advice = "Correct it. Write a long prompt between two lines of `'''`, where a backslash is plain text."
        message = f"This is not valid TOML, so its harness skips it. {cause}."
        return INVALID_FRONTMATTER.at(file, line, message, advice, column=column)
    prompt_key = next((key for key in _PROMPTS if isinstance(data.get(key), str)), None)
    kept, line, lines, body, body_line = [], 1, {}, "", text.count("\n") + 2
    for statement in _statements(text):
        match = _KEY.match(statement)
        if match and match[1] == prompt_key:
            statement, skipped = _true_to_lines(match[0], statement[match.end() :], data[match[1]])
            body_line = line + skipped
            body = "\n" * (body_line - 1) + data[match[1]].replace("\r", "").replace("\0", "")
        elif match and match[1] in _SHOWN:
            lines[match[1]] = line
        else:
            statement = "\n" * statement.count("\n")
        kept.append(statement)
        line += statement.count("\n") + 1
    values = {key: _value(data[key]) for key in lines}
    raw = "".join(f"{key}: {json.dumps(value, ensure_ascii=False)}\n" for key, value in values.items())
    # A prompt that was converted from Markdown may still have its frontmatter.
    is_private = has_mark(data) or claims_privacy(Frontmatter(), body.lstrip(), has_conflict=False)
    parts = Split(None, 1, body, body_line)
    return Definition("\n".join(kept) + "\n", Frontmatter(values, lines, raw), parts, is_private)


def _statements(text: str) -> Iterator[str]:
    """Each line of valid TOML before its first table, without its comment. A value of several lines is one."""
    start = depth = 0
    comment: int | None = None
    for token in _TOKEN.finditer(text + "\n"):
        mark = token[0][0]
        if mark == "[" and not depth and not text[start : token.start()].strip():
            return
        depth += (mark in "[{") - (mark in "]}")
        if mark == "#" and not depth:
            comment = token.start()
        elif mark == "\n" and not depth:
            yield text[start : token.start() if comment is None else comment].rstrip()
            start, comment = token.end(), None


def _true_to_lines(key: str, written: str, prompt: str) -> tuple[str, bool]:
    """The statement with one line for each of the prompt's, and whether the prompt starts on the second."""
    starts_below = written[3:4] == "\n"
    if written.count("\n") - starts_below >= prompt.count("\n"):
        return key + written, starts_below
    escaped = "\n".join(json.dumps(line, ensure_ascii=False)[1:-1] for line in prompt.split("\n"))
    starts_below = starts_below or prompt.startswith("\n")
    return key + ('"""\n' if starts_below else '"""') + escaped + '"""', starts_below


def _value(value: object) -> Value:
    if isinstance(value, list):
        return list(map(_value, value))
    if isinstance(value, dict):
        return reprlib.repr(value)  # Dotted keys can nest deeper than `str` goes.
    return str(value).lower() if isinstance(value, bool) else str(value)
