"""The skills, rules, subagents, commands and instruction files as the catalogues list them: equal copies once."""

from collections.abc import Iterator
from functools import cache, cached_property
from itertools import islice
from typing import NamedTuple

from agentfs_wiki.conventions.copies import Parts, contents, equal_copies, namesakes
from agentfs_wiki.conventions.skills import Skills
from agentfs_wiki.harnesses.sight import Sight, Sighting
from agentfs_wiki.harnesses.survey import Survey
from agentfs_wiki.model import Document, Kind, Wiki
from agentfs_wiki.site.view import Badge

_MAX_ORIGINALS = 10
_SHARED_LINES = 0.3


class Shadow(NamedTuple):
    winner: str
    loser: str
    harnesses: tuple[str, ...]
    """Their titles."""


class Pair(NamedTuple):
    """Two things of one name that are no equal copies, or are in two scopes."""

    first: Parts
    other: Parts
    has_drifted: bool
    """They are versions of one text, and differ in more than the frontmatter that each harness needs."""


class Holdings:
    def __init__(self, wiki: Wiki, survey: Survey) -> None:
        self._wiki = wiki
        self.sight = Sight(survey)
        self.copies = equal_copies(wiki)
        self.sightings = cache(self._sightings)

    def first(self, file: str) -> str:
        """The copy that stands for this one."""
        return self.copies.get(file, (file,))[0]

    def listed(self, kind: Kind) -> list[str]:
        kinds = self._wiki.conventions.kinds
        return [file for file in kinds if kinds[file] == kind and self.first(file) == file]

    def _sightings(self, file: str) -> dict[str, Sighting]:
        """What each harness makes of a file or of any equal copy, whichever it sees best."""
        found = [each for copy in self.copies.get(file, (file,)) for each in self.sight.by_file.get(copy, {}).items()]
        best = dict(sorted(found, key=lambda each: (each[1].is_seen, not each[1].folder, each[1].state != "plugin")))
        return {harness: best[harness] for harness in self.sight.titles if harness in best}

    def seen_by(self, file: str) -> list[str]:
        """The titles of the harnesses in use that see it."""
        seen = self.sightings(file)
        return [self.sight.titles[name] for name in self.sight.used if name in seen and seen[name].is_seen]

    @cached_property
    def shadows(self) -> list[Shadow]:
        found: dict[tuple[str, str], dict[str, None]] = {}
        for winner, loser, harness in self._shadowing():
            if (winner := self.first(winner)) != (loser := self.first(loser)):
                found.setdefault((winner, loser), {})[harness] = None
        return [Shadow(winner, loser, tuple(harnesses)) for (winner, loser), harnesses in found.items()]

    def _shadowing(self) -> Iterator[tuple[str, str, str]]:
        skills = self._wiki.conventions.claim(Skills)
        if skills and "agentfs" in self._wiki.conventions.claims:
            yield from ((winner.file, file, "AgentFS") for file, winner in skills.inventory.shadowed.items())
        for file in self.sight.by_file:
            for harness, sighting in self.sightings(file).items():
                if sighting.winner:
                    yield sighting.winner, file, self.sight.titles[harness]

    @cached_property
    def pairs(self) -> list[Pair]:
        """Each version with the first that it is akin to or competes with, so that the work stays linear."""
        found = []
        rivals = {frozenset((shadow.winner, shadow.loser)) for shadow in self.shadows}
        documents = self._wiki.workspace.documents
        for group in namesakes(self._wiki):
            originals: list[Parts] = []
            for parts in (parts for parts in group if self.first(parts[""]) == parts[""]):
                for original in islice(originals, _MAX_ORIGINALS):
                    is_akin = _are_akin(documents[original[""]], documents[parts[""]])
                    if is_akin or {original[""], parts[""]} in rivals or self._meet(original[""], parts[""]):
                        found.append(Pair(original, parts, is_akin and self._differ(original, parts)))
                        break
                else:
                    originals.append(parts)
        return found

    def _meet(self, *files: str) -> bool:
        """Whether both are skills that are found without a plugin, which would give each a name of its own."""
        return all(
            self._wiki.kind(file) == Kind.SKILL
            and any(each.state != "plugin" for each in self.sightings(file).values())
            for file in files
        )

    def _differ(self, one: Parts, other: Parts) -> bool:
        workspace = self._wiki.workspace
        if self._wiki.kind(one[""]) == Kind.SKILL:
            return contents(workspace, one) != contents(workspace, other)
        return _body(workspace.documents[one[""]]) != _body(workspace.documents[other[""]])

    @cached_property
    def badges(self) -> dict[str, list[Badge]]:
        """By the copy that stands for the others. Shadowing counts only in a harness that the project uses."""
        found: dict[str, dict[str, Badge]] = {}
        used = {"AgentFS", *(self.sight.titles[name] for name in self.sight.used)}
        rivals = set()
        for winner, loser, harnesses in self.shadows:
            if where := ", ".join(title for title in harnesses if title in used):
                rivals.add(frozenset((winner, loser)))
                found.setdefault(loser, {})["lost"] = Badge("shadowed", "warn", f"In {where}, {winner} loads instead")
                found.setdefault(winner, {})["won"] = Badge("shadows", "neutral", f"In {where}, it hides {loser}")
        for first, other, has_drifted in self.pairs:
            for file in (first[""], other[""]) if has_drifted and {first[""], other[""]} not in rivals else ():
                found.setdefault(file, {})["drifted"] = Badge("drifted", "warn", "A copy of it has another text")
        for file in filter(lambda file: self.first(file) == file, self.sight.by_file):
            for harness, sighting in self.sightings(file).items():
                if sighting.state == "skipped" and harness in self.sight.used:
                    why = f"{self.sight.titles[harness]} skips it. {sighting.reason}".replace("`", "")
                    found.setdefault(file, {})["skipped"] = Badge("skipped", "warn", why)
        return {file: list(badges.values()) for file, badges in found.items()}


def _body(document: Document) -> list[str]:
    return [line.rstrip() for line in document.lines()[document.body_line - 1 :] if line.strip()]


def _are_akin(one: Document, other: Document) -> bool:
    lines, others = set(_body(one)), set(_body(other))
    return len(lines & others) >= _SHARED_LINES * max(len(lines), len(others))
