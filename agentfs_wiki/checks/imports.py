"""Imports that are dead, or whose file exists but does not load as written."""

import posixpath
import re
from collections.abc import Iterator
from functools import cached_property

from agentfs_wiki.catalog import is_template, owner_named
from agentfs_wiki.catalog.samples import is_working_folder
from agentfs_wiki.harnesses.files import Files
from agentfs_wiki.links.imports import FollowedImport, follow_imports
from agentfs_wiki.links.twins import Twins
from agentfs_wiki.model import Diagnostic, Fix, Rule, Severity, Wiki, names
from agentfs_wiki.model.history import Move
from agentfs_wiki.parse.imports import GRAMMARS
from agentfs_wiki.parse.mentions import FILE_NAME

BROKEN_IMPORT = Rule(
    "broken-import",
    "error",
    "An import, such as `@docs/style.md`, does not load its file.",
    "The harness skips it without a word, so the agent lacks that text. An import that is dead and alone on its line "
    "is an error. It is a warning within a sentence, and where the file exists but the import misses it: the path "
    "starts at the root and not at the importing file, a full stop or comma clings to it, or it holds a space. "
    "`@team` and `@scope/package` name no file, and are left alone. So is a file that git ignores, or that lies "
    "outside the repository.",
    bad="-- CLAUDE.md --\n@AGENTS.md\n-- RULES.md --\nKeep answers short.",
    good="-- CLAUDE.md --\n@RULES.md\n-- RULES.md --\nKeep answers short.",
)
RULES = (BROKEN_IMPORT,)

_PUNCTUATION = re.compile(r"""(?:['’]s)?[.,;:!?)\]"'*。，、：；）]*+$""")
_PLACEHOLDER = re.compile(r"[<>{}*$]|\.\.\.|(?:^|/)path/to/")
_TEXT_FILE = re.compile(r"(?i).+\.(?:md|mdc|markdown|txt)")
_UP_TO_A_SUFFIX = re.compile(r"[^@]{1,200}?\.\w{1,9}\b")


def check(wiki: Wiki) -> Iterator[Diagnostic]:
    workspace = wiki.workspace
    own = [file for file in workspace.documents if names.scope_of(file) == "project"]
    followed = list(follow_imports(workspace, own, lambda name: workspace.documents.get(name) or workspace.peek(name)))
    judge = _Judge(wiki, followed)
    found: dict[tuple[str, int, int], Diagnostic] = {}
    for each in followed:
        if not each.exists and each.importer in workspace.documents and (finding := judge.finding(each)):
            found.setdefault((finding.file, finding.line, finding.column), finding)
    yield from found.values()


class _Judge:
    def __init__(self, wiki: Wiki, followed: list[FollowedImport]) -> None:
        self._wiki, self._tree, self._followed = wiki, wiki.workspace.tree, followed
        self._files, self._twins = Files(wiki, with_home=False), Twins(wiki.workspace)
        self._loaded = {(each.source.harness, each.target) for each in followed if each.loads}

    @cached_property
    def _moves(self) -> dict[str, Move]:
        dead = {_PUNCTUATION.sub("", each.target) for each in self._followed if each.target and not each.exists}
        past = self._wiki.workspace.git.past("project")
        return dict(past.follow(dead)) if past else {}

    def finding(self, found: FollowedImport) -> Diagnostic | None:
        source, target = found.source, found.target
        if target is None or (names.scope_of(target) == "user" and not self._wiki.workspace.has_user):
            return None
        if not source.path or _PLACEHOLDER.search(_PUNCTUATION.sub("", source.path)):
            return None
        # An AGENTS.md is written for many tools, and for most of them `@path` in a sentence is only a reference.
        if not source.is_alone and not self._files.show_use_of(owner_named(source.harness)):
            return None
        if meant := self._meant(found):
            name, why = meant
            if source.harness == "cursor" or (source.harness, self._tree.canonical(name)) in self._loaded:
                return None
            return self._missed(found, name, why)
        bare = _PUNCTUATION.sub("", target)
        if self._tree.would_ignore(bare) or ".local." in names.basename(bare) or not self._names_a_file(found):
            return None
        return self._dead(found, bare)

    def _meant(self, found: FollowedImport) -> tuple[str, str] | None:
        """The file that the import misses, and why it does."""
        source, folder = found.source, self._base(found)
        line = self._wiki.workspace.documents[found.importer].lines()[source.line - 1]
        longer = _UP_TO_A_SUFFIX.match(line, source.column - 1)
        bare = _PUNCTUATION.sub("", source.path)
        other = names.parent(found.importer) if GRAMMARS[source.harness].starts_at_root else ""
        start = "the root" if GRAMMARS[source.harness].starts_at_root else "the importing file's folder"
        readings = (
            (folder, bare, f"It takes the `{source.path[len(bare) :]}` for a part of the path."),
            (folder, longer[0] if longer and " " in longer[0] else "", "A space ends the path."),
            (other, bare.lstrip("/"), f"The path must start at {start}."),
        )
        for base, path, why in readings:
            if path and self._tree.kind(name := posixpath.normpath(names.child(base, path))) == "file":
                return name, why
        return None

    def _names_a_file(self, found: FollowedImport) -> bool:
        """Whether it is meant as a file, unlike `@team`, `@types/node` or `@solana/web3.js`."""
        source = found.source
        path = _PUNCTUATION.sub("", source.path)
        if source.harness == "cursor" and (
            not source.is_alone or self._wiki.links.find_path(found.importer, path).exists
        ):
            return False
        if _TEXT_FILE.fullmatch(path) or source.harness == "kiro":
            return True
        if not source.is_alone:
            return False
        first, slash, _ = path.partition("/")
        is_in_place = self._tree.kind(names.child(self._base(found), first)) == "folder" if slash else path.islower()
        is_relative = path.startswith(("./", "../"))
        return is_relative or (is_in_place and FILE_NAME.fullmatch(names.basename(path)) is not None)

    def _missed(self, found: FollowedImport, name: str, why: str) -> Diagnostic:
        source, spelling = found.source, self._spelling(found, name)
        message = f"{owner_named(source.harness).title} does not load {name}. {why}"
        is_exact = source.written == source.path == _PUNCTUATION.sub("", source.path) and " " not in name
        advice = (
            f"Write `{spelling}`." if is_exact else f"Write `@{spelling}`, with a space or the line's end after it."
        )
        if " " in name and source.harness != "claude":
            advice = "Rename the file, so that its path has no space."
        return self._at(found, message, advice, "warning", name if is_exact else "")

    def _dead(self, found: FollowedImport, name: str) -> Diagnostic:
        source, title = found.source, owner_named(found.source.harness).title
        if self._tree.kind(name) == "folder":
            return self._at(
                found, f"{name} is a folder, and {title} imports only files.", "Import each file.", "warning"
            )
        folder = names.parent(name)
        alike = [entry for entry in self._tree.listing(folder) if entry.lower() == names.basename(name).lower()]
        move = None if alike else self._moves.get(name)
        move = None if move and move.to and self._wiki.workspace.why_private(move.to) else move
        right = names.child(folder, alike[0]) if alike else (move and move.to) or ""
        advice = "Restore the file, correct the path, or remove the import."
        if right:
            advice = (
                f"{'The letter case differs' if alike else 'It was moved'}. Write `{self._spelling(found, right)}`."
            )
        is_exact = source.written == _PUNCTUATION.sub("", source.path)
        if move and right and self._twins.is_likelier(name, right):
            right = ""
        is_sure = source.is_alone and names.scope_of(name) == "project"
        message = f"{title} cannot import {name}, because there is no such file."
        return self._at(found, message, advice, None if is_sure else "warning", right if is_exact else "")

    def _at(
        self, found: FollowedImport, message: str, advice: str, severity: Severity | None, right: str = ""
    ) -> Diagnostic:
        source, workspace = found.source, self._wiki.workspace
        is_safe = right and not workspace.why_private(right)
        return BROKEN_IMPORT.at(
            found.importer,
            source.line,
            message,
            advice,
            subject=source.written,
            column=source.column,
            length=len(source.written),
            severity="info" if _is_sample(found) else severity,
            fix=Fix(source.line, source.column, source.written, self._spelling(found, right)) if is_safe else None,
        )

    def _base(self, found: FollowedImport) -> str:
        """The folder at which the import's path starts. For a symlink it is the target's."""
        real = self._tree.name_of(self._wiki.workspace.files[found.importer].path) or found.importer
        return "" if GRAMMARS[found.source.harness].starts_at_root else names.parent(real)

    def _spelling(self, found: FollowedImport, name: str) -> str:
        path = posixpath.relpath("/" + name, "/" + self._base(found))
        starts_well = GRAMMARS[found.source.harness].starts_at_root or re.match("[A-Za-z.]", path)
        return (path if starts_well else f"./{path}").replace(" ", "\\ " if found.source.harness == "claude" else " ")


def _is_sample(found: FollowedImport) -> bool:
    """Whether the importer is meant to be copied elsewhere. The folders of harnesses and scopes start with a dot."""
    folder = re.sub(r"(?:^|/)\.[^/]++", "", names.parent(found.importer))
    return is_template(found.importer) or not is_working_folder(folder)
