"""Whether a glob can match a file of the project. In doubt it can, so that a warning is never wrong."""

import os
import re
from functools import cache, cached_property

from agentfs_wiki.harnesses.activation import from_root
from agentfs_wiki.harnesses.files import Files
from agentfs_wiki.harnesses.globs import expression
from agentfs_wiki.model import names

_WILD = re.compile(r"\{.*\}|\[.*\]|\*\*/?|[*?\\]")
_OTHER_DIALECT = re.compile(r"[@+!?*]\(|\\")


class Coverage:
    def __init__(self, files: Files) -> None:
        self._files = files
        self.may_match = cache(self._may_match)

    @cached_property
    def _names(self) -> list[str]:
        workspace = self._files.workspace
        return list({*workspace.git.tracking, *(file for file in workspace.files if names.scope_of(file) == "project")})

    def _may_match(self, written: str, folder: str) -> bool:
        """`folder` is where the rule's globs start."""
        glob = from_root(written)
        if _OTHER_DIALECT.search(glob) or glob.startswith(("~/", "../", ".git/")):
            return True
        # The plain text in a glob rules out most files at little cost. Its last piece ends a file's or folder's name.
        pieces = [piece.strip("/") for piece in _WILD.split(glob)]
        longest, last = max(pieces, key=len), pieces[-1] + "/"
        likely = (name for name in self._names if longest in name and last in name + "/")
        pattern = cache(lambda: re.compile(expression((f"**/{glob}", f"**/{glob}/**"))))
        return any(pattern().match(name) for name in likely) or self._is_out_of_sight(glob, folder)

    def names_a_place(self, written: str) -> bool:
        """Whether it starts from a given folder, or names something that has gone. Others suit any project."""
        parts = from_root(written).split("/")
        if len(parts) > 1 and not parts[0].startswith("*"):
            return True
        workspace = self._files.workspace
        past = workspace.git.past("project")
        return bool(past and any(not workspace.tree.kind(name) for part in parts for name in past.called(part)))

    def _is_out_of_sight(self, glob: str, folder: str) -> bool:
        """Whether it is for files that git does not list: ignored ones, or those of a submodule."""
        tree = self._files.workspace.tree
        first_choices = re.sub(r"\{([^{},]*)[^{}]*\}", r"\1", glob)
        sample = names.child(folder, _WILD.sub("x", first_choices.replace("**/", "")))
        inner = [above for above in names.ancestors(sample) if above and tree.kind(above) == "folder"]
        return tree.would_ignore(sample) or any(map(self._is_apart, inner))

    def _is_apart(self, folder: str) -> bool:
        """Whether it is a symlink or a submodule, which is empty until it is checked out."""
        files = self._files
        return (
            os.path.islink(files.path(folder)) or files.is_git_root(folder) or not files.workspace.tree.listing(folder)
        )
