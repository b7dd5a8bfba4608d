"""What a file's name says of it in any workspace, whoever owns it."""

import re

from agentfs_wiki.catalog.lookup import place_of
from agentfs_wiki.catalog.owner import Place
from agentfs_wiki.model import Kind, names

FRONT_PAGES = ("index.md", "README.md", "readme.md", "Readme.md")
"""The files that can stand for their folder, best first."""
SKILL_FILES = ("SKILL.md", "skill.md", "Skill.md")
"""The files that make their folder a skill. Only the first is spelled right."""

_KINDS = {"index.md": Kind.INDEX, "log.md": Kind.LOG, "changelog.md": Kind.CHANGELOG}
_LANGUAGE = r"[._-][a-z]{2}(?:[-_](?:[a-z]{2}|han[st]))?"
_HISTORY = re.compile(
    rf"(?i)(?:^|/)(?:(?:log|changelog|(?-i:CHANGELOG){_LANGUAGE})\.md$|(?:[._]?archived?|archives|daily|logs)/)"
)
_SKILL_NAMED_LIKE_HISTORY = re.compile(r"(?:^|/)skills/(?:logs|archive|daily)/SKILL\.md$")
_TEMPLATE = re.compile(r"(?i)(?:^|/)[._]?templates?/|(?:^|[/._-])(?:template|tmpl)(?:[._-][^/]*)?\.md$")
_FRAMEWORK_NOTES = re.compile(r"(?:^|/)(?:memory-bank|\.serena/memories|\.trellis/tasks|\.moai/specs)/.*\.md$")


def kind_by_name(file: str) -> Kind:
    """A page's kind by its path alone. A convention that reads the file may know better."""
    if (place := place_of(file)) and place.kind and place.kind is not Kind.SKILL and not _is_front_page(file, place):
        return place.kind
    return Kind.TEMPLATE if is_template(file) else _KINDS.get(names.basename(file).lower(), Kind.PAGE)


def _is_front_page(file: str, place: Place) -> bool:
    """A README tells people about a folder of subagents or commands. Among rules, it is loaded like any other."""
    return place.kind in (Kind.SUBAGENT, Kind.COMMAND) and names.basename(file).lower() == "readme.md"


def is_skill_file(file: str) -> bool:
    """Whether it is a SKILL.md, in any letter case."""
    return names.basename(file).lower() == "skill.md"


def is_history(file: str) -> bool:
    """Whether it is a log or an archive, which records the past and is not edited."""
    return _HISTORY.search(file) is not None and not _SKILL_NAMED_LIKE_HISTORY.search(file)


def is_framework_note(file: str) -> bool:
    """Whether it is a framework's own plan or note. No harness loads it by itself, so it is read only on request."""
    return _FRAMEWORK_NOTES.search(file) is not None


def is_template(file: str) -> bool:
    """Whether it is a template. Its links are written for the place of its copies."""
    return "mpl" in file.lower() and _TEMPLATE.search(file) is not None  # The pattern is slow, and is asked often.
