"""The page of each file, with what the conventions and features add to it."""

import re
from collections.abc import Iterator, Sequence

from agentfs_wiki.links.live import live_files
from agentfs_wiki.model import Document, Kind, Link, ResolvedLink, Wiki, grouped, names, per_document
from agentfs_wiki.parse.written_paths import written_paths
from agentfs_wiki.site.feature import Feature, SiteContext
from agentfs_wiki.site.forge_links import forge_url
from agentfs_wiki.site.view import Body, Section, View

_SECTION_OF_KIND: dict[str, Section] = {
    Kind.SKILL: "skills",
    Kind.REFERENCE: "skills",
    Kind.CONCEPT: "knowledge",
    Kind.DECISION: "decisions",
    Kind.REGISTER: "decisions",
    Kind.INSTRUCTIONS: "agents",
    Kind.RULE: "rules",
    Kind.SUBAGENT: "agents",
    Kind.COMMAND: "commands",
    Kind.IDENTITY: "agents",
    Kind.MEMORY: "agents",
    Kind.RECORD: "work",
    Kind.SPEC: "work",
    Kind.LOG: "activity",
    Kind.CHANGELOG: "activity",
}
_SECTION_OF_FOLDER = re.compile(r"(?:^|/)(skills|knowledge)/")


def section_of(file: str, kind: str) -> Section:
    if kind not in (Kind.DECISION, Kind.REGISTER, Kind.SKILL, Kind.RULE, Kind.COMMAND) and (
        folder := _SECTION_OF_FOLDER.search(file)
    ):
        return "skills" if folder[1] == "skills" else "knowledge"
    return _SECTION_OF_KIND.get(kind, "explore")


def file_pages(site: SiteContext, features: Sequence[Feature]) -> Iterator[View]:
    wiki, workspace = site.wiki, site.wiki.workspace
    panels = grouped(pair for each in features for pair in each.panels())
    badges = grouped(pair for each in features for pair in each.badges())
    marks = grouped(pair for each in features for pair in each.marks())

    live, private = live_files(wiki), dict(workspace.private)

    def view(file: str, template: str, data: dict[str, object], document: Document | None) -> View:
        ref = site.refs.ref(file)
        data |= {
            "panels": panels.get(file, ()),
            "badges": badges.get(file, ()),
            "private": "outside the wiki's places" if ref.kind == Kind.LINKED else private.get(file, ""),
            "changed_by": workspace.history.changed_by.get(file, ""),
            "edit_url": forge_url(wiki, file, "edit"),
            "path_on_disk": workspace.tree.path(file) if site.layout.serving and not workspace.published else "",
        }
        filters = {"scope": names.scope_of(file), "kind": ref.kind} if file in workspace.documents else None
        return View(
            ref.url, ref.title, template, data, section_of(file, ref.kind), search=filters, file=file, document=document
        )

    for file, document in {**workspace.documents, **site.contents.neighbours}.items():
        body = Body(
            document,
            (*wiki.links.links(file), *wiki.links.mentions(file), *(_in_prose(wiki, document) if file in live else ())),
            tuple(marks.get(file, ())),
            tuple(site.phrases.get(file, ())),
            shows_faults=not workspace.published and file in workspace.documents,
        )
        yield view(file, "document.html", {"body": body}, document)
    for file, source in site.contents.sources.items():
        yield view(file, "source.html", {"source": source}, None)


def _in_prose(wiki: Wiki, document: Document) -> Iterator[ResolvedLink]:
    """The files that a page names, even without backticks, by a path that cannot be mistaken for words."""
    for link in _paths_in_prose(document):
        if (found := wiki.links.resolve(document.file, link)).exists and found.target != document.file:
            yield link, found


@per_document
def _paths_in_prose(document: Document) -> list[Link]:
    return [
        Link("mention", text, line, column, len(text))
        for text, line, column, in_code, *_ in written_paths(document)
        if not in_code and "/" in text.strip("./") and names.suffix(text)
    ]
