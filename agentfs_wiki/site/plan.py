"""Everything that the site holds, as data. Planning is cheap; only rendering is not."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from agentfs_wiki.model.diagnostic import Diagnostic
from agentfs_wiki.model.view import View
from agentfs_wiki.model.wiki import Contributor, Wiki
from agentfs_wiki.site.catalog import Catalog, Layout
from agentfs_wiki.site.contents import gather_contents
from agentfs_wiki.site.documents import by_file, file_pages
from agentfs_wiki.site.feature import Asset, Stock
from agentfs_wiki.site.features import FEATURES
from agentfs_wiki.site.home import home_page
from agentfs_wiki.site.navigation import Branch, MenuSection, branch, menu
from agentfs_wiki.site.urls import assign_urls


class Page(NamedTuple):
    """Two equal pages give the same HTML, as long as the catalog gives the same answers."""

    view: View
    menu: tuple[MenuSection, ...]
    branch: Branch | None


@dataclass(frozen=True, eq=False)
class Plan:
    stock: Stock
    menu: tuple[MenuSection, ...]
    pages: dict[str, Page]
    """By URL."""
    assets: dict[str, Asset]
    """By path."""


def plan_site(wiki: Wiki, findings: Sequence[Diagnostic], layout: Layout) -> Plan:
    contents = gather_contents(wiki)
    urls = assign_urls((*wiki.workspace.documents, *contents.sources), contents.attachments, contents.neighbours)
    stock = Stock(wiki, findings, layout, contents, urls, Catalog(wiki, contents, urls))
    features = [feature(stock) for feature in FEATURES]
    for feature in features:
        for ref in feature.refs():
            stock.catalog.add(ref)
    contributors: list[Contributor] = [*wiki.conventions.claims.values(), *features]
    stock.phrases.update(by_file(each.phrases(wiki) for each in contributors))
    generated = [view for contributor in contributors for view in contributor.pages(wiki)]
    sections = menu(generated)
    pages = {}
    for view in (home_page(stock, sections), *generated, *file_pages(stock, contributors)):
        assert view.url not in pages, f"two pages have the URL {view.url}"
        pages[view.url] = Page(view, sections, branch(view.file, stock.files_by_folder) if view.file else None)
    return Plan(stock, sections, pages, {asset.path: asset for feature in features for asset in feature.assets()})
