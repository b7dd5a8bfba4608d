"""Which files are live: an agent is given them, or told to follow them. Every other page speaks of its own day."""

from agentfs_wiki.catalog import is_history, is_template
from agentfs_wiki.catalog.decisions import is_decision_place
from agentfs_wiki.conventions.decisions import vocabulary as words
from agentfs_wiki.conventions.decisions.patterns import either, exact, pattern, word
from agentfs_wiki.links.edges import page_of
from agentfs_wiki.model import LISTING_KINDS, Document, Kind, Wiki, names, per_document, per_wiki

_DIRECTING = frozenset((Kind.INSTRUCTIONS, Kind.RULE, Kind.SKILL, Kind.SUBAGENT, Kind.COMMAND))
_GIVEN = frozenset((Kind.REFERENCE, Kind.IDENTITY, Kind.MEMORY, Kind.CONCEPT))
_NEVER = frozenset((Kind.TEMPLATE, Kind.DECISION, Kind.REGISTER, Kind.SPEC, *LISTING_KINDS)) - {Kind.INDEX}
_NEVER_CLOSED = _DIRECTING | {Kind.DECISION, Kind.REGISTER}
_OF_ITS_DAY = (
    "plans, planning, reviews, critique, critiques, reports, analysis, audits, research, retrospective, retros, "
    "incidents, transcripts, proposals, rfcs, specs, handoffs"
)
_DATED_PATH = exact(
    rf"(?i)(?:^|/)(?:{either(words.PAST_FOLDERS)}(?:/|\.md$)|[^/]{{0,60}}?(?<!\d)20\d\d-?[01]\d-?[0-3]\d(?!\d))"
)
_WORK_FOLDER = pattern(rf"(?:^|/)(?:{either(_OF_ITS_DAY)}/|rfc-)")
_SAYS_CLOSED = pattern(
    rf"(?m)^[>*_ -]{{0,8}}{either(words.STATUS_FIELD)}[*_ ]{{0,4}}[:：]\W{{0,9}}{word(words.CLOSED)}"
)


@per_wiki
def live_files(wiki: Wiki) -> set[str]:
    """The files of a live kind, and the pages that a directing one links to, imports or names."""
    documents, memo = wiki.workspace.documents, wiki.workspace.memo
    past = _outdated(wiki)

    def is_current(file: str) -> bool:
        kind = wiki.kind(file)
        if kind in _NEVER or file in past or memo(is_history, file):
            return False
        if kind in _DIRECTING:
            return True
        is_among_decisions = is_decision_place(names.basename(file) if kind == Kind.REFERENCE else file)
        return not is_among_decisions and not is_template(file) and not _is_closed(documents[file])

    directing = {file for file in documents if wiki.kind(file) in _DIRECTING and is_current(file)}
    reached = {file for file in documents if wiki.kind(file) in _GIVEN}
    for file in directing:
        for link, found in (*wiki.links.links(file), *wiki.links.mentions(file)):
            # A plan or a review is often named as a source or a sample. A link asks for it to be read.
            is_aside = link.form == "mention" and (found.outcome == "folder" or _WORK_FOLDER.search(found.target))
            if not is_aside and (page := page_of(wiki, found)):
                reached.add(page)
    return directing.union(filter(is_current, reached - directing))


@per_wiki
def past_files(wiki: Wiki) -> set[str]:
    """The files that show themselves to be history: logs, archives, and what is dated, closed or replaced."""
    past = set(_outdated(wiki))
    for file, document in wiki.workspace.documents.items():
        kind = wiki.kind(file)
        if wiki.workspace.memo(is_history, file) or (kind not in _NEVER_CLOSED and _is_closed(document)):
            past.add(file)
    return past


def _outdated(wiki: Wiki) -> frozenset[str]:
    claims = wiki.conventions.claims.values()
    return wiki.conventions.frozen.union(file for claim in claims for file, why in claim.outdated() if why != "stale")


@per_document
def _is_closed(document: Document) -> bool:
    head = document.source[:2000].decode(errors="ignore")
    return bool(_DATED_PATH.search(document.file) or _SAYS_CLOSED.search(head))
