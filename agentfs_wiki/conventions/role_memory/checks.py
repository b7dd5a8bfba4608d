"""Holds a role's memory to the stated format."""

import re
from collections.abc import Iterator

from agentfs_wiki.conventions.role_memory import rules
from agentfs_wiki.conventions.role_memory.reading import BRIEFING, INDEX, KEYS, TYPES, entry, slug
from agentfs_wiki.conventions.role_memory.roles import Role, Store
from agentfs_wiki.model import names
from agentfs_wiki.model.dates import find_date
from agentfs_wiki.model.diagnostic import Diagnostic, Rule
from agentfs_wiki.model.document import Document, per_document
from agentfs_wiki.model.wiki import Wiki
from agentfs_wiki.parse.blocks import Block, blocks, read_blocks

_INDEX_LINE = re.compile(r"- \[(.{1,300}?)\]\([^()]++\) — (\S.*+)")
_DAILY_LINE = re.compile(r"- \[(?:[01]\d|2[0-3]):[0-5]\d\] \S")


def check_location(role: Role, store: Store) -> Iterator[Diagnostic]:
    if store.place != "legacy":
        return
    home = f".agents/memory/{role.name}/"
    page = (store.index or next(iter(store.documents.values()))).file
    if role.stores[0].place == "current":
        message, advice = f"{store.path} is never read, since {home} exists.", f"Merge it into {home} and delete it."
    else:
        message = f"{store.path} is an older location for a role's memory."
        advice = f"Move it to {home}{BRIEFING if store.is_flat else ''}"
    yield rules.LEGACY_MEMORY_LOCATION.at(page, 1, message, advice)


def check_format(wiki: Wiki, role: Role, store: Store) -> Iterator[Diagnostic]:
    indexed = set(store.indexed(wiki))
    for document in store.entries(wiki):
        yield from _entry_faults(document)
        if document.file not in indexed:
            file, name, description, _ = entry(document)
            line = f"- [{name or names.stem(file)}]({names.basename(file)}) — {description or '<description>'}"
            message = "The index has no line for this entry, so it is never recalled."
            yield rules.UNINDEXED_MEMORY.at(file, 1, message, f"Add to {store.path}/{INDEX}: {line}")
    if store.index:
        yield from _wrong_title(store.index, f"Memory index — {role.name}", rules.MALFORMED_MEMORY_INDEX)
        yield from _index_faults(wiki, store, store.index)
    for log in store.daily_logs:
        yield from _daily_faults(log)


@per_document
def _entry_faults(document: Document) -> tuple[Diagnostic, ...]:
    file, name, _, kind = entry(document)
    faults = list(_key_faults(document))
    is_briefing = names.basename(file) == BRIEFING
    if kind and kind not in (("project",) if is_briefing else TYPES):
        message = f"'{kind}' is not {'the type of a briefing' if is_briefing else 'a type of memory'}."
        advice = "Write `type: project`." if is_briefing else "Use user, feedback, project or reference."
        faults.append(rules.UNKNOWN_MEMORY_TYPE.at(file, document.frontmatter.line("type"), message, advice))
    # The format does not say what becomes of letters outside ASCII.
    is_defined = slug(name) and all(each.isascii() or not each.isalnum() for each in name) and file.isascii()
    if is_defined and not is_briefing and names.basename(file) != f"{slug(name)}.md":
        message = f"An entry named '{name}' belongs in {slug(name)}.md."
        advice = "Rename the file and edit its line in the index, or change `name`."
        faults.append(rules.MISNAMED_MEMORY.at(file, document.frontmatter.line("name"), message, advice))
    return tuple(faults)


def _key_faults(document: Document) -> Iterator[Diagnostic]:
    frontmatter, read = document.frontmatter, entry(document)
    values = {"name": read.name, "description": read.description, "type": "type" in frontmatter.values and read.type}
    if missing := [key for key in KEYS if not values[key]]:
        advice = "Give it frontmatter with name, description and type."
        if frontmatter.text("metadata.type") and missing == ["type"]:
            advice = "Move `type` out of `metadata`."
        yield rules.WRONG_MEMORY_KEYS.at(document.file, 1, f"This entry has no {' or '.join(missing)}.", advice)
    for key, value in frontmatter.values.items():
        line = frontmatter.line(key)
        if key not in KEYS and not (key == "metadata" and "type" in missing and value == {"type": read.type}):
            message = f"An entry has no key '{key}'."
            yield rules.WRONG_MEMORY_KEYS.at(document.file, line, message, "Remove it, or say it in the body.")
        elif key in KEYS and re.search(rf"(?m)^{key}:.*+\n[ \t]++[^\s#]", frontmatter.raw or ""):
            message = f"The value of '{key}' takes more than one line."
            yield rules.WRONG_MEMORY_KEYS.at(document.file, line, message, "Put it on the key's own line.")


def _wrong_title(document: Document, title: str, rule: Rule) -> Iterator[Diagnostic]:
    first = document.headings[0] if document.headings else None
    if not first or first.level != 1 or first.text.split() != title.split():
        message = f"The title is '{first.text}'." if first and first.level == 1 else "The title is missing."
        yield rule.at(document.file, first.line if first else 1, message, f"Start the file with: # {title}")


def _content(found: list[Block]) -> Iterator[Block]:
    """The top-level list items and paragraphs."""
    return (block for block in found if block.kind in ("item", "paragraph") and block.level == (block.kind == "item"))


def _index_faults(wiki: Wiki, store: Store, index: Document) -> Iterator[Diagnostic]:
    lines, first_lines = index.lines(), dict[str, int]()
    targets = {link.line: found for link, found in reversed(wiki.links.links(index.file))}
    for block in _content(blocks(index)):
        written, found = _INDEX_LINE.fullmatch(lines[block.line - 1].strip()), targets.get(block.line)
        target = found.target if found else ""
        if names.parent(target) == f"{store.path}/daily":
            message, advice = "The index lists a daily log.", "Remove this line: recent logs are recalled anyway."
            yield rules.MALFORMED_MEMORY_INDEX.at(index.file, block.line, message, advice)
            continue
        if not written:
            message, advice = "This is not an index line.", "Write it as: - [<name>](<slug>.md) — <description>"
            yield rules.MALFORMED_MEMORY_INDEX.at(index.file, block.line, message, advice)
        if not (found and found.exists) or names.parent(target) != store.path or block.kind != "item":
            continue
        if (first := first_lines.setdefault(target, block.line)) != block.line:
            message = f"{names.basename(target)} is already listed on line {first}."
            yield rules.STALE_MEMORY_LINE.at(index.file, block.line, message, "Keep the line that is true today.")
        elif written and target in store.documents:
            read = entry(store.documents[target])
            for key, here, there in (("name", written[1], read.name), ("description", written[2], read.description)):
                if there and here.replace("\\", "").split() != there.replace("\\", "").split():
                    message, advice = f"The {key} differs from the entry's.", f"The entry has: {there}"
                    yield rules.STALE_MEMORY_LINE.at(index.file, block.line, message, advice, severity="info")


@per_document
def _daily_faults(log: Document) -> tuple[Diagnostic, ...]:
    day, lines = find_date(names.stem(log.file)), log.lines()
    if names.basename(log.file) == f"{day}.md":
        faults = list(_wrong_title(log, f"Daily log — {day}", rules.MALFORMED_DAILY_LOG))
    else:
        advice = f"Rename it to {day or 'YYYY-MM-DD'}.md, or move it out of daily/."
        return (rules.MISNAMED_DAILY_LOG.at(log.file, 1, "This file's name is not a real date.", advice),)
    for block in _content(read_blocks(log.html)):
        if not _DAILY_LINE.match(lines[block.line - 1].lstrip()):
            message, advice = "This line does not start with a time.", "Write it as: - [HH:MM] <text>"
            faults.append(rules.MALFORMED_DAILY_LOG.at(log.file, block.line, message, advice))
        elif any(line.strip() and not line.lstrip().startswith("<!--") for line in lines[block.line : block.end_line]):
            message, advice = "This observation takes more than one line.", "Shorten it, or make it an entry."
            faults.append(rules.MALFORMED_DAILY_LOG.at(log.file, block.line, message, advice))
    return tuple(faults)
