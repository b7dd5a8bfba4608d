"""YAML to values, with scalars kept as written and the line of every key."""

import re
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import yaml
from frontmatter.default_handlers import YAMLHandler

from agentfs_wiki.model import limits
from agentfs_wiki.model.frontmatter import Value

OTHER_LINE_ENDS = re.compile("[\x85\u2028\u2029]")
"""YAML takes these for line ends, which would shift the lines that it reports. Replace them before loading."""

_TOO_DEEP = f"nests more than {limits.FRONTMATTER_DEPTH} levels deep"
_HANDLER = YAMLHandler()
_BaseLoader: Any = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


class TooLarge(Exception):
    """The block nests or expands past a limit."""


class PlainScalar(NamedTuple):
    """An unquoted value, and the place just after it. Lines and columns count from 0."""

    key: str
    text: str
    line: int
    column: int


@dataclass
class YamlBlock:
    value: "Value | None" = None
    lines: dict[str, int] = field(default_factory=dict)
    repeated: list[tuple[str, int]] = field(default_factory=list)
    plain: list[PlainScalar] = field(default_factory=list)


def load_block(text: str) -> YamlBlock:
    """Raises yaml.YAMLError or TooLarge."""
    try:
        block: YamlBlock = _HANDLER.load(text, Loader=_EventLoader)
    except yaml.MarkedYAMLError as error:
        # libyaml reads ahead, and may reach its own limit first.
        if "nesting depth" in str(error.problem):
            raise TooLarge(_TOO_DEEP) from error
        raise
    return block


class _EventLoader(_BaseLoader):  # type: ignore[misc]
    """Builds values from parser events. PyYAML's own composer has no depth limit, and hides repeated keys."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.text_lines = text.split("\n")
        self.block = YamlBlock()
        self.anchored: dict[str, tuple[Value, int]] = {}
        self.size = 0

    def get_single_data(self) -> YamlBlock:
        while self.check_event():
            event = self.get_event()
            if isinstance(event, yaml.NodeEvent):
                self.block.value = self._value(event, "", 0)
        return self.block

    def _value(self, event: Any, path: str, depth: int) -> Value:
        if depth > limits.FRONTMATTER_DEPTH:
            raise TooLarge(_TOO_DEEP)
        before, mark = self.size, event.start_mark
        value: Value
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchored:
                raise yaml.MarkedYAMLError(problem=f"found undefined alias '{event.anchor}'", problem_mark=mark)
            value, size = self.anchored[event.anchor]
            if depth + _depth(value) > limits.FRONTMATTER_DEPTH:
                raise TooLarge(_TOO_DEEP)
            self._count(size)
            return value
        if (event.tag or "").startswith("!"):
            raise yaml.MarkedYAMLError(problem="a value starts with `!`, which marks a tag", problem_mark=mark)
        if isinstance(event, yaml.ScalarEvent):
            value = event.value.encode(errors="replace").decode()
            self._count(1 + len(value) // 50)
            if not event.style and path and (end := event.end_mark):
                self.block.plain.append(PlainScalar(path, event.value, end.line, end.column))
        elif isinstance(event, yaml.SequenceStartEvent):
            self._count(1)
            value = []
            while not isinstance(item := self.get_event(), yaml.SequenceEndEvent):
                value.append(self._value(item, f"{path}.{len(value)}", depth + 1))
        else:
            self._count(1)
            value = self._mapping(path, depth)
            # To YAML `{{name}}` is a mapping in a mapping; its author meant a placeholder.
            line, column = self.text_lines[mark.line], mark.column
            if path and line.startswith("{{", column) and (closing := line.find("}}", column)) > 0:
                value = line[column : closing + 2]
        if event.anchor:
            self.anchored[event.anchor] = (value, self.size - before)
        return value

    def _mapping(self, path: str, depth: int) -> dict[str, Value]:
        values: dict[str, Value] = {}
        while not isinstance(event := self.get_event(), yaml.MappingEndEvent):
            key = str(self._value(event, "", depth + 1))
            inner = f"{path}.{key}" if path else key
            if key in values:
                self.block.repeated.append((inner, event.start_mark.line))
            self.block.lines[inner] = event.start_mark.line
            values[key] = self._value(self.get_event(), inner, depth + 1)
        if isinstance(merged := values.get("<<"), dict):
            del values["<<"]
            return {**merged, **values}
        return values

    def _count(self, size: int) -> None:
        self.size += size
        if self.size > limits.FRONTMATTER_VALUES:
            raise TooLarge(f"expands to more than {limits.FRONTMATTER_VALUES:,} values")


def _depth(value: Value) -> int:
    if isinstance(value, str):
        return 0
    return 1 + max(map(_depth, value.values() if isinstance(value, dict) else value), default=0)
