"""An index for every folder, and the tree of them all."""

from collections.abc import Iterator
from functools import cached_property

from agentfs_wiki.model import grouped, names
from agentfs_wiki.model.segments import unique_segments
from agentfs_wiki.site.feature import Feature
from agentfs_wiki.site.pages.paging import ROWS_PER_PAGE, paged
from agentfs_wiki.site.view import Panel, View

FILES_URL = "files/"
_MAX_TREE_DEPTH = 12


class Folders(Feature):
    def pages(self) -> Iterator[View]:
        urls = self.site.urls
        for folder, views in self._listings.items():
            yield from views[1:] if folder in urls.fronts else views
        roots = [folder for folder in urls.folders if folder == names.root_of(folder)]
        tree = {folder: (self._inner.get(folder, []), self._counts[folder]) for folder in urls.folders}
        data = {"roots": roots, "tree": tree, "deepest": _MAX_TREE_DEPTH, "widest": ROWS_PER_PAGE}
        data |= {"pages": len(self.workspace.documents), "sources": len(self.site.contents.sources)}
        yield View(FILES_URL, "Files", "files.html", data, "explore", nav=10, wide=True)

    def panels(self) -> Iterator[tuple[str, Panel]]:
        for folder, front in self.site.urls.fronts.items():
            yield front, Panel("listing.html", {**self._listings[folder][0].data, "heading": "In this folder"})

    @cached_property
    def _listings(self) -> dict[str, list[View]]:
        """The pages of each folder's index. A front page shows the first in a panel."""
        urls, listings = self.site.urls, {}
        segments = self.workspace.memo(unique_segments, tuple(urls.folders))
        for folder, url in urls.folders.items():
            counts = {inner: self._counts[inner] for inner in self._inner.get(folder, ())}
            files = [file for file in self.site.files_by_folder.get(folder, ()) if file != urls.fronts.get(folder)]
            data = {"folders": list(counts.items()), "counts": counts, "files": files}
            view = View(url, folder or "Repository", "folder.html", data, "explore", folder=folder)
            listings[folder] = list(paged(view, [*counts, *files], f"{FILES_URL}{segments[folder]}/"))
        return listings

    @cached_property
    def _inner(self) -> dict[str, list[str]]:
        inner = (folder for folder in self.site.urls.folders if folder != names.root_of(folder))
        return grouped((names.parent(folder), folder) for folder in inner)

    @cached_property
    def _counts(self) -> dict[str, int]:
        counts = dict.fromkeys(self.site.urls.folders, 0)
        for folder, files in self.site.files_by_folder.items():
            for holder in (folder, *names.ancestors(folder)):
                if holder in counts:
                    counts[holder] += len(files)
        return counts
