"""Holds STATE.md to the house style, with the caps of the registry."""

import re
from collections.abc import Iterator
from datetime import UTC, date, datetime

from agentfs_wiki.conventions.record import state_rules as rules
from agentfs_wiki.conventions.record.artefacts import STATE
from agentfs_wiki.conventions.record.registry import REGISTRY, Caps, Registry
from agentfs_wiki.conventions.record.state_lines import DORMANT, FIELDS, ITEMS, NEXT, Item, StateLines, state_lines
from agentfs_wiki.model.diagnostic import Diagnostic
from agentfs_wiki.model.document import Document

LOOSE_PREFIX = "item-"

_DATE = re.compile(r"\(?(\d{4}-\d\d-\d\d)\)?")
_STRAYS = {
    NEXT: (rules.NEXT_FREE_TEXT, "an entry of the ordered list", "Write `1. SLUG — why`, or move it to its item."),
    ITEMS: (
        rules.ITEM_FREE_TEXT,
        "one of the item's four fields",
        "Start it with `- Now:`, `- Next:`, `- Blocked:` or `- Ledger:`, or indent it to continue one.",
    ),
    DORMANT: (rules.ROLLUP_MALFORMED, "a roll-up", "Write `- NAME: what would wake it`."),
}


def today() -> date:
    return datetime.now(UTC).date()


def check_state(document: Document, registry: Registry, caps: Caps) -> Iterator[Diagnostic]:
    state = state_lines(document)
    for line in state.fences[::2]:
        yield rules.STATE_FENCED.at(STATE, line, "STATE.md may hold no code block.", "Move it to the ledger.")
    for title in (NEXT, ITEMS):
        if title not in state.sections:
            message = f"There is no section '{title}'."
            yield rules.STATE_SECTION_MISSING.at(STATE, 1, message, f"Add `## {title}`, spelled just so.")
    for section, line in state.strays:
        rule, expected, advice = _STRAYS[section]
        yield rule.at(STATE, line, f"This is not {expected}.", advice)
    yield from _check_lists(state, caps)
    for item in state.items:
        yield from _check_fields(item, caps)
        yield from _check_date(item, caps)
    yield from _check_engagements(state, registry)


def _check_lists(state: StateLines, caps: Caps) -> Iterator[Diagnostic]:
    slugs = {item.slug for item in state.items}
    for entry in state.next:
        if entry.label not in slugs:
            advice = f"Start the entry with the slug of an item under '{ITEMS}', bare and followed by a space."
            yield rules.NEXT_DANGLING.at(STATE, entry.line, f"No item has the slug '{entry.label}'.", advice)
    if len(state.next) > caps.next_entries:
        message = f"The list has {len(state.next)} entries, and `next_entries` allows {caps.next_entries}."
        yield rules.NEXT_OVER_CAP.at(STATE, state.next[caps.next_entries].line, message, "Keep what comes first.")
    if len(state.items) > caps.max_items:
        message = f"There are {len(state.items)} items, and `max_items` allows {caps.max_items}."
        advice = "Close an engagement, or make it dormant."
        yield rules.ITEMS_OVER_CAP.at(STATE, state.items[caps.max_items].line, message, advice)
    for rollup in state.rollups:
        if (words := rollup.tokens + 1) > caps.rollup_tokens:
            message = f"This roll-up has {words} words, and `rollup_tokens` allows {caps.rollup_tokens}."
            yield rules.ROLLUP_LONG.at(STATE, rollup.line, message, "Say only what would wake the engagement.")


def _check_fields(item: Item, caps: Caps) -> Iterator[Diagnostic]:
    missing = []
    for label in FIELDS:
        written = [entry for entry in item.fields if entry.label == label]
        words = sum(entry.tokens for entry in written)
        if not written or (not words and label != "Ledger"):
            missing.append(label)
        elif label == "Ledger" and sum(len(entry.texts) for entry in written) > 1:
            yield rules.ITEM_FIELD_LONG.at(STATE, written[0].line, "Ledger is longer than one line.", "Keep the path.")
        elif label != "Ledger" and words > caps.field_tokens:
            message = f"{label} has {words} words, and `field_tokens` allows {caps.field_tokens}."
            yield rules.ITEM_FIELD_LONG.at(STATE, written[0].line, message, "Move the detail to the ledger.")
    if missing:
        message = f"The item '{item.slug}' has no {' or '.join(missing)}."
        yield rules.ITEM_FIELD_MISSING.at(STATE, item.line, message, f"Add `- {missing[0]}:` with its text, or with —.")
    if item.slug.startswith(LOOSE_PREFIX) and not _has_no_ledger(item):
        message = f"The item '{item.slug}' has the prefix of a subject without an engagement, but not `Ledger: —`."
        yield rules.ITEM_PREFIX.at(
            STATE, item.line, message, "Write `- Ledger: —` with an em dash, or drop the prefix."
        )
    elif _has_no_ledger(item) and not item.slug.startswith(LOOSE_PREFIX):
        message = f"The item '{item.slug}' has `Ledger: —`, which is for a subject without an engagement."
        yield rules.ITEM_PREFIX.at(STATE, item.line, message, f"Name its ledger, or call it {LOOSE_PREFIX}{item.slug}.")


def _check_date(item: Item, caps: Caps) -> Iterator[Diagnostic]:
    written = _DATE.fullmatch(item.date)
    try:
        day = date.fromisoformat(written[1] if written else "")
    except ValueError:
        message = f"The item '{item.slug}' has no date after its slug."
        yield rules.ITEM_UNDATED.at(STATE, item.line, message, "Write the heading as `### SLUG (YYYY-MM-DD)`.")
        return
    if (today() - day).days > caps.stale_days:
        # No age here: a message that changes daily would slip out of a baseline.
        message = f"The item '{item.slug}' was last rewritten on {day}, more than {caps.stale_days} days ago."
        yield rules.ITEM_STALE.at(STATE, item.line, message, "Check it against the facts, then rewrite and date it.")


def _check_engagements(state: StateLines, registry: Registry) -> Iterator[Diagnostic]:
    states = {
        name: "dormant" if each.status == "open" and each.is_dormant else each.status
        for name, each in registry.engagements.items()
    }
    remedies = {"open": f"Give it an item under '{ITEMS}'", "dormant": f"Give it a roll-up under '{DORMANT}'"}
    items = [item for item in state.items if not item.slug.startswith(LOOSE_PREFIX)]
    listed = {
        "open": [(item.slug.partition("/")[0], item.line) for item in items if not _has_no_ledger(item)],
        "dormant": [(rollup.label, rollup.line) for rollup in state.rollups],
    }
    for wanted, rule in (("open", rules.ITEM_ENGAGEMENT), ("dormant", rules.ROLLUP_ENGAGEMENT)):
        for name, line in listed[wanted]:
            if (found := states.get(name, "not in the registry")) != wanted:
                said = "active" if found == "open" else found
                advice = f"{remedies[found]} instead" if found in remedies else "Remove this"
                yield rule.at(STATE, line, f"The engagement '{name}' is {said}.", f"{advice}, or mend {REGISTRY}.")
    named = {(name, wanted) for wanted, entries in listed.items() for name, _ in entries}
    # An item whose only fault is its `Ledger: —` still lists its engagement.
    named.update((item.slug.partition("/")[0], "open") for item in items)
    for name, found in states.items():
        if found in remedies and (name, found) not in named:
            line = state.sections.get(ITEMS if found == "open" else DORMANT, 1)
            message = f"The {found} engagement '{name}' has no {'item' if found == 'open' else 'roll-up'} here."
            yield rules.ENGAGEMENT_UNLISTED.at(STATE, line, message, f"{remedies[found]}, or close it.")


def _has_no_ledger(item: Item) -> bool:
    return any(entry.label == "Ledger" and entry.texts[0].strip() == "—" for entry in item.fields)
