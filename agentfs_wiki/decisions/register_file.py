"""The entries of a file that holds several decisions, as headings, list items or table rows."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from agentfs_wiki.decisions import vocabulary as words
from agentfs_wiki.decisions.candidates import Candidate, find_candidates
from agentfs_wiki.decisions.entries import Entry, Part, is_choice_of_statuses, make_entry, parts_of, parts_of_row
from agentfs_wiki.decisions.labels import WORD
from agentfs_wiki.decisions.passages import read_passage
from agentfs_wiki.decisions.patterns import either, exact, pattern
from agentfs_wiki.model.dates import find_date
from agentfs_wiki.model.document import Document, per_document
from agentfs_wiki.parse.blocks import Block, read_blocks

_NO_TITLE = pattern(
    rf"(?:{either(words.GROUPS, words.DECISION, words.BODY_FIELD, words.STATUS_FIELD, *words.STATUSES.values())}\s?)"
    "{1,2}:?"
)
_HAS_FIELD = pattern(
    rf"(?:^|\n)\W{{0,4}}{either(words.STATUS_FIELD, words.BODY_FIELD, words.DECISION, 'date')}\s?(?:[:：.]|$)"
)
PLACEHOLDER = pattern(
    r"[<\[{][^<>\[\]{}]*\b(?:title|name)\b[^<>\[\]{}]*[>\]}]|(?:short |decision )?title|.*YYYY-MM.*|\{.*\}"
)
_SPOILT_HEADING = exact("(#{1,6})\u00a0")
_YEAR = exact(r"(?:19|20)\d\d")
_FOLLOW_UP = pattern(
    r"\W{0,4}(?:amend|addend|update|revis|follow|continu|correct|clarif|note|outcome|detail|erratum|rev\b|part\b|v\d|bis\b)"
    r"|.{0,200}\((?:amended|updated|revised|continued|cont\b|original|addendum)"
)


class RegisterFile(NamedTuple):
    entries: tuple[Entry, ...]
    targets: tuple[tuple[str, ...], ...]
    """What each entry's own line links to or names. An index points at records instead of holding them."""
    has_headings: bool


@per_document
def read_register(document: Document) -> RegisterFile:
    """For a file that is known to be a register, whatever the shape of its entries."""
    blocks = _blocks(document)
    return _read(document, blocks, _choose(blocks, find_candidates(document, blocks)))


@per_document
def read_sections(document: Document) -> RegisterFile:
    """For any other page: only headings that call themselves decisions count."""
    blocks = _blocks(document)
    headings = [each for each in find_candidates(document, blocks) if each.shape == "heading"]
    return _read(document, blocks, _one_series([each for each in headings if each.label and each.label.is_known]))


def _blocks(document: Document) -> list[Block]:
    """A no-break space after `##` spoils the heading, but its author still meant an entry."""
    blocks = read_blocks(document.html)
    for index, block in enumerate(blocks):
        if block.kind == "paragraph" and block.parts and (marks := _SPOILT_HEADING.match(block.parts[0])):
            blocks[index] = block._replace(kind="heading", level=len(marks[1]), parts=(block.parts[0][marks.end() :],))
    return blocks


def _choose(blocks: list[Block], candidates: list[Candidate]) -> list[Candidate]:
    """The most explicit shape wins."""
    headings = [each for each in candidates if each.shape == "heading"]
    lines = [each for each in candidates if each.shape != "heading"]
    if prefixed := _prefixed(headings):
        level, groups = _commonest_level(prefixed), {each.group for each in prefixed}
        beside = [each for each in headings if not each.label and each.level == level and each.group in groups]
        return _with_those_only_listed(prefixed + [each for each in beside if _stands(each, blocks)], _prefixed(lines))
    numbered = [each for each in headings if each.label and not each.label.prefix]
    if all(each.label and _YEAR.fullmatch(each.label.key) for each in numbered):
        headings, numbered = [each for each in headings if not each.label or each.label.prefix], []
    fielded = [each for each in headings if _has_fields(blocks, each) and not _NO_TITLE.fullmatch(each.title.text)]
    if (prefixed := _prefixed(lines)) and len(prefixed) > len(fielded):
        return prefixed
    level = _commonest_level(fielded)
    peers = [each for each in headings if each.level == level and not _NO_TITLE.fullmatch(each.title.text)]
    if numbered and (not fielded or 2 * sum(each.level == level for each in numbered) >= len(peers)):
        is_outline = any(each.label and "." in each.label.key for each in numbered)
        level = level or (_commonest_level(numbered) if is_outline else min(each.level for each in numbered))
        return [each for each in headings if each.level == level and _stands(each, blocks)]
    if fielded:
        return peers if 2 * len(fielded) >= len(peers) else [e for e in peers if _has_fields(blocks, e) or e.date]
    dated = [each for each in headings if find_date(each.title.text) and re.search(r"[^\W\d_]{2}", each.title.text)]
    if dated and not any(each.shape == "heading" and each.date and each.level > dated[0].level for each in candidates):
        return [each for each in dated if each.level == _commonest_level(dated)]
    titled = _titled(headings)
    bullets = [each for each in lines if blocks[each.index].kind == "item" and not each.label]
    if any(block.kind == "code" for block in blocks):
        # Beside a sample entry, plain bullets say how to fill in a register that is still empty.
        bullets = []
    return _listed(lines, titled) or titled or [each for each in lines if each.is_bold] or bullets


def _listed(lines: list[Candidate], titled: list[Candidate]) -> list[Candidate]:
    """Rows or items, unless they are only the points of entries that have headings."""
    items = [each for each in lines if each.shape == "item"]
    numbered = [each for each in items if each.label and not each.label.prefix]
    groups = {each.group for each in numbered}
    if len(groups) > 1 and len(bold := {each.group for each in numbered if each.is_bold}) == 1 and not titled:
        # The other lists are the register's own rules.
        numbered, groups = [each for each in numbered if each.group in bold], bold
    restarts = len(groups) > 1 and sum(bool(each.label and each.label.key == "1") for each in numbered) > 1
    dated = [each for each in items if find_date(each.title.text[:24]) or (each.date and not titled)]
    if dated and 2 * len(dated) < sum(each.group == dated[0].group for each in items):
        dated = []
    listed = max([each for each in lines if each.is_tabled], [] if restarts else numbered, dated, key=len)
    filled = len({each.group for each in listed} & {each.line for each in titled})
    return listed if not filled or 2 * filled > len(titled) else []


def _stands(heading: Candidate, blocks: list[Block]) -> bool:
    """Among numbered headings, one without a number is an entry only if it has an entry's fields."""
    if heading.label:
        return True
    return _has_fields(blocks, heading) and not _NO_TITLE.fullmatch(heading.title.text)


def _titled(headings: list[Candidate]) -> list[Candidate]:
    titled = [each for each in headings if re.search(r"[^\W\d_]", each.title.text)]
    titled = [each for each in titled if not _NO_TITLE.fullmatch(each.title.text) and each.end > each.index + 1]
    if not titled:
        return []
    top = min(each.level for each in titled)
    outer = [each for each in titled if each.level == top]
    inner = [each for each in titled if each.level == top + 1]
    # Headings that mostly hold further headings are subjects, not decisions.
    return inner if 2 * len({each.group for each in inner}) > len(outer) else outer


def _prefixed(candidates: list[Candidate]) -> list[Candidate]:
    labels = [(each, each.label) for each in candidates if each.label and each.label.prefix]
    counts = Counter(label.prefix for _, label in labels)
    known = [each for each, label in labels if label.is_known]
    others = [each for each, label in labels if not label.is_other and counts[label.prefix] > 1]
    return _one_series(known or others)


def _one_series(candidates: list[Candidate]) -> list[Candidate]:
    """Without the points inside an entry, the notes added to one later, and a table that repeats a list."""
    kept: list[Candidate] = []
    seen: dict[tuple[str, str], Candidate] = {}
    for each in candidates:
        assert each.label
        outer = kept[-1].label if kept and each.index < kept[-1].end else None
        if outer and (
            outer.prefix != each.label.prefix or each.label.key.startswith((outer.key + ".", *_parts(outer.key)))
        ):
            continue
        first = seen.setdefault(each.label[:2], each)
        if first is each or (
            (first.shape, first.level) == (each.shape, each.level)
            and not _FOLLOW_UP.match(each.title.text)
            and (each.shape == "heading" or first.group == each.group)
        ):
            kept.append(each)
    return kept


def _parts(key: str) -> list[str]:
    return [key + letter for letter in "abcdefgh"]


def _with_those_only_listed(headings: list[Candidate], lines: list[Candidate]) -> list[Candidate]:
    """A table may list every decision while only some have a section."""
    labels = {each.label[:2] for each in headings if each.label}
    prefixes = {prefix for prefix, _ in labels} - {WORD}
    inside = {index for each in headings for index in range(each.index, each.end)}
    listed = [
        each
        for each in lines
        if each.label and each.label.prefix in prefixes and each.label[:2] not in labels and each.index not in inside
    ]
    return sorted(headings + listed, key=lambda each: each.index)


def _commonest_level(headings: list[Candidate]) -> int:
    counts = Counter(each.level for each in headings)
    return min(counts, key=lambda level: (-counts[level], level), default=0)


def _has_fields(blocks: list[Block], heading: Candidate) -> bool:
    for block in blocks[heading.index + 1 : min(heading.end, heading.index + 8)]:
        if block.parts and block.kind != "code" and _HAS_FIELD.search(read_passage(block.parts[0], 0).text[:400]):
            return block.kind != "header"
        if block.kind == "heading":
            break
    return False


def _read(document: Document, blocks: list[Block], chosen: list[Candidate]) -> RegisterFile:
    entries, targets = [], []
    last_line = document.source.count(b"\n") + 1
    for each, following in zip(chosen, [*chosen[1:], None], strict=False):
        end = min(each.end, following.index) if following else each.end
        end_line = blocks[end].line - 1 if end < len(blocks) else last_line
        if blocks[each.index].kind in ("item", "row"):
            end_line = min(end_line, blocks[each.index].end_line)
        entry = make_entry(
            each.label,
            each.title,
            _parts_of(each, blocks[each.index + 1 : end]),
            (each.line, max(end_line, each.line)),
            group=each.group,
            status=each.status,
            date=each.date,
        )
        if (entry.title or entry.label) and not PLACEHOLDER.fullmatch(entry.title) and not is_choice_of_statuses(entry):
            entries.append(entry)
            targets.append(each.targets)
    return RegisterFile(tuple(entries), tuple(targets), any(each.shape == "heading" for each in chosen))


def _parts_of(candidate: Candidate, blocks: list[Block]) -> Iterator[Part]:
    yield from parts_of_row(candidate.columns, candidate.rest, "lead")
    yield from parts_of(blocks, depth=candidate.shape == "item")
