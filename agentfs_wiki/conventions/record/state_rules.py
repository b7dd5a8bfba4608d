"""The house style's rules on STATE.md. They apply where the registry has a `[state]` table."""

from agentfs_wiki.model.diagnostic import Rule

_ITEM = (
    "### billing (2026-03-09)\n\n- Now: It runs on staging.\n- Next: Compare totals.\n- Blocked: —\n"
    "- Ledger: engagements/billing/ledger-run.md"
)
_HEADING = "### billing (2026-03-09)"
_NEXT = "## Next\n\n1. billing — before the audit"
_ROLLUP = "- search: Resumes when the new index ships."

STATE_FENCED = Rule(
    "state-fenced",
    "warning",
    "STATE.md holds a code block.",
    "Every session reads the whole file. Commands and their output belong in a ledger.",
    bad="```\n412 rows exported\n```",
    good="- Ledger: engagements/billing/ledger-run.md",
)
STATE_SECTION_MISSING = Rule(
    "state-section-missing",
    "warning",
    "STATE.md lacks its `Next` or `Open items` section.",
    "The titles are exact, and may be numbered. Under any other title the items go unchecked.",
    bad="## In progress",
    good="## Open items",
)
NEXT_FREE_TEXT = Rule(
    "next-free-text",
    "warning",
    "The `Next` section of STATE.md holds text outside its ordered list.",
    "The section only ranks items. What there is to say goes in the item.",
    bad="## Next\n\nBilling comes first.",
    good=_NEXT,
)
NEXT_OVER_CAP = Rule(
    "next-over-cap",
    "warning",
    "The `Next` list of STATE.md is too long.",
    "The cap is `next_entries` in the registry, 8 by default.",
    bad="9. search",
    good="8. search",
)
NEXT_DANGLING = Rule(
    "next-dangling",
    "warning",
    "An entry of the `Next` list names no item.",
    "The first word of an entry is the slug of an item under `Open items`, with no markup or punctuation.",
    bad="## Next\n\n1. Finish billing",
    good=_NEXT,
)
ITEM_FREE_TEXT = Rule(
    "item-free-text",
    "warning",
    "An item of STATE.md holds text outside its four fields.",
    "A field starts its line as `- Now:`, and only indented lines continue it.",
    bad=f"{_ITEM}\n\nAlso ask about February.",
    good=_ITEM,
)
ITEM_FIELD_MISSING = Rule(
    "item-field-missing",
    "warning",
    "An item of STATE.md lacks one of Now, Next, Blocked and Ledger.",
    "A dash says that there is nothing to report, where an absent field says nothing.",
    bad=f"{_HEADING}\n\n- Now: It runs on staging.",
    good=_ITEM,
)
ITEM_FIELD_LONG = Rule(
    "item-field-long",
    "warning",
    "A field of an item is too long.",
    "Now, Next and Blocked hold at most `field_tokens` words, 50 by default. Ledger is one line.",
    bad="- Ledger: engagements/billing/ledger-run.md,\n  and the notes of last week",
    good="- Ledger: engagements/billing/ledger-run.md",
)
ITEM_UNDATED = Rule(
    "item-undated",
    "warning",
    "An item's heading has no date.",
    "The date of its last rewrite tells a reader how far to trust it.",
    bad="### billing",
    good=_HEADING,
)
ITEM_STALE = Rule(
    "item-stale",
    "warning",
    "An item has not been rewritten for too long.",
    "The cap is `stale_days` in the registry, 30 by default, counted to today's date in UTC.",
    bad="### billing (2019-03-09)",
    good="### billing (the day on which it was last checked)",
)
ITEM_PREFIX = Rule(
    "item-prefix",
    "warning",
    "An item has only one of the `item-` prefix and `Ledger: —`.",
    "The two together mark a subject that has no engagement.",
    bad="### printer (2026-03-09)\n\n- Ledger: —",
    good="### item-printer (2026-03-09)\n\n- Ledger: —",
)
ITEM_ENGAGEMENT = Rule(
    "item-engagement",
    "warning",
    "An item's engagement is unknown, not open, or dormant.",
    "An item stands for active work. A dormant engagement has a roll-up instead, and a closed one nothing.",
    bad="### biling (2026-03-09)",
    good=_HEADING,
)
ITEMS_OVER_CAP = Rule(
    "items-over-cap",
    "warning",
    "STATE.md has too many items.",
    "The cap is `max_items` in the registry, 12 by default.",
    bad="13 items under `## Open items`",
    good="12 items, and one roll-up under `## Dormant engagements`",
)
ROLLUP_MALFORMED = Rule(
    "rollup-malformed",
    "warning",
    "A line under `Dormant engagements` is not a roll-up.",
    "Each dormant engagement has one bullet: its name, a colon, and what would wake it.",
    bad="Search is on hold.",
    good=_ROLLUP,
)
ROLLUP_LONG = Rule(
    "rollup-long",
    "warning",
    "A roll-up is too long.",
    "The cap is `rollup_tokens` words, 25 by default, and the name counts as one.",
    bad="- search: (a paragraph on all that was tried)",
    good=_ROLLUP,
)
ROLLUP_ENGAGEMENT = Rule(
    "rollup-engagement",
    "warning",
    "A roll-up's engagement is not both open and dormant.",
    "An active engagement has an item instead, and a closed one nothing.",
    bad='[engagements.search]\nstatus = "open"',
    good='[engagements.search]\nstatus = "open"\nactivity = "dormant"',
)
ENGAGEMENT_UNLISTED = Rule(
    "engagement-unlisted",
    "warning",
    "An open engagement does not appear in STATE.md.",
    "A session that starts from STATE.md would not know of it. It needs an item or, if dormant, a roll-up.",
    bad="## Open items",
    good=f"## Open items\n\n{_ITEM}",
)

RULES = (
    STATE_FENCED,
    STATE_SECTION_MISSING,
    NEXT_FREE_TEXT,
    NEXT_OVER_CAP,
    NEXT_DANGLING,
    ITEM_FREE_TEXT,
    ITEM_FIELD_MISSING,
    ITEM_FIELD_LONG,
    ITEM_UNDATED,
    ITEM_STALE,
    ITEM_PREFIX,
    ITEM_ENGAGEMENT,
    ITEMS_OVER_CAP,
    ROLLUP_MALFORMED,
    ROLLUP_LONG,
    ROLLUP_ENGAGEMENT,
    ENGAGEMENT_UNLISTED,
)
