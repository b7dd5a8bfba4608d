"""The places where any page names a decision or links to one."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from agentfs_wiki.decisions import vocabulary as words
from agentfs_wiki.decisions.directory import Directory
from agentfs_wiki.decisions.labels import WORD, Label
from agentfs_wiki.decisions.mentions import Mention, find_mentions
from agentfs_wiki.decisions.passages import Passage, read_passage, sentence_around
from agentfs_wiki.model import names
from agentfs_wiki.model.decision import Citation, Dangling
from agentfs_wiki.model.document import Document, per_document
from agentfs_wiki.model.resolution import LinkIndex
from agentfs_wiki.model.workspace import Workspace
from agentfs_wiki.parse.blocks import read_blocks
from agentfs_wiki.parse.summary import shorten

_SAYS_SUPERSEDED = words.pattern(words.word(words.SUPERSEDED, words.SUPERSEDES))
_GONE = words.word(words.REPLACED, words.REPLACES, words.FORMERLY)
_GONE_BEFORE = words.pattern(rf"{_GONE}(?:\s(?:the|by|in|under|per))?\s$")
_GONE_AFTER = words.pattern(
    rf"[\s,(—:]{{0,4}}(?:{words.either(words.FILLER, words.WHICH)}\s){{0,3}}{_GONE}(?!\s(?:the|a)\s)"
)
_SUPPOSES = words.pattern(words.word("e.g, for example, such as, like, example, next, new, planned, future, upcoming"))
_CONTEXT = 160


class _Place(NamedTuple):
    mention: Mention
    line: int
    phrase: str
    offset: int
    sentence: str
    unit: tuple[int, int]
    """The same for all places of one sentence, or of one table row."""
    is_past: bool
    opens_block: bool


class Citer:
    def __init__(self, directory: Directory, links: LinkIndex, current: Mapping[str, tuple[str, ...]]) -> None:
        self._directory, self._links, self._current = directory, links, current
        self._prefixes = directory.prefixes
        self.citations: list[Citation] = []
        self.dangling: list[Dangling] = []

    def read(self, workspace: Workspace, newer: Mapping[str, set[str]]) -> None:
        """`newer` holds the direct successors of each replaced decision."""
        directory, links = self._directory, self._links
        for file, document in workspace.documents.items():
            if _may_cite(document, self._prefixes) or any(
                found.target in directory.in_file
                for _, found in (*links.links(file), *links.mentions(file))
                if found.anchor or found.target != file
            ):
                self._read_document(document, newer)

    def _read_document(self, document: Document, newer: Mapping[str, set[str]]) -> None:
        file = document.file
        places = _places(document)
        listed = self._directory.in_file.get(file)
        is_register = bool(listed and not listed[0].register.is_folder)
        own = set() if is_register else _own_prefixes(document)
        unmeant = {(place.phrase, place.offset) for place in places if place.mention.is_part}
        cited = [(place, found) for place in places if (found := self._meant(file, place, own))]
        together: dict[tuple[int, int], set[str]] = {}
        for place, found in cited:
            together.setdefault(place.unit, set()).add(found)
        for place, found in cited:
            if found == (within := self._directory.at_line(file, place.line)):
                continue
            beside, mention = together[place.unit], place.mention
            names_successor = not beside.isdisjoint((*newer.get(found, ()), *self._current.get(found, ())))
            written = mention.link.target if mention.link else mention.label.written if mention.label else ""
            self.citations.append(
                Citation(
                    file,
                    place.line,
                    found,
                    written,
                    bool(mention.link),
                    "" if (place.phrase, place.offset) in unmeant else place.phrase,
                    place.offset,
                    place.sentence,
                    (within or "") if is_register else "",
                    place.is_past or names_successor,
                )
            )

    def _meant(self, file: str, place: _Place, own: set[str]) -> str | None:
        directory, mention = self._directory, place.mention
        if mention.link:
            found = self._links.resolve(file, mention.link)
            linked = directory.by_link(found)
            if linked or not mention.label or found.target not in directory.in_file:
                return linked
            # `[decision 7](DECISIONS.md)` links to the register and names the entry.
            return directory.by_label(found.target, mention.label)[0]
        label = mention.label
        if not label or mention.is_part or label.prefix in own or label.prefix not in self._prefixes:
            return None
        meant, register = directory.by_label(file, label)
        if register and _is_unmistakable(label) and not place.is_past and not _SUPPOSES.search(place.sentence):
            self.dangling.append(Dangling(file, place.line, label.written, register, False))
        return meant


def _is_unmistakable(label: Label) -> bool:
    """`ADR-0012` can only be a decision; `D17` and `decision 3` may number something else."""
    if label.prefix == WORD or label.key == "0" or not label.is_known:
        return False
    return len(label.prefix) > 2 or "-0" in label.written


@lru_cache(maxsize=8)
def _probes(prefixes: frozenset[str]) -> list[re.Pattern[bytes]]:
    """One pattern for each prefix: a search that starts with fixed letters is many times quicker."""
    spellings = {prefix.upper() for prefix in prefixes - {WORD}} | ({"dr"} if "adr" in prefixes else set())
    if WORD in prefixes:
        called = [each.strip() for each in words.DECISION.split(",") if not each.endswith("s")]
        spellings |= {each[1:] for each in called} | {"DECISION"}
    return [
        re.compile(re.escape(each.encode()) + rb"[sS]?(?:[-_#\s]|\xc2\xa0|\xe2\x80\x91|[Nn]o\.){0,12}\d")
        for each in spellings
    ]


@per_document
def _probed(document: Document) -> dict[frozenset[str], bool]:
    return {}


def _may_cite(document: Document, prefixes: frozenset[str]) -> bool:
    known = _probed(document)
    if prefixes not in known:
        known[prefixes] = any(probe.search(document.source) for probe in _probes(prefixes))
    return known[prefixes]


@per_document
def _own_prefixes(document: Document) -> set[str]:
    """A plan that numbers its own points `D1`, `D2` means those, unless it speaks of a register."""
    opening = {place.mention.label[:2] for place in _places(document) if place.opens_block and place.mention.label}
    if re.search(rb"(?i)decisions\.md", document.source) or names.is_instructions(document.file):
        return set()
    return {prefix for prefix in (WORD, "d") if {(prefix, "1"), (prefix, "2")} <= opening}


@per_document
def _places(document: Document) -> list[_Place]:
    found: list[_Place] = []
    for block in read_blocks(document.html):
        if block.kind == "code":
            continue
        is_row = block.kind in ("row", "header")
        passages = [read_passage(part, block.line) for part in block.parts]
        row = block.text if is_row else ""
        for passage in passages:
            found += _in_passage(passage, row, passage is passages[0])
    return found


def _in_passage(passage: Passage, row: str, is_first: bool) -> Iterator[_Place]:
    mentions = find_mentions(passage)
    if not mentions:
        return
    text, ends, unstruck = passage.text, passage.sentence_ends(), passage.without("struck")
    for mention in mentions:
        start, end = sentence_around(ends, mention.start)
        near = max(start, mention.start - _CONTEXT)
        around = text[near : min(end, mention.end + 2 * _CONTEXT)]
        sentence = shorten(row or ("…" + around.partition(" ")[2] if near > start else around), 2 * _CONTEXT)
        is_struck = unstruck[mention.start : mention.end] != passage.prose[mention.start : mention.end]
        is_gone = bool(_GONE_BEFORE.search(text, near, mention.start) or _GONE_AFTER.match(text, mention.end))
        first, last = mention.phrase
        yield _Place(
            mention,
            passage.line_at(mention.start),
            " ".join(text[first:last].split()),
            len(re.sub(r"\s+", " ", text[first : mention.start])) if last else 0,
            sentence,
            (passage.line, 0 if row else start),
            is_struck or is_gone or _SAYS_SUPERSEDED.search(row[:2000] or around) is not None,
            is_first and mention.start < 2,
        )
