"""How two versions of a skill, rule, subagent or command differ, over all their files."""

from difflib import unified_diff
from itertools import islice
from typing import Literal, NamedTuple

from agentfs_wiki.conventions.copies import Parts, content_of
from agentfs_wiki.model import Document, SourceFile, Workspace, names, per_document
from agentfs_wiki.parse.blocks import read_blocks
from agentfs_wiki.parse.summary import without_targets
from agentfs_wiki.publish.contents import source_text

# difflib takes quadratic time at worst.
_MAX_LINES_COMPARED = 2_000
_MAX_LINES_SHOWN = 400
_MAX_FILES_SHOWN = 10


class Change(NamedTuple):
    path: str
    state: Literal["added", "removed", "changed"]
    lines: tuple[tuple[str, str], ...] = ()
    """Each with its sign: `+`, `-`, a space, or `@` for a gap. Empty if the difference cannot be shown."""
    is_whole: bool = True


def difference(workspace: Workspace, old: Parts, new: Parts) -> list[Change]:
    changes: list[Change] = []
    main, compared = " and ".join(dict.fromkeys(names.basename(each[""]) for each in (old, new))), 0
    for path in sorted({*old, *new}):
        if path not in old or path not in new:
            changes.append(Change(path, "added" if path in new else "removed"))
        elif content_of(workspace, old[path]) != content_of(workspace, new[path]):
            before, after = (workspace.documents.get(each[path]) or workspace.files[each[path]] for each in (old, new))
            compared += 1
            shown = workspace.memo(_lines, before, after, workspace.published) if compared <= _MAX_FILES_SHOWN else ()
            changes.append(Change(path or main, "changed", *shown))
    return changes


def _lines(
    old: Document | SourceFile, new: Document | SourceFile, published: bool
) -> tuple[tuple[tuple[str, str], ...], bool]:
    before, after = _text(old, published), _text(new, published)
    if before is None or after is None:
        return (), True
    compared = unified_diff(before[:_MAX_LINES_COMPARED], after[:_MAX_LINES_COMPARED], n=2)
    # Past the two file names and the first hunk's header.
    lines = [(line[0], "" if line[0] == "@" else line[1:]) for line in islice(compared, 3, None)]
    is_whole = len(lines) <= _MAX_LINES_SHOWN and before[_MAX_LINES_COMPARED:] == after[_MAX_LINES_COMPARED:]
    return tuple(lines[:_MAX_LINES_SHOWN]), is_whole


def _text(file: Document | SourceFile, published: bool) -> list[str] | None:
    """A published site compares what the two pages show, since the source also has comments and link targets."""
    if isinstance(file, Document):
        return _shown(file) if published else file.text.rstrip("\n").split("\n")
    text = source_text(file)
    return None if text is None else text.splitlines()


@per_document
def _shown(document: Document) -> list[str]:
    description = document.frontmatter.text("description")
    head = [f"description: {' '.join(description.split())}"] if description else []
    return head + [without_targets(text) for block in read_blocks(document) if (text := block.text)]
