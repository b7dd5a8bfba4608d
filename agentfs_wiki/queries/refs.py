"""What breaks if a file or folder moves: every link, import, mention and glob that reaches it."""

import os
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from agentfs_wiki.harnesses.activation import activations
from agentfs_wiki.harnesses.globs import matches
from agentfs_wiki.links.imports import follow_imports
from agentfs_wiki.links.live import live_files
from agentfs_wiki.model import Document, Link, UsageError, Wiki, names
from agentfs_wiki.parse.secrets import masked
from agentfs_wiki.parse.written_paths import written_paths

_KINDS = ("import", "link", "mention", "glob")


class Ref(NamedTuple):
    file: str
    line: int
    kind: str
    target: str
    """The file or folder that it reaches. For a folder, that may be something in it."""
    written: str
    live: bool
    """Whether an agent is given the file, or told to follow it."""


def name_of(wiki: Wiki, path: str, *starts: Path) -> str:
    """The name of a path that a user typed. It is tried from each of `starts`, then from ROOT."""
    tree = wiki.workspace.tree
    if not path or "\0" in path:
        raise UsageError("Name a file or a folder.")
    if path.startswith("~/") and tree.kind(path.rstrip("/")):
        return path.rstrip("/")
    places = (os.path.abspath(start / os.path.expanduser(path)) for start in (*starts, wiki.workspace.settings.root))
    spellings = (each for place in places for each in (place, os.path.realpath(place)))
    found = [name for name in map(tree.name_of, spellings) if name is not None]
    if not found:
        raise UsageError(f"{path} is outside the repository. Name a file or folder in it, or give --root.")
    return next(filter(tree.kind, found), found[0])


def refs(wiki: Wiki, name: str) -> list[Ref]:
    """Those in live files first, and those from inside a folder last. The name need not exist any more."""
    finder, live = _Finder(wiki, name), live_files(wiki)
    spellings = live.union(*(wiki.workspace.aliases.get(file, ()) for file in live))
    live = spellings.union(*map(names.ancestors, spellings))  # A symlink may be a folder.
    found: dict[tuple[str, int, str], Ref] = {}
    for file, line, kind, target, written in finder.every():
        if file != target and finder.covers(target):
            found.setdefault((file, line, target), Ref(file, line, kind, target, masked(written), file in live))
    if not found and not wiki.workspace.tree.kind(name):
        raise UsageError(f"There is no {name}, and no page names it. Check the spelling.")
    return sorted(found.values(), key=lambda ref: (finder.covers(ref.file), not ref.live, _KINDS.index(ref.kind), ref))


_Found = tuple[str, int, str, str, str]


class _Finder:
    def __init__(self, wiki: Wiki, name: str) -> None:
        self._wiki, self._workspace = wiki, wiki.workspace
        tree = wiki.workspace.tree
        self._name, self._names = name, {name, tree.canonical(name)}
        every = wiki.workspace.git.tracking.keys() | wiki.workspace.files.keys()
        # A scanned file may be known by the name of a symlink to it.
        real_names = {file: tree.name_of(source.path) or file for file, source in wiki.workspace.files.items()}
        self._names |= {file for file, real in real_names.items() if real != file and self.covers(real)}
        self._files = sorted(filter(self.covers, every)) or [name]
        self._namesakes = Counter(map(names.basename, every))
        self._by_basename: dict[str, list[str]] = {}
        for each in {name, *self._files}:
            self._by_basename.setdefault(names.basename(each), []).append(each)

    def covers(self, target: str) -> bool:
        return not self._names.isdisjoint((target, *names.ancestors(target)))

    def every(self) -> Iterator[_Found]:
        """What is surest comes first, since a place is given once."""
        workspace, links = self._workspace, self._wiki.links
        for each in follow_imports(workspace, workspace.documents, workspace.documents.get):
            if each.target:
                yield each.importer, each.source.line, "import", each.target, each.source.path
        yield from self._symlinks()
        for file, document in workspace.documents.items():
            for link, found in links.links(file):
                if found.outcome not in ("external", "outside"):
                    yield file, link.line, "link", found.target, link.target
            globs = list(self._globs(document))
            yield from globs
            mentions = [(file, link.line, "mention", found.target, link.target) for link, found in links.mentions(file)]
            in_globs = {line for _, line, *_ in globs}
            yield from (each for each in (*mentions, *self._in_text(document)) if each[1] not in in_globs)

    def _symlinks(self) -> Iterator[_Found]:
        """Those through which a page is reached, such as a CLAUDE.md that stands for AGENTS.md."""
        tree, aliases = self._workspace.tree, self._workspace.aliases
        spellings = {spelling for file, others in aliases.items() for spelling in (file, *others)}
        for name in spellings.union(*map(names.ancestors, spellings)) - {"", self._name}:
            if os.path.islink(tree.path(name)) and (target := tree.real_name(name)):
                yield name, 1, "link", target, f"{target} (a symlink)"

    def _in_text(self, document: Document) -> Iterator[_Found]:
        for written in written_paths(document):
            path = written.path
            found = self._wiki.links.resolve(document.file, Link("mention", path, written.line, written.column, 0))
            if target := found.target if found.exists else self._ending_with(path):
                yield document.file, written.line, "mention", target, written.text

    def _ending_with(self, path: str) -> str:
        """A path is often written from some inner folder. A bare name counts if no other file has it."""
        ending = path.removeprefix("./").rstrip("/")
        if "/" not in ending and self._namesakes[ending] > 1:
            return ""
        candidates = self._by_basename.get(names.basename(ending), ())
        return next((name for name in sorted(candidates) if f"/{name}".endswith(f"/{ending}")), "")

    def _globs(self, document: Document) -> Iterator[_Found]:
        for rule in activations(document):
            regex = rule.regex if rule.mode == "glob" else None
            if regex and (covered := next((file for file in self._files if matches(regex, file)), None)):
                yield document.file, document.frontmatter.line(rule.key), "glob", covered, ", ".join(rule.globs)
                return
