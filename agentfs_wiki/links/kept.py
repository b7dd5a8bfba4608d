"""Keeps where paths lead from one reading to the next, since editing a page's text changes none of that.

The questions put to the tree are recorded, and put again to the next reading's. One different answer drops everything.
"""

from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import Any, NamedTuple, cast

from agentfs_wiki.model import Resolution, Tree, Workspace

_Answers = dict[str, dict[str, Any]]
"""By the name of the tree's method, then by its argument."""


class KeptPaths(NamedTuple):
    workspace: Workspace
    """What is kept must be worked out from this one, and from no page's text."""
    found: dict[Hashable, Resolution]


def kept_paths(workspace: Workspace, link_roots: frozenset[str]) -> KeptPaths:
    places = tuple((name, file.path, name in workspace.documents) for name, file in workspace.files.items())
    setting = (workspace.has_user, workspace.is_library, workspace.depth_in_repository)
    kept = workspace.memo(_Kept, (places, link_roots, *setting))
    # Copies, since an earlier reading may still be in use. Each result is copied before the answers that it rests on.
    found, answers = kept.found.copy(), {method: given.copy() for method, given in kept.answers.copy().items()}
    if not _gives(workspace.tree, answers):
        found, answers = {}, {}
    kept.found, kept.answers = found, answers
    return KeptPaths(replace(workspace, tree=cast(Tree, _RecordingTree(workspace.tree, answers))), found)


class _Kept:
    def __init__(self, key: Hashable) -> None:
        """The memo has one for each `key`."""
        self.answers: _Answers = {}
        self.found: dict[Hashable, Resolution] = {}


def _gives(tree: Tree, answers: _Answers) -> bool:
    return all(list(map(getattr(tree, method), given)) == list(given.values()) for method, given in answers.items())


class _RecordingTree:
    def __init__(self, tree: Tree, answers: _Answers) -> None:
        self._tree, self._answers = tree, answers

    def __getattr__(self, method: str) -> Callable[[str], Any]:
        ask, given = getattr(self._tree, method), self._answers.setdefault(method, {})

        def recorded(name: str) -> Any:
            if name not in given:
                given[name] = ask(name)
            return given[name]

        setattr(self, method, recorded)
        return recorded
