"""When the index is made: beside the rendering of a build, and in the background of `serve`."""

import threading
from collections.abc import Callable
from contextlib import suppress

from agentfs_wiki.site.output.cache import SiteCache
from agentfs_wiki.site.search.entries import SearchEntry
from agentfs_wiki.site.search.indexing import Indexing, SearchUnavailable, Shard, State, write_index

Entries = Callable[[], list[SearchEntry]]

_QUIET_SECONDS = 1.0


class Search:
    """The index of a build, which is there when the build ends."""

    def __init__(self, report: Callable[[str], None]) -> None:
        self._report = report
        self._indexing: Indexing | None = None

    def start(self, entries: Entries, cache: SiteCache) -> None:
        self._indexing = Indexing(entries(), cache=cache)
        self.advance()

    def advance(self) -> None:
        """Keeps Pagefind busy. Whoever does other work meanwhile calls it often."""
        if self._indexing:
            self._indexing.advance()

    def publish(self, wiki_root: str, entries: Entries) -> None:
        indexing, self._indexing = self._indexing or Indexing(entries()), None
        try:
            write_index(wiki_root, indexing.finish(), "ready")
        except SearchUnavailable as error:
            self._unavailable(error)
            write_index(wiki_root, [], "unavailable")

    def stop(self) -> None:
        if self._indexing:
            self._indexing.cancel()

    def _unavailable(self, error: Exception) -> None:
        self._report(f"The site has no search: {error}. `pip install --force-reinstall pagefind-bin` may fix that.")


class LiveSearch(Search):
    """The index of a served site. The last one stays in use until the next is whole."""

    def __init__(self, report: Callable[[str], None]) -> None:
        super().__init__(report)
        self._changed = threading.Condition()
        self._wanted: tuple[str, Entries] | None = None
        self._shards: list[Shard] = []
        self._retired: list[str] = []
        self._state: State = "indexing"
        self._stopped = False
        self._thread = threading.Thread(target=self._work, name="search", daemon=True)

    def start(self, entries: Entries, cache: SiteCache) -> None:
        """The pages come first."""

    def publish(self, wiki_root: str, entries: Entries) -> None:
        """Returns at once. A full build has emptied the site, so the last index is put back for now."""
        with self._changed:
            write_index(wiki_root, self._shards, self._state, self._retired)
            self._wanted = (wiki_root, entries)
            self._changed.notify()
        if self._thread.ident is None:
            self._thread.start()

    def stop(self) -> None:
        with self._changed:
            self._stopped = True
            self._changed.notify()
        if self._thread.ident is not None:
            self._thread.join()

    def _work(self) -> None:
        while wanted := self._next_request():
            wiki_root, entries = wanted
            try:
                indexing = Indexing(entries(), self._shards)
                while not self._stopped and indexing.advance(0.1):
                    pass
                if self._stopped:
                    return indexing.cancel()
                self._swap(wiki_root, indexing.finish(), "ready")
            except Exception as error:
                if self._state != "unavailable":
                    self._unavailable(error)
                self._swap(wiki_root, [], "unavailable")
        return None

    def _next_request(self) -> tuple[str, Entries] | None:
        """Waits for a request and, unless there is no index yet, for a pause in the edits."""
        with self._changed:
            self._changed.wait_for(lambda: self._wanted or self._stopped)
            while self._state != "indexing" and not self._stopped and self._changed.wait(_QUIET_SECONDS):
                pass
            wanted, self._wanted = self._wanted, None
            return None if self._stopped else wanted

    def _swap(self, wiki_root: str, shards: list[Shard], state: State) -> None:
        # MkDocs may be emptying the site for a full build, at the end of which the index is written again.
        with self._changed, suppress(OSError):
            self._retired = [shard.name for shard in self._shards]
            self._shards, self._state = shards, state
            write_index(wiki_root, shards, state, self._retired)
