"""What a decision's own words say of its relations: who replaces or amends whom, and whether in whole."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from typing import Literal, NamedTuple

from agentfs_wiki.decisions import vocabulary as words
from agentfs_wiki.decisions.mentions import Mention, find_mentions
from agentfs_wiki.decisions.objects import is_filler, read_objects
from agentfs_wiki.decisions.passages import Passage, sentence_around
from agentfs_wiki.decisions.vocabulary import pattern, word
from agentfs_wiki.parse.summary import shorten

Place = Literal["field", "heading", "lead", "body"]
"""`field` is a status or a relation's own key; `lead` is prose about the whole decision, not one of its points."""

_VERBS = {
    "supersedes": words.SUPERSEDES,
    "replaces": words.REPLACES,
    "amends": words.AMENDS,
    "adjusts": words.ADJUSTS,
    "extends": words.ADJUSTS_AS_FIELD,
    "superseded": words.SUPERSEDED,
    "replaced": words.REPLACED,
    "amended": words.AMENDED,
    "adjusted": words.ADJUSTED,
    "extended": words.ADJUSTED_AS_FIELD,
    "removed": words.REMOVED,
}
VERB = pattern(word(*_VERBS.values()))
_KIND_OF_VERB = pattern("|".join(f"(?P<{kind}>{words.either(each)})" for kind, each in _VERBS.items()))
_CLAUSE_START = re.compile(r"[;；(（\[—–:：|·]|\s-\s")
_UNREAL = pattern(word(words.HYPOTHETICALS) + r"(?!\s\d)")
_NEGATED = pattern(rf"(?:{word(words.NEGATIONS)}|n['’]t|\bto(?=\s+$))(?:\s+[\w-]+){{0,3}}\s*$|[\"“‘]$")
_BY = pattern(rf"(?P<how>[^;.]{{0,100}}?){word(words.BY)}")
_BY_LOOSELY = pattern(rf"(?P<how>[^;]{{0,40}}?)(?:{word(words.BY_LOOSELY)}|→|->)")
_BY_BEFORE_VERB = pattern(words.either(words.BY_BEFORE_VERB) + r"\s*$")
_IN_PART = pattern(word(words.IN_PART))
_REST_STANDS = pattern(word(words.REST_STANDS))
_REINSTATED = pattern(word(words.REINSTATED))
_FAR = 400


class Statement(NamedTuple):
    newer: Mention | None
    older: Mention | None
    """None stands for the decision in which the statement is made."""
    whole: bool
    replaces: bool
    """The verb is one of replacing, even if only a part is replaced."""
    is_field: bool
    line: int
    words: str


def read_statements(passage: Passage, place: Place) -> Iterator[Statement]:
    if not VERB.search(passage.prose):
        return
    verbs = list(VERB.finditer(passage.without("link", "struck")))
    mentions, ends = find_mentions(passage), passage.sentence_ends()
    starts = [mention.start for mention in mentions]
    for index, verb in enumerate(verbs):
        start, end = sentence_around(ends, verb.start())
        start, end = max(start, verb.start() - _FAR), min(end, verb.end() + 5 * _FAR)
        stop = min(verbs[index + 1].start(), end) if index + 1 < len(verbs) else end
        before = mentions[bisect_left(starts, start) : bisect_left(starts, verb.start())]
        after = mentions[bisect_left(starts, verb.end()) : bisect_left(starts, stop)]
        yield from _Clause(passage, place, verb, start, stop, end).statements(before, after)


class _Clause:
    """One verb, in the sentence from `start` to `end`. Its objects end at `stop`."""

    def __init__(self, passage: Passage, place: Place, verb: re.Match[str], start: int, stop: int, end: int) -> None:
        self._passage, self._place, self._verb = passage, place, verb
        self._start, self._stop, self._end = start, stop, end
        kind = _KIND_OF_VERB.fullmatch(verb[0])
        self._kind = (kind and kind.lastgroup) or ""
        self._passive = self._kind.endswith("ed")
        self._replaces = self._kind in ("supersedes", "replaces", "superseded", "replaced")
        struck = [span.end for span in passage.spans if span.kind == "struck" and start < span.end <= verb.start()]
        self._before = passage.prose[max(struck, default=start) : verb.start()]
        self._subject = _CLAUSE_START.split(self._before)[-1]

    def statements(self, before: list[Mention], after: list[Mention]) -> Iterator[Statement]:
        text, verb, is_field = self._passage.prose, self._verb, self._place == "field"
        if not self._is_asserted():
            return
        named = [each for each in before if each.start >= verb.start() - len(self._subject) and not each.is_part]
        if named and _BY_BEFORE_VERB.search(text[self._start : named[0].start]):
            whole = self._replaces and self._place != "body" and not _IN_PART.search(self._before)
            yield from (self._statement(each, None, whole) for each in named)
            return
        position, whole = verb.end(), self._replaces and not _IN_PART.search(self._subject)
        if self._passive:
            if not (by := self._agent_marker(after)):
                return
            position, whole = by.end(), whole and is_filler(by["how"]) and not _IN_PART.search(by["how"])
            whole = whole and (is_field or by.re is _BY or self._kind == "superseded")
        loose = self._kind in ("replaces", "adjusts", "extends") and not is_field
        objects = read_objects(self._passage, position, self._stop, after, is_field, self._passive, loose)
        if len(objects) == 1 and _REST_STANDS.search(text, position, self._end + (_FAR if is_field else 0)):
            whole = False
        for subject, subject_whole in self._subjects(named, before):
            for other, other_whole in objects:
                newer, older = (other, subject) if self._passive else (subject, other)
                if newer or older:
                    yield self._statement(newer, older, whole and subject_whole and other_whole)

    def _is_asserted(self) -> bool:
        text = self._passage.prose
        if self._kind in ("extends", "extended") and self._place != "field":
            return False
        if self._kind == "removed" and not is_filler(self._subject):
            # A note that a point was removed, not the story of something else that was.
            return False
        if self._passive and _REINSTATED.search(text, self._verb.end(), self._end):
            return False
        scope = self._subject if self._place in ("field", "heading") else self._before.rpartition(";")[2]
        is_question = text[self._start : self._end].rstrip().endswith(("?", "？"))
        return not (is_question or _UNREAL.search(scope) or _NEGATED.search(self._subject[-80:]))

    def _agent_marker(self, after: list[Mention]) -> re.Match[str] | None:
        limit = after[0].start if after else self._stop
        text, position = self._passage.prose, self._verb.end()
        return _BY.match(text, position, limit) or _BY_LOOSELY.match(text, position, limit)

    def _subjects(self, named: list[Mention], before: list[Mention]) -> list[tuple[Mention | None, bool]]:
        """Who is spoken of, and whether all of it is."""
        text, verb = self._passage.prose, self._verb
        if named:
            opening = text[verb.start() - len(self._subject) : named[0].start]
            whole = is_filler(opening) and is_filler(text[named[-1].end : verb.start()])
            return [(each, whole) for each in named]
        bare = is_filler(self._subject)
        says_this = re.search(word(words.THIS), self._subject, re.IGNORECASE) is not None
        if bare and not says_this and before and self._place != "field":
            # `ADR-3 (superseded by ADR-5)` and `[ADR-3](…): replaced by ADR-5` speak of ADR-3.
            return [(before[-1], is_filler(text[before[-1].end : verb.start()]))]
        if self._place in ("field", "heading"):
            return [(None, bare or not self._passive)]
        if not self._passive:
            return [(None, bare and (says_this or self._opens_sentence() or self._place == "lead"))]
        return [(None, bare and self._is_about_the_whole(says_this))]

    def _opens_sentence(self) -> bool:
        return is_filler(self._before)

    def _is_about_the_whole(self, says_this: bool) -> bool:
        """`Superseded by 9` in the middle of a record may be a note on the point beside it."""
        if says_this and re.search(word(words.DECISION, words.RECORD), self._subject, re.IGNORECASE):
            return True
        if self._place != "lead" or any(span.kind == "struck" for span in self._passage.spans):
            return False
        is_at_an_edge = self._start == 0 or self._end == len(self._passage.text)
        return self._verb[0].isupper() or (self._opens_sentence() and is_at_an_edge)

    def _statement(self, newer: Mention | None, older: Mention | None, whole: bool) -> Statement:
        passage = self._passage
        start = max(self._start, self._verb.start() - 120)
        said = ("…" if start > self._start else "") + shorten(passage.text[start : self._end], 320)
        line = passage.line_at(self._verb.start())
        return Statement(newer, older, bool(whole), self._replaces, self._place == "field", line, said)
