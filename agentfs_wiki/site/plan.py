"""Everything that the site holds, as data. Planning is cheap; only rendering is not."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from agentfs_wiki.model import Diagnostic, Wiki, grouped
from agentfs_wiki.publish.contents import gather_contents
from agentfs_wiki.site.feature import Asset, Feature, SiteContext
from agentfs_wiki.site.navigation import Branch, MenuSection, branch, menu
from agentfs_wiki.site.pages.documents import file_pages
from agentfs_wiki.site.pages.home import home_page
from agentfs_wiki.site.pages.registry import CONVENTION_FEATURES, FEATURES
from agentfs_wiki.site.refs import Layout, RefIndex
from agentfs_wiki.site.urls import assign_urls
from agentfs_wiki.site.view import View


class PlannedPage(NamedTuple):
    """Two equal pages give the same HTML, as long as the refs gives the same answers."""

    view: View
    menu: tuple[MenuSection, ...]
    branch: Branch | None


@dataclass(frozen=True, eq=False)
class Plan:
    site: SiteContext
    menu: tuple[MenuSection, ...]
    pages: dict[str, PlannedPage]
    """By URL."""
    assets: dict[str, Asset]
    """By path."""

    def other_paths(self) -> set[str]:
        """Where the attachments and the linked pages lie on disk."""
        contents, tree = self.site.contents, self.site.wiki.workspace.tree
        return {*(file.path for file in contents.attachments.values()), *map(tree.path, contents.neighbours)}


def plan_site(wiki: Wiki, findings: Sequence[Diagnostic], layout: Layout) -> Plan:
    contents = gather_contents(wiki)
    files = (*wiki.workspace.documents, *contents.sources)
    urls = wiki.workspace.memo(assign_urls, files, tuple(contents.attachments), tuple(contents.neighbours))
    site = SiteContext(wiki, findings, layout, contents, urls, RefIndex(wiki, contents, urls))
    claims = wiki.conventions.claims
    features: list[Feature] = [
        *(feature(site, claims[name]) for name, feature in CONVENTION_FEATURES.items() if name in claims),
        *(feature(site) for feature in FEATURES),
    ]
    for feature in features:
        for ref in feature.refs():
            site.refs.add(ref)
    site.phrases.update(grouped(phrase for each in features for phrase in each.phrases()))
    generated = [view for feature in features for view in feature.pages()]
    sections = menu(generated)
    pages = {}
    for view in (home_page(site, generated), *generated, *file_pages(site, features)):
        assert view.url not in pages, f"two pages have the URL {view.url}"
        pages[view.url] = PlannedPage(view, sections, branch(view.file, site.files_by_folder) if view.file else None)
    return Plan(site, sections, pages, {asset.path: asset for feature in features for asset in feature.assets()})
