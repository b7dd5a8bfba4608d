"""Resolves links, imports and paths in prose. The pages, the graph and the checks all ask here, so they agree."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from urllib.parse import unquote

from agentfs_wiki.links.bases import CURSOR_SCHEME, has_cursor_scheme, named_base
from agentfs_wiki.links.fragments import Fragments
from agentfs_wiki.links.imports import FollowedImport, follow_imports, importing_harnesses
from agentfs_wiki.links.paths import DRIVE, OUTSIDE, Paths
from agentfs_wiki.links.wikilinks import WikiNames, heading_anchor
from agentfs_wiki.model import Document, Link, Resolution, ResolvedLink, Workspace, grouped, names
from agentfs_wiki.parse.mentions import candidate_mentions

_EXTERNAL = re.compile(r"[a-zA-Z][a-zA-Z0-9+.-]*+:|//")
_LINE_SUFFIX = re.compile(r":\d++(?:[-:]\d++)?$")
_EXTERNAL_LINK = Resolution("external")


class Resolver:
    """The `LinkIndex` of a workspace, where the public methods are described."""

    def __init__(self, workspace: Workspace, link_roots: frozenset[str]) -> None:
        self._workspace = workspace
        self._paths = Paths(workspace, link_roots)
        self._fragments = Fragments(workspace, self._paths)
        self._wiki_names = WikiNames(workspace)
        self._links: dict[str, list[ResolvedLink]] = {}
        self._mentions: dict[str, list[ResolvedLink]] = {}
        self._bases: dict[str, list[str]] = {}

    def links(self, file: str) -> Sequence[ResolvedLink]:
        if file not in self._links:
            self._links[file] = [(link, self.resolve(file, link)) for link in self._document(file).links]
        return self._links[file]

    def mentions(self, file: str) -> Sequence[ResolvedLink]:
        if file not in self._mentions:
            candidates = candidate_mentions(self._document(file))
            leads = {path: self._mention(file, path) for path in {link.target for link in candidates}}
            found = [(link, leads[link.target]) for link in candidates if leads[link.target].exists]
            if file in self._imports or (any(link.form == "import" for link, _ in found) and importing_harnesses(file)):
                found = self._as_imported(found, self._imports.get(file, []))
            self._mentions[file] = [pair for pair in found if pair[1].target != file]
        return self._mentions[file]

    @cached_property
    def _imports(self) -> dict[str, list[FollowedImport]]:
        """Keyed by each file that a harness takes imports from."""
        documents = self._workspace.documents
        found: dict[str, list[FollowedImport]] = {}
        for each in follow_imports(self._workspace, documents, documents.get):
            found.setdefault(each.importer, []).append(each)
            if each.loads and each.target:
                found.setdefault(each.target, [])
        return found

    def _as_imported(self, found: list[ResolvedLink], followed: list[FollowedImport]) -> list[ResolvedLink]:
        """Where a harness reads imports, an `@path` that it does not load is only a mention."""
        loading = {
            each.source.link: self._paths.look_up(each.target) for each in followed if each.loads and each.target
        }
        places = {(link.line, link.column) for link in loading}
        others = [
            (link._replace(form="mention", target=f"@{link.target}") if link.form == "import" else link, resolution)
            for link, resolution in found
            if link.form != "import" or (link.line, link.column) not in places
        ]
        return [*others, *loading.items()]

    def find_path(self, file: str, path: str) -> Resolution:
        found = self._mention(file, path)
        if found.exists or path.startswith("~"):
            return found
        name = self._endings.first("/" + path.removeprefix("./").rstrip("/"))
        return found if name is None else self._paths.look_up(name)

    @cached_property
    def _endings(self) -> "_Endings":
        workspace = self._workspace
        return workspace.memo(_Endings, frozenset((*workspace.git.tracking, *workspace.files)))

    def resolve(self, file: str, link: Link) -> Resolution:
        if link.form == "wikilink":
            return self._wikilink(file, link.target)
        if link.form not in ("link", "image"):
            return self._mention(file, link.target)
        if self._is_external(file, link.target):
            return OUTSIDE if link.target[:5].lower() == "file:" else _EXTERNAL_LINK
        path, _, fragment = link.target.partition("#")
        path, _, query = path.partition("?")
        is_here = path in ("", CURSOR_SCHEME)
        found = (
            self._paths.look_up(file) if is_here else self._paths.resolve(file, unquote(path, errors="surrogateescape"))
        )
        return self._fragments.resolve(found, fragment, query) if fragment and found.exists else found

    def _is_external(self, file: str, target: str) -> bool:
        if has_cursor_scheme(target) and named_base(self._workspace, file, target):
            # Cursor puts its scheme before a URL too.
            target = target[len(CURSOR_SCHEME) :]
        return bool(_EXTERNAL.match(target)) and not DRIVE.match(target)

    def _document(self, file: str) -> Document:
        document = self._workspace.documents.get(file) or self._workspace.peek(file)
        if document is None:
            raise KeyError(file)
        return document

    def _mention(self, file: str, text: str) -> Resolution:
        path, _, fragment = (_LINE_SUFFIX.sub("", text) if ":" in text else text).partition("#")
        if path.startswith(("~", "/", "$", "{")):
            found = self._paths.resolve(file, path)
        else:
            folders = self._bases_that_may_hold(file, path)
            found = self._paths.first_existing(folders, path) if folders else Resolution("missing", path)
        if fragment and found.exists:
            return self._fragments.resolve(found, fragment)._replace(dead_anchor="")
        return found

    def _bases_that_may_hold(self, file: str, path: str) -> list[str]:
        """The folders that have the path's first part. This quickly rules out the many code spans that are no path."""
        if file not in self._bases:
            self._bases[file] = list(dict.fromkeys(self._mention_bases(file)))
        first = path.partition("/")[0]
        if ".." in path or first == "." or not first.isascii():
            return self._bases[file]
        return [base for base in self._bases[file] if self._workspace.tree.kind(names.child(base, first))]

    def _mention_bases(self, file: str) -> Iterator[str]:
        yield from self._paths.folders_of(file)
        # A skill's files name each other from the skill's own folder.
        documents = self._workspace.documents
        yield from (folder for folder in names.ancestors(names.parent(file)) if f"{folder}/SKILL.md" in documents)
        yield from self._paths.roots_of(file)
        # The instructions in a package's `.claude/` or `.cursor/` name files from the package.
        own = (each for each in names.ancestors(file) if each != names.root_of(file))
        yield from (names.parent(each) for each in own if names.basename(each).startswith("."))

    def _wikilink(self, file: str, text: str) -> Resolution:
        name, _, heading = text.partition("#")
        if page := self._wiki_names.nearest(file, name) if name else file:
            found = Resolution("page", page)
        elif not (found := self._paths.resolve(file, name.strip())).exists:
            attachment = self._wiki_names.nearest(file, name, is_attachment=True)
            found = Resolution("file", attachment) if attachment else Resolution("missing", name)
        if not heading or not found.exists:
            return found
        fragment = heading_anchor(self._document(found.target), heading) if found.outcome == "page" else heading
        return self._fragments.resolve(found, fragment)._replace(dead_anchor="")


class _Endings:
    """Finds a file or folder by the end of its name."""

    def __init__(self, files: frozenset[str]) -> None:
        every = sorted(files.union(*map(names.ancestors, files)))
        self._by_basename = grouped((names.basename(name), name) for name in every)
        self.first = cache(self._first)

    def _first(self, ending: str) -> str | None:
        return next((name for name in self._by_basename.get(names.basename(ending), ()) if name.endswith(ending)), None)
