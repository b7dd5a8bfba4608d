"""Follows imports as each harness does. The scan, the graph, the checks and the context all ask here."""

import os
import posixpath
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from agentfs_wiki.catalog import entries_for
from agentfs_wiki.model import USER_ROOT, Document, Tree, Workspace, limits, names
from agentfs_wiki.parse.imports import GRAMMARS, Import, imports_of


class FollowedImport(NamedTuple):
    importer: str
    source: Import
    target: str | None
    """The name that the harness looks for; None if it lies outside the repository and the USER scope."""
    exists: bool
    hops: int
    """1 in a file that the harness finds by itself."""

    @property
    def loads(self) -> bool:
        return self.exists and self.hops <= GRAMMARS[self.source.harness].max_hops


def follow_imports(
    workspace: Workspace, files: Iterable[str], document: Callable[[str], Document | None]
) -> Iterator[FollowedImport]:
    """The imports of the instructions and rules among `files`, then those of the Markdown that they import."""
    tree = workspace.tree
    pending = deque((file, harness, 1) for file in files for harness in workspace.memo(importing_harnesses, file))
    seen = {(file, harness) for file, harness, _ in pending}
    while pending:
        file, harness, hops = pending.popleft()
        if not (importer := document(file)):
            continue
        for source in imports_of(importer, harness):
            target = _name(tree, import_path(source, os.path.realpath(tree.path(file)), tree.path("")))
            exists = target is not None and tree.kind(target) == "file"
            found = FollowedImport(file, source, tree.canonical(target) if target and exists else target, exists, hops)
            yield found
            goes_on = found.loads and GRAMMARS[harness].max_hops > 1 and (found.target, harness) not in seen
            if goes_on and found.target and names.is_markdown(found.target):
                seen.add((found.target, harness))
                pending.append((found.target, harness, hops + 1))


def importing_harnesses(file: str) -> list[str]:
    """The harnesses that find this file by themselves and follow its imports."""
    entries = ((owner.name, place.kind) for owner, place in entries_for(file))
    return list(dict.fromkeys(name for name, kind in entries if name in GRAMMARS and kind in GRAMMARS[name].kinds))


def import_path(source: Import, importer: str, root: str) -> str:
    """Where an import leads, given the real paths of the importer and ROOT. It is absolute, or starts with `~/`."""
    grammar, path = GRAMMARS[source.harness], source.path[: limits.PATH_CHARACTERS]
    if grammar.leaves_project and path.startswith("~/"):
        return "~/" + posixpath.normpath(path[2:])
    if grammar.starts_at_root:
        return os.path.normpath(os.path.join(root, path.lstrip("/")))
    return os.path.normpath(os.path.join(os.path.dirname(importer), path))


def _name(tree: Tree, path: str) -> str | None:
    if path.startswith("~/"):
        return path if names.root_of(path) == USER_ROOT else None
    return tree.name_of(path)
