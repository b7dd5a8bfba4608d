"""llms.txt: the root instructions, the decisions in force, the other pages, and last what an agent may skip."""

import re
from collections.abc import Iterator, Mapping
from functools import partial
from typing import NamedTuple
from urllib.parse import quote

from agentfs_wiki.conventions.decisions.periods import decisions_today
from agentfs_wiki.links.live import past_files
from agentfs_wiki.model import LISTING_KINDS, PROJECT_AGENTS, Kind, grouped, names
from agentfs_wiki.parse.summary import shorten
from agentfs_wiki.site.feature import Asset, Feature
from agentfs_wiki.site.navigation import SECTION_TITLES
from agentfs_wiki.site.pages.documents import section_of
from agentfs_wiki.site.pages.markdown_copies import MARKDOWN_NAME
from agentfs_wiki.site.refs import Layout

_INSTRUCTIONS, _IN_FORCE, _OPTIONAL = "Instructions", "Decisions in force", "Optional"
_TITLES = {**SECTION_TITLES, "explore": "Other pages"}
_OPTIONAL_KINDS = (Kind.REFERENCE, Kind.TEMPLATE, Kind.REGISTER, *LISTING_KINDS)
_SUMMARY_LENGTH = 120
_ACTIVE = re.compile(r"[\\`*<>&]")
# Readers of llms.txt end a title at the first `]`, even if it is escaped.
_BRACKETS = str.maketrans("[]", "()")


class _Entry(NamedTuple):
    section: str
    title: str
    file: str
    anchor: str = ""
    status: str = ""
    summary: str | None = None
    """None where the file's path is not given either."""


class LlmsTxt(Feature):
    def assets(self) -> Iterator[Asset]:
        inputs = (self.site.layout, self.site.urls.pages, list(self._entries()))
        yield Asset("llms.txt", inputs, partial(_llms_txt, *inputs))

    def _entries(self) -> Iterator[_Entry]:
        past = past_files(self.wiki)
        for file in sorted(self.workspace.documents, key=self._order):
            ref = self.site.refs.ref(file)
            if ref.kind in _OPTIONAL_KINDS or file in past or self.site.holdings.first(file) != file:
                if ref.kind != Kind.DECISION:
                    yield _Entry(_OPTIONAL, ref.title, file)
            elif ref.kind != Kind.DECISION:
                section = _INSTRUCTIONS if ref.kind == Kind.INSTRUCTIONS else _TITLES[section_of(file, ref.kind)]
                yield _Entry(section, ref.title, file, summary=ref.summary)
        yield from self._decisions()

    def _decisions(self) -> Iterator[_Entry]:
        today, documents = decisions_today(self.wiki), self.workspace.documents
        # The anchor that a decision has on the site is not in its register's Markdown.
        registers = {each.file for each in today.by_id.values() if each.anchor}
        anchors = {(file, each.line): each.anchor for file in registers for each in documents[file].headings}
        for each in today.by_id.values():
            title, anchor = self.site.refs.ref(each.id).title, anchors.get((each.file, each.line), "")
            if each.status == "accepted":
                yield _Entry(_IN_FORCE, title, each.file, anchor)
            else:
                ends = (today.by_id[id] for id in today.current.get(each.id, ()))
                newer = " and ".join(end.label or end.title for end in ends)
                status = each.status.capitalize() + (f" by {newer}" if newer else "")
                yield _Entry(_OPTIONAL, title, each.file, anchor, status)

    def _order(self, file: str) -> tuple[bool, int, str]:
        """By name, but instructions from the root down."""
        folder = names.parent(file).removesuffix(PROJECT_AGENTS)
        depth = file.count("/") + bool(folder) if self.wiki.kind(file) == Kind.INSTRUCTIONS else 0
        return names.scope_of(file) == "user", depth, file


def _llms_txt(layout: Layout, urls: Mapping[str, str], entries: list[_Entry]) -> bytes:
    base = quote(f"{layout.site_url.rstrip('/')}/{layout.mount}", safe="%/:@~+,=[]") if layout.site_url else ""
    sections = grouped((entry.section, _line(entry, base + urls[entry.file])) for entry in entries)
    parts = [
        f"# {_text(layout.title)}",
        "> Instructions, decisions, skills and knowledge that coding agents keep, as Markdown.",
        "A page's path in the repository is given in brackets. Optional holds references and history.",
    ]
    for title in (_INSTRUCTIONS, _IN_FORCE, *_TITLES.values(), _OPTIONAL):
        if title in sections:
            parts += [f"## {title}", "\n".join(sections[title])]
    return ("\n\n".join(parts) + "\n").encode(errors="replace")


def _line(entry: _Entry, page_url: str) -> str:
    url = page_url + MARKDOWN_NAME + (f"#{quote(entry.anchor)}" if entry.anchor else "")
    notes = entry.status if entry.summary is None else f"{shorten(entry.summary, _SUMMARY_LENGTH)} ({entry.file})"
    return f"- [{_text(entry.title) or _text(entry.file)}]({url})" + (f": {_text(notes)}" if notes else "")


def _text(text: str) -> str:
    return _ACTIVE.sub(r"\\\g<0>", " ".join(text.split())).translate(_BRACKETS)
