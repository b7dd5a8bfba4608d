"""Mermaid blocks as pictures, drawn at build time by merman where that is installed.

A picture is an `<img>`, in which a browser runs no script, loads nothing and lets no style out. Its source stays in
the page: for screen readers, for copying, and in the picture's place when there is none.
"""

import json
import re
from base64 import b64encode
from functools import cache, lru_cache
from html import escape
from math import ceil
from typing import Any

from agentfs_wiki.site.highlight import code_block
from agentfs_wiki.site.svg import BLANK, safe_svg

# Mermaid's own limit, and so GitHub's.
_MOST_CHARACTERS = 50_000
_PATIENCE_MS = 10_000
_OPTIONS = json.dumps(
    {
        # Labels as SVG text rather than HTML, which browsers lay out unevenly inside an image.
        "svg": {"pipeline": "resvg-safe", "root_background_color": "transparent"},
        "site_config": {"theme": "default", "look": "classic", "fontFamily": "arial, sans-serif"},
        "resources": {"profile": "constrained"},
    }
)
_VIEW_BOX = re.compile(rb'<svg\b[^>]*? viewBox="\S+ \S+ (\d{1,6}(?:\.\d+)?) (\d{1,6}(?:\.\d+)?)"')
_TITLE = re.compile(r"^[ \t]*+(?:accTitle:|title:?)[ \t]++(.+)", re.MULTILINE)
_NOT_INSTALLED = "To see this diagram as a picture, install agentfs-wiki[diagrams]."
_NOT_DRAWN = "This diagram could not be drawn."


@lru_cache(maxsize=256)
def diagram(source: str) -> str:
    code = code_block(source, "")
    if picture := _picture(source):
        return f'<div class="afw-diagram"><div class="afw-scroll" tabindex="0">{picture}</div>{code}</div>'
    return f'<div class="afw-undrawn" data-note="{_NOT_DRAWN if _merman() else _NOT_INSTALLED}">{code}</div>'


def _picture(source: str) -> str:
    svg = _draw(source) if len(source) <= _MOST_CHARACTERS else None
    if not svg or (svg := safe_svg(svg)) == BLANK or not (box := _VIEW_BOX.search(svg)):
        return ""
    width, height = ceil(float(box[1])), ceil(float(box[2]))
    title = _TITLE.search(source)
    label = escape(f"Diagram: {title[1].strip()}" if title else "Diagram")
    # A wide picture shrinks only while its words stay legible; after that it scrolls.
    size = f'width="{width}" height="{height}" style="min-width:{ceil(width * 0.6)}px"'
    return f'<img alt="{label}" {size} src="data:image/svg+xml;base64,{b64encode(svg).decode()}">'


def _draw(source: str) -> bytes | None:
    if not (merman := _merman()):
        return None
    try:
        control = merman.MermanOperationControl(timeout_ms=_PATIENCE_MS)
        request = merman.MermanOperationRequestV4(
            operation_id="svg", source=source, uri=None, options_json=_OPTIONS, control=control
        )
        return bytes(merman.Merman().execute(request).data)
    except Exception:
        # Besides its own errors, merman raises whatever a panic in its Rust becomes.
        return None


@cache
def _merman() -> Any:
    try:
        import merman
    except Exception:
        # Not installed, or its native library does not load on this system.
        return None
    return merman
