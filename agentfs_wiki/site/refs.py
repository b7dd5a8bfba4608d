"""What a page may ask about another file. The answers are recorded, so `serve` knows which pages an edit touches."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple
from urllib.parse import quote

from agentfs_wiki.conventions.skills.skill import skill_summary
from agentfs_wiki.model import Document, Kind, Wiki, names, per_document
from agentfs_wiki.parse.summary import opening_paragraph, shorten, without_targets
from agentfs_wiki.parse.titles import own_title, titles
from agentfs_wiki.publish.contents import Contents, line_count
from agentfs_wiki.site.forge_links import forge_url
from agentfs_wiki.site.urls import Urls


class Ref(NamedTuple):
    name: str
    url: str
    """From the wiki's root; a full URL for a file on the forge; empty if there is nowhere to go."""
    title: str
    kind: str
    private: bool = False
    summary: str = ""
    changed: str = ""
    lines: int = 0
    """Of a source page."""
    description: str = ""
    """All that the summary is cut from, if it is cut."""

    @property
    def scope(self) -> str:
        return names.scope_of(self.name)


@per_document
def description(document: Document) -> str:
    return shorten(document.frontmatter.text("description") or without_targets(opening_paragraph(document)), 2_000)


@per_document
def summary(document: Document) -> str:
    return shorten(description(document), 200)


class RefIndex:
    def __init__(self, wiki: Wiki, contents: Contents, urls: Urls) -> None:
        self._wiki, self._contents, self._urls = wiki, contents, urls
        self._titles = titles(wiki)
        self._refs: dict[str, Ref] = {}

    def add(self, ref: Ref) -> None:
        """Makes something that is no file, such as a decision, known by its id."""
        self._refs[ref.name] = ref

    def ref(self, name: str) -> Ref:
        if name not in self._refs:
            self._refs[name] = self._describe(name)
        return self._refs[name]

    def still_gives(self, answers: Mapping[str, Ref]) -> bool:
        # Most refs have been asked for by now, and those compare in one step.
        return answers.items() <= self._refs.items() or all(self.ref(name) == ref for name, ref in answers.items())

    def _describe(self, name: str) -> Ref:
        workspace, urls = self._wiki.workspace, self._urls
        private, changed = name in workspace.private, workspace.history.changed.get(name, "")
        if document := workspace.documents.get(name):
            kind = self._wiki.kind(name)
            words = skill_summary(document) if kind == "skill" else summary(document)
            whole = "" if description(document) == words else description(document)
            return Ref(name, urls.pages[name], self._titles[name], kind, private, words, changed, description=whole)
        if document := self._contents.neighbours.get(name):
            return Ref(name, urls.pages[name], own_title(document), Kind.LINKED, True, summary(document))
        title = names.basename(name)
        if source := self._contents.sources.get(name):
            lines = workspace.memo(line_count, source) or 0
            return Ref(name, urls.pages[name], title, Kind.SOURCE, private, "", changed, lines)
        if name in urls.attachments:
            return Ref(name, urls.attachments[name], title, Kind.ATTACHMENT, private, "", changed)
        if name in urls.folders:
            title = (name or "Repository") if name == names.root_of(name) else title
            return Ref(name, urls.folders[name], title, Kind.FOLDER)
        return Ref(name, forge_url(self._wiki, name), title, Kind.FILE)


@dataclass(frozen=True)
class Layout:
    """How the wiki lies in its site."""

    mount: str = ""
    directory_urls: bool = True
    standalone: bool = True
    """False inside an existing site, which keeps its own navigation."""
    home: str = ""
    """The home page's URL; not the root where the existing site has a page there."""
    own_search: bool = True
    """False where the site has a search plugin, which the wiki's pages then join."""
    serving: bool = False
    title: str = ""
    site_url: str = ""


class PageContext:
    """Answers one page's questions about the site, and records them."""

    def __init__(self, refs: RefIndex, layout: Layout, url: str) -> None:
        self._refs = refs
        self._layout = layout
        self.root = "../" * url.count("/") or "./"
        self.site_root = "../" * (layout.mount + url).count("/") or "./"
        self.asked: dict[str, Ref] = {}

    def ref(self, name: str) -> Ref:
        ref = self.asked[name] = self._refs.ref(name)
        return ref

    def href(self, url: str, anchor: str = "") -> str:
        """A URL from the wiki's root, as seen from this page."""
        if not url.startswith(("https://", "http://")):
            path, mark, fragment = url.partition("#")
            if not self._layout.directory_urls and (not path or path.endswith("/")):
                path += "index.html"
            url = self.root + path + mark + fragment
        return f"{url}#{quote(element_id(anchor))}" if anchor else url


_MATERIAL_IDS = ("__config", "__drawer", "__search", "__toc", "__palette", "__nav", "__consent", "__md_", "__code")


def element_id(anchor: str) -> str:
    """An author's id must not stand in for an element that the theme's script looks for."""
    return f"user-content-{anchor}" if anchor.startswith(_MATERIAL_IDS) or anchor.startswith("afw:") else anchor
