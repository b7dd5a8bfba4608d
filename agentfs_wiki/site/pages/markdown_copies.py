"""Each page's Markdown beside it, with links that work as URLs."""

import posixpath
from collections.abc import Iterator
from functools import partial
from urllib.parse import quote

from agentfs_wiki.links.edges import page_of
from agentfs_wiki.links.withheld import withheld_links
from agentfs_wiki.model import Document, Link, Resolution
from agentfs_wiki.parse.public_markdown import public_markdown
from agentfs_wiki.parse.relinking import relinked
from agentfs_wiki.site.feature import Asset, Feature

MARKDOWN_NAME = "index.md"

_Target = tuple[str, str]
"""A URL from the wiki's root, a full one or none; and a fragment."""


class MarkdownCopies(Feature):
    def assets(self) -> Iterator[Asset]:
        wiki = self.wiki
        for file, document in {**wiki.workspace.documents, **self.site.contents.neighbours}.items():
            path = self.site.urls.pages[file] + MARKDOWN_NAME
            targets = {
                link: (self._url(found), found.anchor or found.fragment)
                for link, found in wiki.links.links(file)
                if found.exists and not link.target.startswith("#")
            }
            withheld = None
            if wiki.workspace.published:
                unlinked = (link for link, (url, _) in targets.items() if not url)
                # Each process orders a set differently, which would change the cache's key.
                withheld = sorted(withheld_links(wiki, file).union(unlinked))
            inputs = (self.site.layout.directory_urls, path, document, withheld, targets)
            yield Asset(path, inputs, partial(_markdown, *inputs), is_cached=True)

    def _url(self, found: Resolution) -> str:
        """A page's Markdown, or else where the page's own link goes. Empty if that is nowhere."""
        site = self.site
        if page := found.target if found.target in site.contents.neighbours else page_of(self.wiki, found):
            return site.urls.pages[page] + MARKDOWN_NAME
        return site.refs.ref(found.target).url


def _seen_from(here: str, url: str, fragment: str, *, directory_urls: bool) -> str:
    if url and not url.startswith(("https://", "http://")):
        ending = "" if not url.endswith("/") else "/" if directory_urls else "/index.html"
        url = posixpath.relpath("/" + url, "/" + posixpath.dirname(here)) + ending
    return f"{url}#{quote(fragment, safe='%/?:@!$*+,;=')}" if url and fragment else url


def _markdown(
    directory_urls: bool, path: str, document: Document, withheld: list[Link] | None, targets: dict[Link, _Target]
) -> bytes:
    urls = {link: _seen_from(path, *target, directory_urls=directory_urls) for link, target in targets.items()}
    text = document.text if withheld is None else public_markdown(document, frozenset(withheld))
    if not any(urls.values()):
        return text.encode()
    links = {link.target: url for link, url in urls.items() if url and link.form != "wikilink"}
    wikilinks = {link.target: url for link, url in urls.items() if url and link.form == "wikilink"}
    # The frontmatter may have been written anew, with other lines.
    has_frontmatter = document.body_line > 1 and text.startswith("---\n")
    start = max(text.find("\n---\n"), 0) if has_frontmatter else 0
    return (text[:start] + relinked(text[start:], links, wikilinks)).encode()
