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
    for file, document in wiki.workspace.documents.items():
        for problem in document.problems:
            if problem.rule != parse_rules.INVALID_FRONTMATTER.name:
                yield problem
            elif wiki.conventions.kinds[file] == "skill":
                yield replace(problem, severity="error", message=problem.message + " The skill cannot load.")
            else:
                yield replace(problem, severity="info") if is_template(file) else problem
