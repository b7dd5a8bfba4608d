"""The rules of role memory. A withheld file can cause most of them, so a published site lists none."""

from agentfs_wiki.model.diagnostic import Rule

WRONG_MEMORY_KEYS = Rule(
    "wrong-memory-keys",
    "warning",
    "A role's memory entry does not have exactly `name`, `description` and `type`, each on one line.",
    "A file counts as an entry if the index lists it or its frontmatter looks like an entry's. Any other file in a "
    "role's folder is a working note, which has no format.",
    bad="---\nname: Deploy Window\nmetadata:\n  type: project\n---",
    good="---\nname: Deploy Window\ndescription: Staging closes at 16:00 UTC\ntype: project\n---",
)
UNKNOWN_MEMORY_TYPE = Rule(
    "unknown-memory-type",
    "warning",
    "A role's memory entry has a `type` other than user, feedback, project and reference.",
    "The type tells the role how far to trust an entry. The briefing's type is always `project`.",
    bad="type: lesson",
    good="type: feedback",
)
MISNAMED_MEMORY = Rule(
    "misnamed-memory",
    "warning",
    "A memory entry's file is not named after its `name`.",
    "The file name is the name in lower case, with `_` for each run of other characters. A role that rewrites the "
    "entry works the file name out again, and would make a second file. `project_briefing.md` is exempt.",
    bad="deploy-window.md, with name: Deploy Window",
    good="deploy_window.md, with name: Deploy Window",
)
UNINDEXED_MEMORY = Rule(
    "unindexed-memory",
    "warning",
    "A memory entry has no line in its role's MEMORY.md.",
    "A role recalls only the entries that its index links to.",
    bad="# Memory index — scout",
    good="# Memory index — scout\n- [Deploy Window](deploy_window.md) — Staging closes at 16:00 UTC",
)
STALE_MEMORY_LINE = Rule(
    "stale-memory-line",
    "warning",
    "A line of a role's MEMORY.md repeats another, or differs from its entry.",
    "Each entry has exactly one line, which is edited in place. A line whose name or description differs from the "
    "entry's is info. A line whose entry is gone is a `broken-link`.",
    bad="- [Deploy Window](deploy_window.md) — Closes at 17:00\n- [Deploy Window](deploy_window.md) — Closes at 16:00",
    good="- [Deploy Window](deploy_window.md) — Closes at 16:00",
)
MALFORMED_MEMORY_INDEX = Rule(
    "malformed-memory-index",
    "warning",
    "A role's MEMORY.md has a wrong title, or a line that is not a link to an entry.",
    "The title is `# Memory index — <role>` and each line `- [<name>](<slug>.md) — <description>`, with em dashes. "
    "Daily logs are not listed.",
    bad="# Notes\n- Staging closes at 16:00 UTC",
    good="# Memory index — scout\n- [Deploy Window](deploy_window.md) — Staging closes at 16:00 UTC",
)
MISNAMED_DAILY_LOG = Rule(
    "misnamed-daily-log",
    "warning",
    "A file in a role's daily/ is not named by a real date.",
    "A recall reads the three last names in that folder, so any other name can push a real log out.",
    bad="daily/march-9.md",
    good="daily/2026-03-09.md",
)
MALFORMED_DAILY_LOG = Rule(
    "malformed-daily-log",
    "warning",
    "A daily log has a wrong title, or a line that is not one timed observation.",
    "The title is `# Daily log — <the file's date>` and each line `- [HH:MM] <text>`. Times need not increase. "
    "Anything longer than a line belongs in an entry.",
    bad="# 2026-03-09\n- [morning] The smoke suite needed two retries.",
    good="# Daily log — 2026-03-09\n- [09:12] The smoke suite needed two retries.",
)
LEGACY_MEMORY_LOCATION = Rule(
    "legacy-memory-location",
    "warning",
    "A role's memory lies in an older location.",
    "`.claude/memory/` and `.octobots/memory/` are moved on first use, but only if `.agents/memory/<role>/` does not "
    "exist yet. After that they are never read. Claude Code's `.claude/agent-memory/` is not an older location.",
    bad=".claude/memory/scout/MEMORY.md",
    good=".agents/memory/scout/MEMORY.md",
)

RULES = (
    WRONG_MEMORY_KEYS,
    UNKNOWN_MEMORY_TYPE,
    MISNAMED_MEMORY,
    UNINDEXED_MEMORY,
    STALE_MEMORY_LINE,
    MALFORMED_MEMORY_INDEX,
    MISNAMED_DAILY_LOG,
    MALFORMED_DAILY_LOG,
    LEGACY_MEMORY_LOCATION,
)
