"""Faults of knowledge bundles."""

from agentfs_wiki.model.diagnostic import Rule

MISSING_TYPE = Rule(
    "concept-missing-type",
    "warning",
    "A concept in a knowledge bundle has no `type`.",
    "It is the one key that the Open Knowledge Format requires, of every Markdown file but index.md and log.md. Any "
    "text will do. A repository's own README, licence or contributing guide gets only info.",
    bad="---\ntitle: Restoring a backup\n---",
    good="---\ntype: Runbook\ntitle: Restoring a backup\n---",
)
INVALID_FIELD = Rule(
    "concept-invalid-field",
    "warning",
    "A key of OKF 0.2 has a value that cannot be read.",
    "`stale_after` is a date, never a duration. `generated` and each entry of `verified` need `by`, each of `sources` "
    "needs `resource`, and an Attested Computation needs `runtime`. In a bundle that does not declare version 0.2 "
    "these keys may mean something else, so there only `stale_after` is a warning.",
    bad="stale_after: 90 days\nverified: yes",
    good='stale_after: 2027-06-30T00:00:00Z\nverified:\n  - { by: "human:on-call", at: 2027-04-01T09:00:00Z }',
)
STALE = Rule(
    "stale-concept",
    "warning",
    "A concept is past its `stale_after`.",
    "Its author asked for it to be checked again by now. A deprecated concept is not reported. This rule reads the "
    "clock, so with `--strict` it can fail a commit that passed yesterday.",
    bad="stale_after: 2020-01-01T00:00:00Z",
    good="stale_after: 2099-01-01T00:00:00Z",
)
MISSING_SOURCE = Rule(
    "concept-missing-source",
    "info",
    "A concept's source is a Markdown file that does not exist.",
    "The path is tried from the concept's folder, the bundle's root and the repository's.",
    bad="sources:\n  - resource: policies/retension.md",
    good="sources:\n  - resource: policies/retention.md",
)
RESERVED_FRONTMATTER = Rule(
    "reserved-file-frontmatter",
    "warning",
    "A bundle's index.md or log.md has frontmatter that it may not have.",
    "These names are reserved, and such a file is never a concept. An index may have only `okf_version`, at the "
    "bundle's root. AgentFS also forbids frontmatter in a log.",
    bad="---\ntype: Overview\n---\n# Backups",
    good='---\nokf_version: "0.2"\n---\n# Backups',
)
MALFORMED_LOG = Rule(
    "malformed-bundle-log",
    "warning",
    "A bundle's log.md is not a list of dates, newest first.",
    "Each second-level heading starts with a date as `YYYY-MM-DD`. In an AgentFS scope, AgentFS's own rules judge "
    "the logs instead.",
    bad="## 2 March\n\n## 9 March",
    good="## 2026-03-09\n\n## 2026-03-02",
)

RULES = (MISSING_TYPE, INVALID_FIELD, STALE, MISSING_SOURCE, RESERVED_FRONTMATTER, MALFORMED_LOG)
