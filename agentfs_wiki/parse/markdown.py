"""Renders Markdown. It is the only module that calls comrak."""

import comrak

POSITION = "data-sourcepos"
"""The attribute that says where an element was written. `line_of` reads its value."""


def _extensions(*, autolink: bool) -> comrak.ExtensionOptions:
    options = comrak.ExtensionOptions()
    options.table = options.strikethrough = options.tasklist = options.footnotes = options.alerts = True
    options.autolink = autolink
    return options


def _rendering(*, positions: bool) -> comrak.RenderOptions:
    options = comrak.RenderOptions()
    options.unsafe_ = options.tasklist_classes = options.gfm_quirks = True
    options.sourcepos = positions
    return options


_EXTENSIONS = _extensions(autolink=True)
# Autolinking makes comrak start a node at every "w", so it is off for text that has no URL or email address.
_WITHOUT_AUTOLINK = _extensions(autolink=False)

_RENDERING = _rendering(positions=True)
_WITHOUT_POSITIONS = _rendering(positions=False)

# Emoji are rendered separately, because a heading's anchor needs the shortcode's name.
_SHORTCODES = comrak.ExtensionOptions()
_SHORTCODES.shortcodes = True


def to_html(markdown: str, *, positions: bool = True) -> str:
    """GitHub's Markdown as HTML, with raw HTML passed through and source positions in bytes, which double its cost."""
    extensions = _EXTENSIONS if may_autolink(markdown) else _WITHOUT_AUTOLINK
    rendering = _RENDERING if positions else _WITHOUT_POSITIONS
    # An author's own `data-sourcepos` must not pass for comrak's. As an entity it reads the same, but is no attribute.
    html = comrak.render_markdown(markdown.replace("data-sourcepos", "data-sourcepoz"), extensions, None, rendering)
    return html.replace("data-sourcepoz", "data-sourcepo&#115;")


def line_of(position: str) -> int:
    """The first line in a value of the `POSITION` attribute, such as `3:1-4:12`. It is 0 for an empty value."""
    return int(position.partition(":")[0] or 0)


def may_autolink(markdown: str) -> bool:
    return "://" in markdown or "@" in markdown or "www." in markdown


def emoji(shortcode: str) -> str:
    """The emoji for `:name:`, or the shortcode itself if there is none."""
    rendered = comrak.render_markdown(shortcode, _SHORTCODES).strip().removeprefix("<p>").removesuffix("</p>")
    return shortcode if ":" in rendered else rendered


def normalise(markdown: str) -> str:
    """The same document with references inlined, and without the definitions and table cells that render as nothing."""
    return comrak.render_commonmark(markdown, _EXTENSIONS, None, _RENDERING)
