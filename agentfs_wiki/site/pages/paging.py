"""Splits a long list over pages, which the browser joins again (theme/parts/pager.html)."""

from collections.abc import Iterator, Sequence

from agentfs_wiki.site.view import View

ROWS_PER_PAGE = 250


def paged(view: View, rows: Sequence[object], others_below: str = "") -> Iterator[View]:
    """The view once for each page, with `rows`, `total` and `page_urls` added to its data.

    The further pages lie below the first, or at `others_below` where a user's file could have such a URL.
    """
    starts = range(0, max(len(rows), 1), ROWS_PER_PAGE)
    urls = [view.url, *(f"{others_below or view.url}page/{number}/" for number in range(2, len(starts) + 1))]
    for url, start in zip(urls, starts, strict=True):
        data = {**view.data, "rows": rows[start : start + ROWS_PER_PAGE], "total": len(rows), "page_urls": urls}
        yield view._replace(url=url, data=data, nav=None if start else view.nav)
