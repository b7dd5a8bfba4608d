"""One run of MkDocs' build. The hooks call its methods in the order in which they stand here."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

import jinja2
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation

from agentfs_wiki import checks
from agentfs_wiki.plugin import host, messages
from agentfs_wiki.plugin.frame import Frame
from agentfs_wiki.plugin.host import Mode
from agentfs_wiki.plugin.pages import RenderedPages, WikiPage
from agentfs_wiki.report.progress import with_progress, working
from agentfs_wiki.session import Session, Snapshot
from agentfs_wiki.site.output.cache import SiteCache
from agentfs_wiki.site.output.folder import SiteInPlace, require_apart_from_sources, require_apart_from_workspace
from agentfs_wiki.site.output.writer import Changes, SiteWriter
from agentfs_wiki.site.plan import Plan, PlannedPage, plan_site
from agentfs_wiki.site.refs import Layout
from agentfs_wiki.site.render import Rendered, Renderer
from agentfs_wiki.site.search.entries import entries
from agentfs_wiki.site.search.schedule import Search


class Build:
    def __init__(
        self,
        config: MkDocsConfig,
        session: Session,
        search: Search,
        *,
        is_guest: bool,
        serving: bool,
        include_private: bool,
    ) -> None:
        """Reads the workspace, and raises if the build may not go on."""
        self._config, self._session, self._search = config, session, search
        self._is_guest, self._serving, self._include_private = is_guest, serving, include_private
        self._mode = host.mode(config, is_guest=is_guest)
        self._pages: dict[str, WikiPage] = {}
        self._folder = SiteInPlace(Path(config.site_dir))
        self._frame: Frame | None = None
        # A served page also depends on the reader's editor, and is kept in memory.
        self._cache = SiteCache(None if serving else session.settings)
        self.is_finished = False

        require_apart_from_workspace(Path(config.site_dir), session.settings)
        with working("Reading files"):
            self.loaded = loaded = session.load()
        if include_private:
            messages.caveat(loaded)
        if serving:
            messages.server_started(loaded, config.dev_addr.host, include_private=include_private)
        else:
            require_apart_from_sources(Path(config.site_dir), loaded.scan, Path(config.docs_dir))
            with working("Checking"):
                verdict = loaded.verdict(include_private=include_private)
                verdict.raise_if_blocked()
            messages.verdict(verdict)
            self._folder.clear()

    def add_pages(self, files: Files) -> None:
        config, mount = self._config, self._session.settings.mount
        host.remove_unwanted(files, config, self.loaded, include_private=self._include_private)
        layout = Layout(
            mount=mount,
            directory_urls=config.use_directory_urls,
            standalone=self._mode is not Mode.THEMED,
            home="overview/" if any(file.dest_uri == mount + "index.html" for file in files) else "",
            own_search=not host.has_search(config),
            serving=self._serving,
            title="Agent wiki" if self._is_guest else config.site_name,
            site_url=config.site_url or "",
        )
        renderer = Renderer(layout, [config.theme.custom_dir] if config.theme.custom_dir else [])
        writer = SiteWriter(os.path.join(config.site_dir, mount), renderer, self._cache, self._search.advance)
        with working("Planning pages"):
            self._site = WikiSite(self.loaded, layout, writer, include_private=self._include_private)
        plan = self._site.plan
        host.require_free_urls(files, (mount + url for url in plan.pages))
        if layout.own_search:
            self._search.start(partial(entries, plan), self._cache)
        # Planning and search have learnt more of each document. Pagefind has the other core meanwhile.
        self.loaded.cache.save()
        rendered = writer.render(plan, list(plan.pages.values()))
        self._rendered = RenderedPages(with_progress(rendered, len(plan.pages), "Writing pages"))
        changed = plan.site.wiki.workspace.history.changed
        newest = max(changed.values(), default="1970-01-01")
        for url, planned in plan.pages.items():
            page = WikiPage(planned, mount + url, config, self._rendered, eager=self._mode is not Mode.ALONE)
            # The sitemap would otherwise carry the day of the build.
            page.update_date = changed.get(planned.view.file or "", newest)
            self._pages[url] = page
            files.append(page.file)
        if mount and not self._is_guest:
            host.redirect_root(files, config, mount)

    def join_navigation(self, nav: Navigation) -> None:
        self._nav = nav
        host.add_to_navigation(nav, self._site.plan, self._pages, self._config.nav, is_guest=self._is_guest)

    def use_templates(self, templates: jinja2.Environment) -> None:
        if self._mode is not Mode.THEMED:
            self._frame = Frame(templates, self._config, self._nav, self._site.layout)
            for page in self._pages.values():
                page.frame, page.meta["template"] = self._frame, "agentfs/framed.html"

    def finish(self) -> None:
        self._rendered.close()
        with working("Writing other files"):
            self._site.writer.write_assets(list(self._site.plan.assets.values()))
        self._update_search()
        self._cache.save()
        if not self._serving:
            self._folder.finish()
        self._pages.clear()
        self.is_finished = True

    def update(self) -> bool:
        """Reads the workspace again under `serve`. Returns whether the site differs; see `writes_pages`."""
        caveat = self.loaded.caveat
        try:
            changes = self._site.update(self._session, self._frame if self.writes_pages else None)
        finally:
            self.loaded = self._site.loaded
        if self.loaded.caveat != caveat and self._include_private:
            messages.caveat(self.loaded)
        if any(changes) and self.writes_pages:
            self._update_search()
            messages.summary(self.loaded)
        return any(changes)

    @property
    def plan(self) -> Plan:
        return self._site.plan

    @property
    def writes_pages(self) -> bool:
        """Whether `update` writes the changed pages. If not, MkDocs must build again."""
        return self._mode is Mode.ALONE

    def _update_search(self) -> None:
        if self._site.layout.own_search:
            self._search.publish(self._site.writer.folder, partial(entries, self._site.plan))


class WikiSite:
    """The wiki's pages on disk, kept in step with the workspace."""

    def __init__(self, loaded: Snapshot, layout: Layout, writer: SiteWriter, *, include_private: bool) -> None:
        self.loaded, self.layout, self.writer, self._include_private = loaded, layout, writer, include_private
        self.plan = self._plan()

    def update(self, session: Session, frame: Callable[[PlannedPage, Rendered], str] | None) -> Changes:
        """Reads the workspace again and returns what differs. Given a `frame` for the pages, it also writes them."""
        self.loaded = session.load(allow_empty=True)
        self.plan = self._plan()
        changes = self.writer.changes(self.plan)
        if frame:
            self.writer.apply(self.plan, changes, frame)
        return changes

    def _plan(self) -> Plan:
        if self._include_private:
            return plan_site(self.loaded.everything, self.loaded.findings, self.layout)
        public = self.loaded.publication(include_private=False).wiki
        return plan_site(public, checks.check(public), self.layout)
