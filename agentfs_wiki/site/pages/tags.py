"""The catalogue of tags, and a page for each that joins two pages or more. Any other leads straight to its page."""

from collections.abc import Iterator

from agentfs_wiki.model import Document, per_document
from agentfs_wiki.model.segments import unique_segments
from agentfs_wiki.site.feature import Feature, SiteContext
from agentfs_wiki.site.pages.paging import paged
from agentfs_wiki.site.refs import Ref
from agentfs_wiki.site.view import View

_MAX_MOST_USED = 24


def tag_name(tag: str) -> str:
    """The name under which `ref` knows a tag. No file has it, since none ends in a slash."""
    return f"tag/{tag.casefold()}/"


@per_document
def _tags_by_key(document: Document) -> dict[str, str]:
    return {tag.casefold(): tag for tag in document.tags}


class Tags(Feature):
    def __init__(self, site: SiteContext) -> None:
        super().__init__(site)
        self._files: dict[str, list[str]] = {}
        self._spelling: dict[str, str] = {}
        for file, document in site.wiki.workspace.documents.items():
            for key, tag in _tags_by_key(document).items():
                self._files.setdefault(key, []).append(file)
                self._spelling.setdefault(key, tag)
        segments = self.workspace.memo(unique_segments, tuple(self._files))
        self._urls = {
            key: f"tags/{segments[key]}/" if len(files) > 1 else site.urls.pages[files[0]]
            for key, files in self._files.items()
        }

    def refs(self) -> Iterator[Ref]:
        return (Ref(tag_name(key), url, self._spelling[key], "tag") for key, url in self._urls.items())

    def pages(self) -> Iterator[View]:
        if not self._files:
            return
        counts = [(tag_name(key), len(files)) for key, files in sorted(self._files.items())]
        data = {"tags": counts, "most_used": sorted(counts, key=lambda each: -each[1])[:_MAX_MOST_USED]}
        yield from paged(View("tags/", "Tags", "tags.html", data, "explore", nav=30, wide=True), counts)
        for key, files in self._files.items():
            if len(files) > 1:
                view = View(self._urls[key], f"Tag: {self._spelling[key]}", "tag.html", {"files": files}, "explore")
                yield from paged(view, files)
