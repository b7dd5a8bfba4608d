"""Passes on what the scan and the parser found."""

from collections.abc import Iterator
from dataclasses import replace

from agentfs_wiki.conventions.common import is_template
from agentfs_wiki.model import limits
from agentfs_wiki.model.diagnostic import Diagnostic
from agentfs_wiki.model.wiki import Wiki
from agentfs_wiki.parse import rules as parse_rules
from agentfs_wiki.scan import rules as scan_rules

RULES = (*parse_rules.RULES, *scan_rules.RULES)


def check(wiki: Wiki) -> Iterator[Diagnostic]:
    yield from wiki.workspace.problems
    for name, source in wiki.workspace.files.items():
        if source.size > limits.ATTACHMENT_BYTES and name not in wiki.workspace.documents:
            message = f"The file is larger than {limits.ATTACHMENT_BYTES // limits.MB} MB, so it is not in the site."
            yield parse_rules.OVER_LIMIT.at(name, 1, message, "Keep it elsewhere and link to it, or `exclude` it.")
    for document in wiki.workspace.documents.values():
        for problem in document.problems:
            if weighed := _weighed(wiki, problem):
                yield weighed


def _weighed(wiki: Wiki, problem: Diagnostic) -> Diagnostic | None:
    if problem.rule == parse_rules.INVALID_FRONTMATTER.name and is_template(problem.file):
        problem = replace(problem, severity="info")
    for claim in wiki.conventions.claims.values():
        if (weighed := claim.weigh(problem)) is None:
            return None
        problem = weighed
    return problem
