"""Finds the citations of replaced and withdrawn decisions in live files. Old logs and plans may cite them."""

from agentfs_wiki.conventions.decisions import vocabulary as words
from agentfs_wiki.conventions.decisions.patterns import pattern, word
from agentfs_wiki.conventions.decisions.periods import decisions_today
from agentfs_wiki.links.live import live_files
from agentfs_wiki.model import Citation, Kind, Wiki, per_wiki

_SAYS_WITHDRAWN = pattern(word(words.STATUSES["deprecated"], words.FORMERLY, "withdrawn, dropped"))


@per_wiki
def stale_citations(wiki: Wiki) -> list[Citation]:
    by_id = decisions_today(wiki).by_id
    if not any(each.status in ("superseded", "deprecated") for each in by_id.values()):
        return []
    return [
        citation
        for file in sorted(live_files(wiki))
        for citation in wiki.decisions.citations.in_file(file)
        if _relies_on_the_past(citation, by_id[citation.decision].status)
        and not (citation.historical or citation.within)
        and not (citation.is_link and wiki.kind(file) == Kind.INDEX)
    ]


def _relies_on_the_past(citation: Citation, status: str) -> bool:
    return status == "superseded" or (status == "deprecated" and not _SAYS_WITHDRAWN.search(citation.sentence))
