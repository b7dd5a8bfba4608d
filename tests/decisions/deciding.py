"""Short ways to say what the reader found."""

REGISTER = ".agents/DECISIONS.md"


def read(project, files, **settings):
    """`files` may be the text of one register."""
    files = {REGISTER: files} if isinstance(files, str | bytes) else files
    return project(files, git=False).load(**settings).everything.decisions


def called(decisions, id):
    return decisions.by_id[id].number or decisions.by_id[id].title


def relations(decisions):
    """Such as `2>1 3~1`, where `>` supersedes and `~` amends."""
    return " ".join(
        sorted(
            called(decisions, each.newer) + (">" if each.kind == "supersedes" else "~") + called(decisions, each.older)
            for each in decisions.relations
        )
    )


def adr(number, title, status="Accepted", body="", date="2026-01-05"):
    return f"# {number}. {title}\n\nDate: {date}\n\n## Status\n\n{status}\n\n## Decision\n\n{body or 'So be it.'}\n"


def chain(length):
    entries = (
        f"## {n}. Rule {n} ({2000 + n // 336}-{n // 28 % 12 + 1:02}-{n % 28 + 1:02})\n\n"
        + (f"This supersedes decision {n - 1}.\n\n" if n > 1 else "The first.\n\n")
        for n in range(1, length + 1)
    )
    return "# Decisions\n\n" + "".join(entries)
