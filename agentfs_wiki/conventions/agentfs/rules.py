"""The rules of AgentFS. None is an error, since a breach breaks nothing for a reader or an agent."""

from agentfs_wiki.model.diagnostic import Rule

MISSING_SCOPE_FILE = Rule(
    "missing-scope-file",
    "warning",
    "An AgentFS project lacks its AGENTS.md, or an agent lacks its identity or memory files.",
    "A PROJECT or LITE scope needs `AGENTS.md` beside it. The default agent and each profile need `SOUL.md`, "
    "`memories/MEMORY.md` and `memories/USER.md`.",
    bad=".agents/SOUL.md\n.agents/memories/MEMORY.md",
    good=".agents/SOUL.md\n.agents/memories/MEMORY.md\n.agents/memories/USER.md",
)
MISSING_INDEX = Rule(
    "missing-index",
    "warning",
    "An AgentFS scope lacks one of its indexes.",
    "Agents enter through indexes. Every scope needs `index.md`. PROJECT also needs one in `skills/` and in "
    "`profiles/`, and USER in `skills/` and in `knowledge/`, even while they list nothing.",
    bad=".agents/skills/deploy/SKILL.md",
    good=".agents/skills/deploy/SKILL.md\n.agents/skills/index.md",
)
MISSING_LOG = Rule(
    "missing-log",
    "warning",
    "An AgentFS scope has no log.md.",
    "Every change to a scope is recorded in the `log.md` at its top.",
    bad=".agents/index.md",
    good=".agents/index.md\n.agents/log.md",
)
WRONG_SCOPE = Rule(
    "wrong-scope",
    "warning",
    "An AgentFS scope holds something that belongs in another.",
    "USER has no `SOUL.md`, `memories/` or `profiles/`. PROJECT has no `knowledge/`. LITE has no `skills/`, "
    "`profiles/` or `knowledge/`. Agents that follow AgentFS do not look for them there.",
    bad=".agents/knowledge/queues/retry.md",
    good="~/.agents/knowledge/queues/retry.md",
)
STUB_IDENTITY = Rule(
    "stub-identity",
    "warning",
    "A SOUL.md holds nothing but headings and comments.",
    "The agent has no identity until somebody writes one. For a named profile, which may be a stub, this is info.",
    bad="# Agent Identity\n\n<!-- Describe the agent here. -->",
    good="# Agent Identity\n\nYou maintain the billing service. Answer first, then give the evidence.",
    published=True,
)
INCOMPLETE_ENTRY_POINT = Rule(
    "incomplete-entry-point",
    "info",
    "A stamped AGENTS.md has lost a part of its template.",
    "The PROJECT template points to `.agents/SOUL.md`, and has a `Scope Definitions` section and the spec-kit "
    "markers. Templates differ between releases, so this is only advice.",
    bad="<!-- agentfs-template-version: 4.19.0 -->\n# AGENTS.md",
    good="<!-- agentfs-template-version: 4.19.0 -->\n# AGENTS.md\n\n@.agents/SOUL.md\n\n## Scope Definitions\n\n"
    "<!-- SPECKIT START -->\n<!-- SPECKIT END -->",
    published=True,
)
UNLISTED_PROFILE = Rule(
    "unlisted-profile",
    "warning",
    "A profile is missing from profiles/index.md or from the Agent Profiles table.",
    "Each profile has a row in both, and the table in AGENTS.md also has one for the default agent.",
    bad="| Agent | Identity |\n|---|---|\n| default | [SOUL](./.agents/SOUL.md) |",
    good="| Agent | Identity |\n|---|---|\n| default | [SOUL](./.agents/SOUL.md) |\n"
    "| coder | [SOUL](./.agents/profiles/coder/SOUL.md) |",
)
UNINDEXED_FILE = Rule(
    "unindexed-file",
    "warning",
    "An AgentFS index has no link to something that it should list.",
    "The top index links to each layer of its scope, `skills/index.md` to each skill directly below it, and an index "
    "in `knowledge/` to the concepts and bundles beside it. A name in the text is not enough.",
    bad="skills/index.md, with skills/test/ on disk:\n| [latest](./latest/SKILL.md) |",
    good="| [latest](./latest/SKILL.md) |\n| [test](./test/SKILL.md) |",
)
STALE_INDEX_ENTRY = Rule(
    "stale-index-entry",
    "warning",
    "A table of skills or profiles no longer agrees with the disk.",
    "A row names a skill or profile that is gone, repeats another row, or links to another profile's files. "
    "A wrong count above the table is info. A row whose link is dead is a `broken-link` instead.",
    bad="profiles/index.md, after profiles/tester/ was deleted:\n| coder | ... |\n| tester | ... |",
    good="| coder | ... |",
)
ORPHAN_FILE = Rule(
    "orphan-file",
    "warning",
    "Nothing leads to a file from an AgentFS index or from AGENTS.md.",
    "Any chain of links or paths will do, and so will a link to a folder that has no index; a mention in a log will "
    "not. Files that are found by their place never count: a skill's own, identities, memories, logs, other tools' "
    "folders, and what git ignores. For a file other than Markdown this is info.",
    bad=".agents/notes/billing.md, to which nothing links",
    good="In .agents/index.md:\n| Notes | [Billing](./notes/billing.md) | How invoices are made |",
)
LOG_OUT_OF_ORDER = Rule(
    "log-out-of-order",
    "warning",
    "A log.md in an AgentFS scope is not newest first.",
    "Agents read the top of a log for the latest changes. Headings have no time zone, so two times within 14 hours "
    "of each other are info. So is a heading that AgentFS's own profile creator put in second place.",
    bad="## 2026-03-02 09:00\n\n## 2026-03-09 14:05",
    good="## 2026-03-09 14:05\n\n## 2026-03-02 09:00",
    published=True,
)
MALFORMED_LOG_HEADING = Rule(
    "malformed-log-heading",
    "warning",
    "A section of an AgentFS log is not headed by a real date.",
    "The form is `## YYYY-MM-DD HH:MM`, or the date alone. A heading that repeats another is info.",
    bad="## 2026-02-30 14:05",
    good="## 2026-02-28 14:05",
    published=True,
)
CHANGELOG_OUT_OF_ORDER = Rule(
    "changelog-out-of-order",
    "warning",
    "A changelog in an AgentFS scope is not newest first.",
    "This covers each CHANGELOG.md and each `Changelog` section. A row with only a date may stand anywhere among "
    "the rows of its day.",
    bad="| 2026-03-02 | v1.0.0 — First version |\n| 2026-03-09 | v1.1.0 — Added a dry run |",
    good="| 2026-03-09 | v1.1.0 — Added a dry run |\n| 2026-03-02 | v1.0.0 — First version |",
    published=True,
)
LEFTOVER_CHECKPOINT = Rule(
    "leftover-checkpoint",
    "warning",
    "A .checkpoint file was left behind.",
    "An agent writes it before destructive work and removes it afterwards, so that work is under way or was cut short. "
    "An empty one is info.",
    bad=".agents/.checkpoint\n.agents/index.md",
    good=".agents/index.md",
)

RULES = (
    MISSING_SCOPE_FILE,
    MISSING_INDEX,
    MISSING_LOG,
    WRONG_SCOPE,
    STUB_IDENTITY,
    INCOMPLETE_ENTRY_POINT,
    UNLISTED_PROFILE,
    UNINDEXED_FILE,
    STALE_INDEX_ENTRY,
    ORPHAN_FILE,
    LOG_OUT_OF_ORDER,
    MALFORMED_LOG_HEADING,
    CHANGELOG_OUT_OF_ORDER,
    LEFTOVER_CHECKPOINT,
)
