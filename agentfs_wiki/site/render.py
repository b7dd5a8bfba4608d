"""One planned page as HTML. The plugin adds the theme's frame."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from markupsafe import Markup

from agentfs_wiki.model import Heading, names
from agentfs_wiki.publish.contents import source_text
from agentfs_wiki.site.html.body import BodyWriter
from agentfs_wiki.site.html.frontmatter_header import header_rows
from agentfs_wiki.site.html.highlight import numbered_source
from agentfs_wiki.site.pages.tags import tag_name
from agentfs_wiki.site.plan import PlannedPage
from agentfs_wiki.site.refs import Layout, PageContext, RefIndex, element_id
from agentfs_wiki.site.templates import environment, template_files

_MAX_IN_CONTENTS = 300
_TRAIL_START, _TRAIL_END = 3, 7


class Rendered(NamedTuple):
    url: str
    article: str
    sidebars: str
    asked: tuple[str, ...]
    """The names that the page asked the refs about."""


class Renderer:
    """Templates have `ref`, `href`, `link`, `asset`, `part` and `layout` as globals, besides their own data."""

    def __init__(self, layout: Layout, override_folders: Sequence[str] = ()) -> None:
        self._layout, self._override_folders = layout, override_folders
        self._page_context: PageContext
        self._templates = environment(override_folders)
        self._templates.globals.update(
            layout=layout,
            ref=lambda name: self._page_context.ref(name),
            href=lambda url, anchor="": self._page_context.href(url, anchor),
            asset=lambda name: f"{self._page_context.site_root}assets/agentfs-wiki/{name}",
            link=self._link,
            part=self._part,
            body_html=lambda body: Markup(BodyWriter(body, self._page_context).write()),
            source_html=lambda source: Markup(numbered_source(source_text(source) or "", source.name)),
            header_rows=lambda body: header_rows(body, self._page_context),
            tag_name=tag_name,
            element_id=element_id,
        )

    def inputs(self) -> object:
        """What a built page's HTML depends on, besides the page, the refs and our code."""
        return self._layout, template_files(self._override_folders)

    def render(self, page: PlannedPage, refs: RefIndex) -> Rendered:
        view = page.view
        self._page_context = PageContext(refs, self._layout, view.url)
        self._view = view
        frame = {"page": page, "trail": _trail(page), "contents": table_of_contents(page)}
        article = self._part("article.html", frame)
        sidebars = self._part("sidebars.html", frame) if self._layout.standalone else ""
        return Rendered(view.url, _encodable(article), _encodable(sidebars), tuple(self._page_context.asked))

    def content(self, page: PlannedPage, refs: RefIndex) -> str:
        """What the page's own template gives, without breadcrumbs or menus."""
        self._page_context, self._view = PageContext(refs, self._layout, page.view.url), page.view
        return str(self._part(page.view.template, page.view.data))

    def _part(self, template: str, data: Mapping[str, Any]) -> Markup:
        return Markup(self._templates.get_template(template).render(data, view=self._view))

    def _link(self, name: str, text: str = "", anchor: str = "") -> Markup:
        """A link to a file, folder, tag or decision; plain words if it has no page."""
        ref = self._page_context.ref(name)
        words = Markup.escape(text or ref.title)
        if not ref.url:
            return words
        return Markup(f'<a href="{Markup.escape(self._page_context.href(ref.url, anchor))}">{words}</a>')


def table_of_contents(page: PlannedPage) -> list[Heading]:
    if not (document := page.view.document):
        return []
    headings = [heading for heading in document.headings if heading.anchor and heading.level <= 3]
    if sum(heading.level == 1 for heading in headings) == 1:
        headings = [heading for heading in headings if heading.level > 1]
    if len(headings) > _MAX_IN_CONTENTS:
        top = min(heading.level for heading in headings)
        headings = [heading for heading in headings if heading.level == top][:_MAX_IN_CONTENTS]
    return headings


def _trail(page: PlannedPage) -> list[str]:
    """The folders above the page, outermost first. The middle of a long trail is left out."""
    name = page.view.file if page.view.folder is None else page.view.folder
    trail = list(names.ancestors(name))[::-1] if name else []
    return trail[:_TRAIL_START] + trail[_TRAIL_START:][-_TRAIL_END:]


def _encodable(html: str) -> str:
    """Replaces what UTF-8 cannot encode, which a file's name may hold."""
    return html.encode(errors="replace").decode()
