"""Links, images and anchors."""

import re
from collections.abc import Iterator
from dataclasses import replace
from urllib.parse import unquote

from agentfs_wiki.checks.link_advice import Advice, Adviser
from agentfs_wiki.checks.link_doubts import files_teaching_wikilinks, is_working_file, weighed
from agentfs_wiki.links.bases import named_base
from agentfs_wiki.model import Diagnostic, Document, Link, Resolution, Rule, Wiki, names, per_document
from agentfs_wiki.model.resolution import DIRECTIVE
from agentfs_wiki.source.submodules import submodules

BROKEN_LINK = Rule(
    "broken-link",
    "error",
    "A link or image leads to a file that does not exist.",
    "Paths start at the linking file's folder, `/` is the root of the bundle or repository, and letter case counts, "
    "as on GitHub. In a log or an archive, which must not be edited, this is a warning; in a template, info. "
    "It is lower too where the link may be meant for another place: in sample text, for a website's route such as "
    "`/en/setup`, or for another project's source file.",
    bad="[Runbook](runbok.md)",
    good="[Runbook](runbook.md)",
)
BROKEN_ANCHOR = Rule(
    "broken-anchor",
    "error",
    "A link names a heading that its target does not have.",
    "Anchors are GitHub's: lower case, punctuation dropped, each space a hyphen, and repeats numbered from `-1`. "
    "In a log or an archive this is a warning; in a template, info.",
    bad="## Build & test\n\n[Above](#build-test)",
    good="## Build & test\n\n[Above](#build--test)",
)
PLACEHOLDER_LINK = Rule(
    "placeholder-link",
    "info",
    "A link's target is a placeholder.",
    "It stands for a path that the reader fills in, so it cannot be checked. In code it would not be a link at all.",
    bad="[The skill](skills/{name}/SKILL.md)",
    good="`skills/{name}/SKILL.md`",
)
UNVERIFIED_LINK = Rule(
    "unverified-link",
    "info",
    "A link leads into a USER scope, a submodule or a folder of installed packages that is not here.",
    "CI usually has no `~/.agents`. To check such links there, check the scope out and name it with `--user`.",
    bad="agentfs-wiki check --no-user",
    good="agentfs-wiki check --user ../team-knowledge",
)
MACHINE_LINK = Rule(
    "machine-link",
    "warning",
    "A link leaves the repository.",
    "A `file://` URL, an absolute path or a path above the repository works on one machine at best.",
    bad="[Notes](file:///home/me/notes.md)",
    good="[Notes](docs/notes.md)",
)
IGNORED_TARGET = Rule(
    "ignored-target",
    "warning",
    "A link leads to a file that git ignores.",
    "It works on a machine that has built or installed the file, and is dead in a fresh clone. "
    "From a rule, command or subagent into an ignored folder it is info, since the agent may make the file.",
    bad="[Coverage](build/coverage.md)",
    good="Run `make coverage` to write `build/coverage.md`.",
)
UNICODE_MISMATCH = Rule(
    "unicode-mismatch",
    "warning",
    "A link and its target spell an accent differently.",
    "One has a composed character and the other a letter with a combining mark. macOS hides the difference; "
    "Linux and GitHub do not.",
    bad="[Menu](caf%C3%A9.md), with the file named cafe%CC%81.md",
    good="[Menu](caf%C3%A9.md), with the file named caf%C3%A9.md",
)
UNRESOLVED_WIKILINK = Rule(
    "unresolved-wikilink",
    "warning",
    "A `[[wikilink]]` matches no file name or title.",
    "It is shown as text, as on GitHub. In instructions or a skill where no wikilink works and no name is near, "
    "it is taken for a sample of the syntax, and is info.",
    bad="See [[deploy-windw]].",
    good="See [[deploy-window]].",
)
RULES = (
    BROKEN_LINK,
    BROKEN_ANCHOR,
    PLACEHOLDER_LINK,
    UNVERIFIED_LINK,
    MACHINE_LINK,
    IGNORED_TARGET,
    UNICODE_MISMATCH,
    UNRESOLVED_WIKILINK,
)

_PLACEHOLDER = re.compile(
    r"[{}<>*…|]|\($|\$[A-Za-z_(]|%s(?![a-z])|(?:^|/)\.\.\.|\.\.\.$|(?:^|/)path/to/|\[[\w -]++\]"
    r"|(?<![A-Za-z])(?:NNN|YYYY|(?i:yyyy-?mm|xxx++(?![a-z])))"
)
# As a fragment these are ordinary headings: `#base-url`, `#todo`.
_STAND_IN = re.compile(
    r"(?i)[_%]*+(?:[a-z]++[-_])*(?:url|uri|link|href|path|filename|tbd|todo)"
    r"(?:[-_]?\d|[-_]here|[-_]to[\w-]*+)?[_%]*+"
    r"|\w*(?:パス|リンク|路径|链接|경로|링크)"
)
_FORMULA = re.compile(r"\$\$[^$]++\$\$|(?<![^\s(])\$(?![\s\d])[^$]++(?<!\s)\$(?![\w{])")
_CALL = re.compile(r"[A-Za-z0-9_]\[\w++\]\(\w++\)")
# Kiro's imports, which have their own rule, and the mark for a table of contents.
_NO_PAGE_NAME = re.compile(r"(?i)file:.*+|toc")
_MAX_SHOWN = 500
_PACKAGE_FOLDERS = ("node_modules", "vendor", "site-packages")
_BRACKETED_WORD = re.compile(r"\]\(\s*+<[^<>./]*+>")


def check(wiki: Wiki) -> Iterator[Diagnostic]:
    adviser = Adviser(wiki)
    for file, document in wiki.workspace.documents.items():
        at_definitions: dict[Diagnostic, list[int]] = {}
        for link, found in wiki.links.links(file):
            if found.outcome == "external" or not (finding := _judge(wiki, adviser, document, link, found)):
                continue
            if (written := adviser.destination(file, link)) and written.is_definition:
                moved = replace(finding, line=written.line, column=written.column, length=len(written.text))
                at_definitions.setdefault(moved, []).append(link.line)
            else:
                yield finding
        yield from (replace(finding, uses=tuple(uses)) for finding, uses in at_definitions.items())


def _judge(wiki: Wiki, adviser: Adviser, document: Document, link: Link, found: Resolution) -> Diagnostic | None:
    file, tree = document.file, wiki.workspace.tree
    if found.exists and not found.dead_anchor and not found.respelled:
        crosses_scopes = names.scope_of(found.target) != names.scope_of(file)
        if found.target == file or crosses_scopes or not tree.is_ignored(found.target) or tree.is_ignored(file):
            return None

    whole = unquote(link.target)
    written = whole[:_MAX_SHOWN] + ("…" if len(whole) > _MAX_SHOWN else "")

    def report(rule: Rule, message: str, advice: str | Advice) -> Diagnostic:
        text, fix, cause, has_lead = Advice(advice) if isinstance(advice, str) else advice
        finding = rule.at(file, link.line, message, text, subject=written, column=link.column, length=link.length)
        return weighed(wiki, replace(finding, fix=fix, cause=cause), link, found, has_lead=has_lead)

    if link.form == "wikilink" and not found.exists:
        if _NO_PAGE_NAME.fullmatch(written):
            return None
        guess = adviser.for_wikilink(written)
        finding = report(UNRESOLVED_WIKILINK, f"No page is named or titled '{written}'.", guess)
        if not guess.has_lead and file in files_teaching_wikilinks(wiki):
            return replace(finding, severity="info", help="If it is only a sample, put it in backticks.")
        return finding
    base = named_base(wiki.workspace, file, written)
    path = whole[len(base.prefix) :] if base else whole
    if (found.dead_anchor or not found.exists) and _is_placeholder(document, link, found, path):
        return report(PLACEHOLDER_LINK, f"'{written}' looks like a placeholder.", "Put it in backticks if it is one.")
    if found.outcome == "no-user":
        advice = "Name the scope with --user DIR to check it."
        return report(UNVERIFIED_LINK, f"'{written}' is in the USER scope, which is not here.", advice)
    if found.outcome == "outside":
        advice = "Link to a file in the repository, or to a URL."
        return report(MACHINE_LINK, f"'{written}' is outside the repository, so it depends on the machine.", advice)
    if found.outcome == "missing" and not _is_ignored_output(wiki, file, found.target, is_folder=written.endswith("/")):
        if _in_absent_submodule(wiki, found.target):
            advice = "Run `git submodule update --init` to check it."
            return report(UNVERIFIED_LINK, f"'{written}' is in a submodule that is not checked out.", advice)
        lead = adviser.for_missing(file, link, found)
        if not lead.has_lead and (packages := _absent_packages(wiki, found.target)):
            advice = "Install the packages to check it."
            return report(UNVERIFIED_LINK, f"'{written}' is in a {packages} folder that is not here.", advice)
        what = "The image" if link.form == "image" else "The link target"
        return report(BROKEN_LINK, f"{what} '{written}' does not exist.", lead)
    if found.dead_anchor:
        where = "This page" if found.target == file else found.target
        lead = adviser.for_anchor(file, link, found)._replace(cause=f"{found.target}#{found.dead_anchor}")
        return report(BROKEN_ANCHOR, f"{where} has no anchor '#{found.dead_anchor}'.", lead)
    if found.respelled:
        advice = "Rename the file to the composed form (NFC), or copy its name into the link."
        return report(UNICODE_MISMATCH, f"'{written}' and the file's name use different Unicode forms.", advice)
    advice = "Commit the file, or name it in backticks instead."
    finding = report(IGNORED_TARGET, f"Git ignores '{written}', so this link is dead in a clone.", advice)
    return replace(finding, severity="info") if is_working_file(wiki, file, found.target) else finding


@per_document
def _bracketed_lines(document: Document) -> dict[int, str]:
    """The lines that may hold `[x](<path>)` or code such as `table[key](value)`, which the parsed link hides."""
    lines = enumerate(document.lines(), 1)
    return {number: line for number, line in lines if "](" in line and ("<" in line or _CALL.search(line))}


@per_document
def _formula_lines(document: Document) -> set[int]:
    """The lines where a formula holds something like `f[x](y)`, which is not meant as a link."""
    found, in_block = set(), False
    for number, line in enumerate(document.lines(), 1):
        in_block = bool(line.strip()) and in_block != (line.strip() == "$$")
        if "](" in line and (in_block or any("](" in formula for formula in _FORMULA.findall(line))):
            found.add(number)
    return found


def _is_placeholder(document: Document, link: Link, found: Resolution, written: str) -> bool:
    dead = (found.dead_anchor or written).partition(DIRECTIVE)[0].partition("?")[0][:_MAX_SHOWN]
    if _PLACEHOLDER.search(dead) or (not found.exists and _STAND_IN.fullmatch(dead.partition("#")[0])):
        return True
    line, start = _bracketed_lines(document).get(link.line, ""), link.column - 1
    is_call = start > 0 and _CALL.match(line, start - 1)
    return link.line in _formula_lines(document) or bool(
        is_call or _BRACKETED_WORD.search(line, start, start + link.length)
    )


def _is_ignored_output(wiki: Wiki, file: str, target: str, *, is_folder: bool) -> bool:
    """Whether git would ignore a missing target, which another machine may then have built or installed."""
    tree = wiki.workspace.tree
    # In public a withheld file is missing too, and must look like any other missing file.
    if wiki.workspace.published or names.scope_of(target) != names.scope_of(file):
        return False
    # A pattern such as `build/` matches an absent folder only through a file in it.
    name = names.child(target, "file") if is_folder else target
    return tree.would_ignore(name) and not tree.would_ignore(file) and not tree.is_ignored(file)


def _absent_packages(wiki: Wiki, target: str) -> str | None:
    """The name of the package manager's folder that would hold the target. A page directly in it is of no package."""
    if names.is_markdown(target):
        target = names.parent(target)
    folders = (folder for folder in names.ancestors(target) if names.basename(folder) in _PACKAGE_FOLDERS)
    absent = (names.basename(folder) for folder in folders if not wiki.workspace.tree.kind(folder))
    return None if wiki.workspace.published else next(absent, None)


def _in_absent_submodule(wiki: Wiki, target: str) -> bool:
    tree = wiki.workspace.tree
    return any(target.startswith(folder + "/") and not tree.listing(folder) for folder in submodules(tree))
