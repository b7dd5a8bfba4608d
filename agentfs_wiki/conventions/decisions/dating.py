"""Dates for decisions that state none. This asks git, so `check` does not use it."""

from functools import cache

from agentfs_wiki.model import Wiki, per_wiki


@per_wiki
def inferred_dates(wiki: Wiki) -> dict[str, str]:
    """By id: the day that its file was added or, in a register, that its oldest line was written."""
    workspace = wiki.workspace
    found = {}
    line_dates = cache(workspace.git.line_dates)
    undated = [each for each in wiki.decisions.by_id.values() if not each.date]
    first_days = workspace.git.first_days({each.file for each in undated})
    for decision in undated:
        file = decision.file
        if not (added := first_days.get(file)):
            continue
        changed = workspace.history.changed.get(file, "")
        if not decision.anchor or changed == added:
            found[decision.id] = added
        elif dates := [date for date in line_dates(file, changed)[decision.line - 1 : decision.end_line] if date]:
            found[decision.id] = min(dates)
    return found
