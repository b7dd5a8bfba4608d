"""Lowers a finding about a link that may be meant for another place: a sample, a website or another project."""

from dataclasses import replace

from agentfs_wiki.catalog import is_template
from agentfs_wiki.catalog.samples import is_skill_material
from agentfs_wiki.checks.link_advice import WITH_LINE
from agentfs_wiki.checks.websites import is_for_website
from agentfs_wiki.links.bases import CURSOR_SCHEME
from agentfs_wiki.model import Diagnostic, Kind, Link, Resolution, Wiki, names, per_wiki
from agentfs_wiki.parse.sample_links import is_introduced_as_sample, sample_lines

_PROMPTS = (Kind.RULE, Kind.COMMAND, Kind.SUBAGENT)
_PORTABLE = (*_PROMPTS, Kind.SKILL, Kind.REFERENCE)
"""The kinds that are copied from one project to the next."""
_IN_SAMPLE = "It lies in sample text. To show that as code, give it a fence longer than those within."
_ROUTE = "It looks like a website's address. If it is one, write the whole URL."
_ELSEWHERE = "Its first folder is not here or above. If the path is a sample or another project's, put it in backticks."


def weighed(wiki: Wiki, finding: Diagnostic, link: Link, found: Resolution, *, has_lead: bool) -> Diagnostic:
    """`has_lead` says that the project has, or once had, something that the link may mean."""
    file, workspace, kind = finding.file, wiki.workspace, wiki.kind(finding.file)
    if is_template(file):
        return replace(finding, severity="info")
    if finding.severity != "info" and link.line in sample_lines(workspace.documents[file]):
        return replace(finding, severity="info", help=_IN_SAMPLE, fix=None)
    if finding.severity != "error":
        return finding
    if file in workspace.named and is_for_website(workspace, file, finding.subject, found):
        return replace(finding, severity="info", help=f"It may work on the project's website. {finding.help}", fix=None)
    if kind in _PROMPTS and is_introduced_as_sample(workspace.documents[file], link):
        advice = f"If it is only a sample, put it in backticks. {finding.help}"
        return replace(finding, severity="warning", help=advice, fix=None)
    is_frozen = file in wiki.conventions.frozen
    path = finding.subject.partition("#")[0].partition("?")[0]
    # In public, the severity must not tell which folders are there.
    if not found.exists and not has_lead and not workspace.published:
        if _is_route(wiki, path):
            return replace(finding, severity="info", help=_ROUTE)
        if (is_frozen or kind in _PORTABLE) and link.form == "link" and _is_foreign_source(wiki, file, path):
            return replace(finding, severity="info" if is_frozen else "warning", help=_ELSEWHERE)
    # `app.py:10` opens in the editors of some harnesses, which tell agents to write it so.
    return replace(finding, severity="warning") if is_frozen or (has_lead and WITH_LINE.fullmatch(path)) else finding


def is_working_file(wiki: Wiki, file: str, target: str) -> bool:
    """Whether a prompt links into an ignored folder, where an agent makes or installs the file as it works."""
    return wiki.kind(file) in _PROMPTS and wiki.workspace.tree.would_ignore(names.child(names.parent(target), "file"))


@per_wiki
def files_teaching_wikilinks(wiki: Wiki) -> set[str]:
    """The files that instruct an agent and have no wikilink that works. Any in them only shows how to write one."""
    return {
        file
        for file in wiki.workspace.documents
        if wiki.kind(file) in (*_PORTABLE, Kind.INSTRUCTIONS)
        and not any(found.exists for link, found in wiki.links.links(file) if link.form == "wikilink")
    }


def _is_route(wiki: Wiki, path: str) -> bool:
    """Whether it looks like `/en/setup`, and not like `/LICENSE` or a path into one of the project's folders."""
    if not path.startswith("/") or names.suffix(path.rstrip("/")):
        return False
    first = path[1:].partition("/")[0]
    return first == "docs" or not (first[:1].isupper() or wiki.workspace.tree.kind(first))


def _is_foreign_source(wiki: Wiki, file: str, path: str) -> bool:
    """Whether it names a file other than a page, in a folder that is neither beside nor above the linking file."""
    first, _, rest = path.removeprefix(CURSOR_SCHEME).removeprefix("./").lstrip("/").partition("/")
    if not rest or first.startswith(("..", "~", "$", "{")) or names.is_markdown(path) or is_skill_material(path):
        return False
    return not any(wiki.workspace.tree.kind(names.child(folder, first)) for folder in names.ancestors(file))
