"""Finds the places where any page names a decision or links to one."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, takewhile
from typing import NamedTuple

from agentfs_wiki.catalog import is_instructions
from agentfs_wiki.conventions.decisions import vocabulary as words
from agentfs_wiki.conventions.decisions.directory import Directory
from agentfs_wiki.conventions.decisions.labels import WORD, Label
from agentfs_wiki.conventions.decisions.mentions import Mention, find_mentions
from agentfs_wiki.conventions.decisions.passages import Passage, plain, quotable, read_passage, sentence_around
from agentfs_wiki.conventions.decisions.patterns import either, pattern, word
from agentfs_wiki.model import Citation, Document, names, per_document
from agentfs_wiki.model.decision import Citations, Dangling
from agentfs_wiki.model.resolution import LinkIndex
from agentfs_wiki.parse.blocks import blocks_of_sections

_SAYS_SUPERSEDED = pattern(word(words.SUPERSEDED, words.SUPERSEDES))
_GONE = word(words.REPLACED, words.REPLACES, words.FORMERLY)
_GONE_BEFORE = pattern(rf"{_GONE}(?:\s(?:the|by|in|under|per))?\s$")
_GONE_AFTER = pattern(rf"[\s,(—:]{{0,4}}(?:{either(words.FILLER, words.WHICH)}\s){{0,3}}{_GONE}(?!\s(?:the|a)\s)")
_SUPPOSES = pattern(
    word("e.g, for example, such as, like, example, next, new, planned, future, upcoming")
    + r"|^\W{0,4}(?:(?:in)?valid|(?:in)?correct|good|bad|wrong):"
)
_NUMBERED_POINT = pattern(r"(\d++)-[a-z]?\d[\w-]*+")
_CONTEXT = 160


class _Occurrence(NamedTuple):
    mention: Mention
    line: int
    phrase: str
    offset: int
    sentence: str
    unit: tuple[int, int]
    """The same for all places of one sentence, or of one table row."""
    is_past: bool
    opens_block: bool


class CitationFinder(Citations):
    """`later` holds, for each replaced decision, its direct successors and those at the end of its chain."""

    def __init__(
        self, documents: Mapping[str, Document], directory: Directory, links: LinkIndex, later: Mapping[str, set[str]]
    ) -> None:
        self._documents, self._directory, self._links, self._later = documents, directory, links, later
        folders = {names.parent(file) for file, listed in directory.in_file.items() if listed[0].register.is_folder}
        self._folder_names = frozenset(f"{names.basename(folder)}/".encode(errors="replace") for folder in folders)
        self._made_up: set[tuple[str, str]] = set()
        self._citations: dict[str, list[Citation]] = {}
        self._dangling: dict[str, list[Dangling]] = {}

    def __iter__(self) -> Iterator[Citation]:
        return chain.from_iterable(map(self.in_file, self._documents))

    def in_file(self, file: str) -> Sequence[Citation]:
        if file not in self._citations:
            places = _find_places(self._documents[file], self._directory.prefixes(file), self._targets(file))
            self._citations[file] = list(self._read(self._documents[file], places)) if places else []
        return self._citations[file]

    def dangling_in(self, file: str) -> Sequence[Dangling]:
        self.in_file(file)
        return self._dangling.get(file, ())

    def _targets(self, file: str) -> frozenset[str]:
        """Those of a file's links and paths that lead to decisions."""
        directory, leads = self._directory, self._links.links(file)
        # Backticked paths are costly to resolve, and one to a record holds its folder's name.
        if file in directory.in_file or _names_a_folder(self._documents[file], self._folder_names):
            leads = [*leads, *self._links.mentions(file)]
        return frozenset(
            link.target
            for link, found in leads
            if found.target in directory.in_file or found.target in directory.in_folder
        )

    def _read(self, document: Document, places: list[_Occurrence]) -> Iterator[Citation]:
        file = document.file
        listed = self._directory.in_file.get(file)
        is_register = bool(listed and not listed[0].register.is_folder)
        own = set() if is_register else _own_prefixes(document, places)
        ambiguous = {(place.phrase, place.offset) for place in places if place.mention.is_part}
        cited = [(place, found) for place in places if (found := self._meant(file, place, own))]
        together: dict[tuple[int, int], set[str]] = {}
        for place, found in cited:
            together.setdefault(place.unit, set()).add(found)
        for place, found in cited:
            if found == (within := self._directory.at_line(file, place.line)):
                continue
            mention = place.mention
            names_successor = not together[place.unit].isdisjoint(self._later.get(found, ()))
            written = mention.link.target if mention.link else mention.label.written if mention.label else ""
            yield Citation(
                file,
                place.line,
                found,
                written,
                bool(mention.link),
                "" if (place.phrase, place.offset) in ambiguous else place.phrase,
                place.offset,
                place.sentence,
                (within or "") if is_register else "",
                place.is_past or names_successor,
            )

    def _meant(self, file: str, place: _Occurrence, own: set[str]) -> str | None:
        directory, mention = self._directory, place.mention
        if mention.link:
            found = self._links.resolve(file, mention.link)
            linked = directory.by_link(found)
            if linked or not mention.label or found.target not in directory.in_file:
                return linked
            # `[decision 7](DECISIONS.md)` links to the register and names the entry.
            return directory.by_label(found.target, mention.label)[0]
        label = mention.label
        if not label or mention.is_part or label.prefix in own:
            return None
        meant, register = directory.by_label(file, label)
        if point := _NUMBERED_POINT.fullmatch(label.key):
            # `ADR-042-013` numbers a finding about ADR-042, if there is such a decision.
            register = None if directory.by_label(file, label._replace(key=point[1]))[0] else register
        if register and _is_unmistakable(label):
            # An id that a page made up for an example stays made up in its later sentences.
            if _SUPPOSES.search(place.sentence):
                self._made_up.add((file, label.written))
            elif not place.is_past and (file, label.written) not in self._made_up:
                self._dangling.setdefault(file, []).append(Dangling(file, place.line, label.written, register))
        return meant


def _is_unmistakable(label: Label) -> bool:
    """Whether it can only be a decision's id, as `ADR-0012` is. `D17` may number something else."""
    if label.prefix == WORD or label.key == "0" or not label.is_known:
        return False
    return len(label.prefix) > 2 or "-0" in label.written


def _probes(prefixes: frozenset[str]) -> list[re.Pattern[bytes]]:
    """Patterns that tell quickly if a text may cite a decision. One for each prefix is faster than one for all."""
    spellings = {prefix.upper() for prefix in prefixes - {WORD}} | ({"dr"} if "adr" in prefixes else set())
    if WORD in prefixes:
        called = [each.strip() for each in words.DECISION.split(",") if not each.endswith("s")]
        spellings |= {each[1:] for each in called} | {"DECISION"}
    return [
        re.compile(
            re.escape(each.encode()) + rb"[sS]?(?:[-_#\s]|\xc2\xa0|\xe2\x80\x91|[Nn]o\.){0,12}(?:\d|[A-Z]{1,2}\b)"
        )
        for each in spellings
    ]


@per_document
def _names_a_folder(document: Document, folder_names: frozenset[bytes]) -> bool:
    return any(name in document.source for name in folder_names)


def _own_prefixes(document: Document, places: list[_Occurrence]) -> set[str]:
    """The prefixes with which a page numbers its own points (`D1`, `D2`). These cite no decision."""
    opening = {place.mention.label[:2] for place in places if place.opens_block and place.mention.label}
    own = {prefix for prefix in (WORD, "d") if {(prefix, "1"), (prefix, "2")} <= opening}
    return set() if not own or b"decisions.md" in document.source.lower() or is_instructions(document.file) else own


@per_document
def _find_places(document: Document, prefixes: frozenset[str], targets: frozenset[str]) -> list[_Occurrence]:
    """Where the document cites an id with one of these prefixes, or links to one of these targets."""
    probes = [probe for probe in _probes(prefixes) if probe.search(document.source)]
    if not probes and not targets:
        return []
    places: list[_Occurrence] = []

    def wanted(passage: Passage) -> list[Mention]:
        return [
            each
            for each in find_mentions(passage)
            if (each.link.target in targets if each.link else each.label and each.label.prefix in prefixes)
        ]

    def may_cite(html: str) -> bool:
        encoded = html.encode()
        may_link = bool(targets) and (".md" in html or "[[" in html)
        return may_link or any(probe.search(encoded) for probe in probes)

    if (description := _description(document)) and (mentions := wanted(description)):
        places += _in_passage(description, mentions, "", False)
    for block in blocks_of_sections(document, lambda html: may_cite(html) or (bool(targets) and "<a " in html)):
        if block.kind == "code":
            continue
        links_to_one = bool(targets) and (not targets.isdisjoint(each.strip() for each in block.targets))
        for index, part in enumerate(block.parts):
            if not links_to_one and not may_cite(part):
                continue
            passage = read_passage(part, block.line)
            if mentions := wanted(passage):
                places += _in_passage(passage, mentions, block.text if block.kind == "row" else "", index == 0)
    return places


def _description(document: Document) -> Passage | None:
    """The frontmatter's `description` as it is written, so that each citation has its own line."""
    if not document.frontmatter.text("description"):
        return None
    line = document.frontmatter.line("description")
    first, *rest = document.lines()[line - 1 : max(document.body_line - 2, line)]
    text = "\n".join((first.partition(":")[2], *takewhile(lambda each: not each[:1].strip(), rest)))
    return plain(text, line)._replace(breaks=tuple(match.start() for match in re.finditer("\n", text)))


def _in_passage(passage: Passage, mentions: list[Mention], row: str, is_first: bool) -> Iterator[_Occurrence]:
    text, ends, unstruck = passage.text, passage.sentence_ends(), passage.without("struck")
    for mention in mentions:
        start, end = sentence_around(ends, mention.start)
        near = max(start, mention.start - _CONTEXT)
        around = text[near : min(end, mention.end + 2 * _CONTEXT)]
        sentence = quotable(row or ("…" + around.partition(" ")[2] if near > start else around), 2 * _CONTEXT)
        is_struck = unstruck[mention.start : mention.end] != passage.prose[mention.start : mention.end]
        is_gone = bool(
            _GONE_BEFORE.search(text, max(near, mention.start - 30), mention.start)
            or _GONE_AFTER.match(text, mention.end)
        )
        first, last = mention.phrase
        yield _Occurrence(
            mention,
            passage.line_at(mention.start),
            " ".join(text[first:last].split()),
            len(re.sub(r"\s+", " ", text[first : mention.start])) if last else 0,
            sentence,
            (passage.line, 0 if row else start),
            is_struck or is_gone or _SAYS_SUPERSEDED.search(row[:2000] or around) is not None,
            is_first and mention.start < 2,
        )
