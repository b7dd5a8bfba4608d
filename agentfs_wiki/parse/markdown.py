"""The one module that calls comrak, whose Python binding is young."""

from functools import lru_cache

import comrak


def _extensions(*, autolink: bool) -> comrak.ExtensionOptions:
    options = comrak.ExtensionOptions()
    options.table = options.strikethrough = options.tasklist = options.footnotes = options.alerts = True
    options.autolink = autolink
    return options


_EXTENSIONS = _extensions(autolink=True)
# Looking for addresses costs a node at every "w".
_WITHOUT_AUTOLINK = _extensions(autolink=False)

_RENDERING = comrak.RenderOptions()
_RENDERING.sourcepos = _RENDERING.unsafe_ = _RENDERING.tasklist_classes = _RENDERING.gfm_quirks = True

# Kept apart: with shortcodes on, a heading loses the word that its anchor needs.
_SHORTCODES = comrak.ExtensionOptions()
_SHORTCODES.shortcodes = True


def to_html(markdown: str) -> str:
    """GitHub's Markdown as HTML, with raw HTML passed through and source positions in bytes."""
    extensions = _EXTENSIONS if may_autolink(markdown) else _WITHOUT_AUTOLINK
    # An author's own `data-sourcepos` must not pass for comrak's. As an entity it reads the same, but is no attribute.
    html = comrak.render_markdown(markdown.replace("data-sourcepos", "data-sourcepoz"), extensions, None, _RENDERING)
    return html.replace("data-sourcepoz", "data-sourcepo&#115;")


def may_autolink(markdown: str) -> bool:
    return "://" in markdown or "@" in markdown or "www." in markdown


@lru_cache(maxsize=1024)
def emoji(shortcode: str) -> str:
    """The emoji for `:name:`, or the shortcode itself if there is none."""
    rendered = comrak.render_markdown(shortcode, _SHORTCODES).strip().removeprefix("<p>").removesuffix("</p>")
    return shortcode if ":" in rendered else rendered


def normalise(markdown: str) -> str:
    """The same document with references inlined, and without the definitions and table cells that render as nothing."""
    return comrak.render_commonmark(markdown, _EXTENSIONS, None, _RENDERING)
