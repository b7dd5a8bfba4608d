"""Keeps a folder in step with the plan, writing only what differs from last time."""

import os
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from functools import cache, partial
from itertools import chain
from typing import NamedTuple

from agentfs_wiki.site.feature import Asset
from agentfs_wiki.site.html.diagrams import has_undrawn
from agentfs_wiki.site.output.cache import SiteCache, cache_entry
from agentfs_wiki.site.plan import Plan, PlannedPage
from agentfs_wiki.site.refs import Ref, RefIndex
from agentfs_wiki.site.render import Rendered, Renderer
from agentfs_wiki.system.parallel import map_batches

# A worker slowly copies the memory that it shares with this process. A new one starts from nothing.
_PAGES_PER_FORK = 800


class Changes(NamedTuple):
    pages: list[PlannedPage]
    assets: list[Asset]
    removed: list[str]
    """Paths from the wiki's root."""


class _KeptPage(NamedTuple):
    rendered: Rendered
    answers: bytes | None
    """A hash of what the refs told it."""


class SiteWriter:
    def __init__(
        self,
        folder: str,
        renderer: Renderer,
        cache: SiteCache | None = None,
        after_each: Callable[[], None] = lambda: None,
    ) -> None:
        """`after_each` is called for each page and asset, in this process."""
        self.folder = folder
        """The wiki's root on disk."""
        self._renderer = renderer
        self._cache = cache or SiteCache()
        self._after_each = after_each
        self._look = self._cache.key(renderer.inputs())
        self._pages: dict[str, tuple[PlannedPage, dict[str, Ref]]] = {}
        self._assets: dict[str, Asset] = {}

    def changes(self, plan: Plan) -> Changes:
        removed = [url + "index.html" for url in self._pages if url not in plan.pages]
        return Changes(
            [page for page in plan.pages.values() if not self._is_current(page, plan)],
            [asset for path, asset in plan.assets.items() if self._assets.get(path) != asset],
            removed + [path for path in self._assets if path not in plan.assets],
        )

    def _is_current(self, page: PlannedPage, plan: Plan) -> bool:
        written, asked = self._pages.get(page.view.url, (None, {}))
        return written == page and plan.site.refs.still_gives(asked)

    def render(self, plan: Plan, pages: Sequence[PlannedPage]) -> Iterator[Rendered]:
        """Whoever asks must write the pages, since they count as written from now on."""
        refs = plan.site.refs
        rounds = (pages[start : start + _PAGES_PER_FORK] for start in range(0, len(pages), _PAGES_PER_FORK))
        # Many pages share one menu, and ask about the same files.
        work = partial(self._render, refs, cache(self._cache.key))
        for rendered, to_keep in chain.from_iterable(map_batches(work, each, min_items=50) for each in rounds):
            self._cache.add(to_keep)
            # A worker or the cache gives copies of the names, which would add up.
            asked = {ref.name: ref for ref in map(refs.ref, rendered.asked)}
            self._pages[rendered.url] = (plan.pages[rendered.url], asked)
            yield rendered
            self._after_each()

    def _render(
        self, refs: RefIndex, shared_key: Callable[[Hashable], bytes | None], pages: Sequence[PlannedPage]
    ) -> Iterator[tuple[Rendered, dict[bytes, bytes]]]:
        """Each page, with what to add to the cache."""

        def answers(rendered: Rendered) -> bytes | None:
            return self._cache.key([shared_key(refs.ref(name)) for name in rendered.asked])

        keys = [self._cache.key(self._look, shared_key(page.menu), page._replace(menu=())) for page in pages]
        for page, key, kept in zip(pages, keys, self._cache.get(keys), strict=True):
            if kept and answers(kept.rendered) == kept.answers:
                yield kept.rendered, {}
                continue
            rendered = self._renderer.render(page, refs)
            # A diagram that ran out of time may be drawn next time.
            is_worth_keeping = key and not has_undrawn(rendered.article)
            yield rendered, cache_entry(key, _KeptPage(rendered, answers(rendered))) if is_worth_keeping else {}

    def apply(self, plan: Plan, changes: Changes, frame: Callable[[PlannedPage, Rendered], str]) -> None:
        for path in changes.removed:
            self._remove(path)
        # A file's own page goes first: it is the one that its author is waiting for.
        pages = sorted(changes.pages, key=lambda page: not self._shows_an_edit(page))
        for rendered in self.render(plan, pages):
            self.write(rendered.url + "index.html", frame(plan.pages[rendered.url], rendered).encode(errors="replace"))
        self.write_assets(changes.assets)

    def _shows_an_edit(self, page: PlannedPage) -> bool:
        written = self._pages.get(page.view.url)
        return page.view.file is not None and (not written or written[0].view.document is not page.view.document)

    def write_assets(self, assets: Sequence[Asset]) -> None:
        for to_keep in map_batches(self._write_assets, assets, min_items=50):
            self._cache.add(to_keep)
            self._after_each()
        self._assets.update({asset.path: asset for asset in assets})

    def _write_assets(self, assets: Sequence[Asset]) -> Iterator[dict[bytes, bytes]]:
        """For each, what to add to the cache."""
        keys = [self._cache.key(asset.path, asset.inputs) if asset.is_cached else None for asset in assets]
        for asset, key, kept in zip(assets, keys, self._cache.get(keys), strict=True):
            data = kept or asset.make()
            self.write(asset.path, data)
            yield {} if kept else cache_entry(key, data)

    def write(self, path: str, data: bytes) -> None:
        """Replaces the file in one step, so that a reader never gets half of it."""
        target = os.path.join(self.folder, path)
        os.makedirs(os.path.dirname(target), exist_ok=True)
        with open(target + "~", "wb") as file:
            file.write(data)
        os.replace(target + "~", target)

    def _remove(self, path: str) -> None:
        self._assets.pop(path, None)
        self._pages.pop(path.removesuffix("index.html"), None)
        with suppress(OSError):
            os.remove(os.path.join(self.folder, path))
            os.removedirs(os.path.dirname(os.path.join(self.folder, path)))
