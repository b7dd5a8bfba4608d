"""Gives the links in Markdown other targets, and leaves all else as it is."""

import re
from collections.abc import Mapping
from html import unescape

from agentfs_wiki.parse.markdown import to_html
from agentfs_wiki.parse.positions import spliced

_DESTINATION = r"<(?P<angled>[^<>\n]++)>|(?P<bare>(?:\\.|[^\s()\\]|\((?:[^\s()]|\([^\s()]*+\))*+\))++)"
_ATTRIBUTE = r"""\s(?i:href|src|srcset)\s*+=\s*+(?:"\s*+(?P<double>[^"<>]++)"|'\s*+(?P<single>[^'<>]++)')"""
_CANDIDATE = re.compile(rf"(?:\]\(|\]:)\s*+(?:{_DESTINATION})|{_ATTRIBUTE}")
_PROBE = re.compile(r"""(?i:href|src|srcset)\s*+=\s*+(["'])\s*+afw-probe-(\d+)-((?:(?!\1)[^<>])*+)\1""")
# In a table its bar is escaped, and in text that comrak wrote out, its brackets too.
_WIKILINK = re.compile(r"(?:(?<!\\)\[\[|\\\[\\\[)([^\[\]\n|]{1,200}?)(?:\\?\|([^\[\]\n]{1,200}?))?(?:\\?\]){2}")
_TAG = re.compile(r"<\w[^<>]*+>")


def relinked(text: str, urls: Mapping[str, str], wikilinks: Mapping[str, str]) -> str:
    """Both mappings give a URL by `Link.target`. Each candidate is numbered, to learn from comrak which are links."""
    ends = dict(match.span(match.lastgroup or 0) for match in _CANDIDATE.finditer(text)) if urls else {}
    bracketed = _WIKILINK.finditer(text) if wikilinks else ()
    named = {match.start(): match for match in bracketed if _unescaped(match[1]) in wikilinks}
    probes = [(start, start, f"afw-probe-{start}-") for start in ends]
    probes += [(start, match.end(), f"[x](afw-probe-{start}-)") for start, match in named.items()]
    edits = []
    for tag in _TAG.findall(to_html(spliced(text, probes), positions=False)) if probes else ():
        for _, number, target in _PROBE.findall(tag) if "afw-probe-" in tag else ():
            start = int(number)
            if match := named.get(start):
                name = _unescaped(match[1])
                edits.append((start, match.end(), f"[{(match[2] or name).strip()}]({wikilinks[name]})"))
            elif start in ends and (url := urls.get(unescape(target).strip())):
                edits.append((start, ends[start], url))
    return spliced(text, edits)


def _unescaped(name: str) -> str:
    return name.replace("\\", "").strip()
