"""The one module that calls comrak, whose Python binding is young."""

from functools import lru_cache

import comrak

_EXTENSIONS = comrak.ExtensionOptions()
_EXTENSIONS.table = _EXTENSIONS.strikethrough = _EXTENSIONS.autolink = True
_EXTENSIONS.tasklist = _EXTENSIONS.footnotes = _EXTENSIONS.alerts = True

_RENDERING = comrak.RenderOptions()
_RENDERING.sourcepos = _RENDERING.unsafe_ = _RENDERING.tasklist_classes = _RENDERING.gfm_quirks = True

# Kept apart: with shortcodes on, a heading loses the word that its anchor needs.
_SHORTCODES = comrak.ExtensionOptions()
_SHORTCODES.shortcodes = True


def to_html(markdown: str) -> str:
    """GitHub's Markdown as HTML, with raw HTML passed through and source positions in bytes."""
    return comrak.render_markdown(markdown, _EXTENSIONS, None, _RENDERING)


@lru_cache(maxsize=1024)
def emoji(shortcode: str) -> str:
    """The emoji for `:name:`, or the shortcode itself if there is none."""
    rendered = comrak.render_markdown(shortcode, _SHORTCODES).strip().removeprefix("<p>").removesuffix("</p>")
    return shortcode if ":" in rendered else rendered


def normalise(markdown: str) -> str:
    """The same document with references inlined, and without the definitions and table cells that render as nothing."""
    return comrak.render_commonmark(markdown, _EXTENSIONS, None, _RENDERING)
