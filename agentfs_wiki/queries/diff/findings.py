"""The findings that a change causes and mends, each with its cause."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from functools import cache

from agentfs_wiki.checks.decisions import STALE_CITATION, STALE_STATUS
from agentfs_wiki.checks.excerpt import Excerpts
from agentfs_wiki.checks.instructions import TRUNCATED_INSTRUCTIONS
from agentfs_wiki.checks.links import BROKEN_ANCHOR, UNRESOLVED_WIKILINK
from agentfs_wiki.checks.skipped import UNMATCHED_GLOB
from agentfs_wiki.harnesses.activation import activations
from agentfs_wiki.harnesses.globs import matches
from agentfs_wiki.model import SEVERITIES, Diagnostic, names
from agentfs_wiki.queries.diff.pair import Pair
from agentfs_wiki.queries.diff.result import FindingChange
from agentfs_wiki.queries.diff.side import Side


def finding_changes(pair: Pair) -> tuple[list[FindingChange], list[FindingChange]]:
    """The new findings and the mended ones."""
    comparison = _Comparison(pair)
    new, mended = comparison.unmatched()
    # Which of two like findings a baseline accepts is arbitrary, so they are counted.
    room = Counter((each.file, each.rule, each.subject) for each in pair.after.unaccepted)
    new = [each for each in new if _take(room, (each.file, each.rule, each.subject))]
    levels = pair.after.wiki.workspace.settings.rules
    mended = [each for each in mended if levels.get(each.rule) != "off"]
    return _changes(new, pair.after, comparison.cause), _changes(mended, pair.before, comparison.remedy)


def _take(room: Counter[tuple[str, str, str]], key: tuple[str, str, str]) -> bool:
    room[key] -= 1
    return room[key] >= 0


def _changes(findings: list[Diagnostic], side: Side, cause: Callable[[Diagnostic], str]) -> list[FindingChange]:
    excerpts = Excerpts(side.wiki.workspace.documents)
    return [
        FindingChange(each, why and f"This change {why}.", side.paths.get(each.file, each.file), excerpts.of(each))
        for each in findings
        for why in [cause(each)]
    ]


class _Comparison:
    def __init__(self, pair: Pair) -> None:
        self._pair = pair
        self._lines = cache(self._lines_of)
        self._line_set = cache(lambda side, file: frozenset(self._lines(side, file)))
        self._removed_by_stem = {names.stem(name).lower(): name for name in sorted(pair.removed & pair.old_files)}
        self._was: dict[Diagnostic, Diagnostic] = {}
        """For a finding that has become worse, the old one."""

    def unmatched(self) -> tuple[list[Diagnostic], list[Diagnostic]]:
        before, after = self._pair.before, self._pair.after
        old = {index: list(self._keys(before, each)) for index, each in enumerate(before.findings)}
        new = {index: list(self._keys(after, each)) for index, each in enumerate(after.findings)}
        for step in range(max(map(len, new.values()), default=0)):
            waiting: dict[Hashable, list[int]] = {}
            for index, keys in reversed(old.items()):
                waiting.setdefault(keys[step], []).append(index)
            for index, keys in list(new.items()):
                if keys[step] and (same := waiting.get(keys[step])):
                    was, now = before.findings[same[-1]], after.findings[index]
                    del old[same.pop()], new[index]
                    if SEVERITIES.index(now.severity) < SEVERITIES.index(was.severity):
                        self._was[now] = was
        worse = [each for index, each in enumerate(after.findings) if index in new or each in self._was]
        # A fault that another rule now reports is not mended.
        places = {self._place(after, each) for each in worse if each.subject and each.severity != "info"}
        return worse, [each for index in old if self._place(before, each := before.findings[index]) not in places]

    def _place(self, side: Side, finding: Diagnostic) -> tuple[str, str, str]:
        file = self._pair.new_name(finding.file) if side is self._pair.before else finding.file
        return file, self._line(side, finding), finding.subject.removeprefix("@")

    def _keys(self, side: Side, finding: Diagnostic) -> Iterator[Hashable]:
        """What a finding shares with the same one on the other side, from the surest sign to the weakest."""
        pair, rule, subject = self._pair, finding.rule, finding.subject
        file = pair.new_name(finding.file) if side is pair.before else finding.file
        line, target = self._line(side, finding), side.targets.get(finding)
        is_moved = pair.old_names.get(file, file) != file
        yield rule, file, subject, line
        yield rule, file, pair.new_name(subject) if side is pair.before else subject
        # A dead link is written anew when its file moves, and a subject may hold the file's own name.
        yield target and rule != BROKEN_ANCHOR.name and (rule, file, target)
        yield rule == BROKEN_ANCHOR.name and (rule, file, pair.new_name(target or ""), subject.partition("#")[2])
        yield is_moved and not target and (rule, file, line)
        # The line went to another file.
        yield line and (subject or target) and (rule, subject, line, target)

    def _lines_of(self, side: Side, file: str) -> list[str]:
        document = side.wiki.workspace.documents.get(file)
        return [line.strip() for line in document.lines()] if document else []

    def _line(self, side: Side, finding: Diagnostic) -> str:
        return "".join(self._lines(side, finding.file)[finding.line - 1 : finding.line])

    def cause(self, finding: Diagnostic) -> str:
        pair, file = self._pair, finding.file
        old_file, target = pair.old_names.get(file), pair.after.targets.get(finding, "")
        if was := self._was.get(finding):
            is_setting = _level(pair.before, finding) != _level(pair.after, finding)
            return f"{'sets' if is_setting else 'raises'} this from {was.severity} to {finding.severity}"
        if finding.rule == UNRESOLVED_WIKILINK.name:
            target = self._removed_by_stem.get(names.stem(target).lower(), target)
        if finding.rule == UNMATCHED_GLOB.name:
            target = self._once_matched(file)
        if target in pair.removed:
            new = pair.new_name(target)
            return f"deletes {target}" if new == target else f"moves {target} to {new}"
        if not old_file:
            return f"adds {file}" if self._is_changed(pair.after, file) else f"makes {file} part of what is checked"
        if finding.rule == TRUNCATED_INSTRUCTIONS.name and (grown := self._most_grown(file)):
            return f"adds text to {grown}" if grown in pair.old_names else f"adds {grown}"
        if self._line(pair.after, finding) not in self._line_set(pair.before, old_file):
            return "writes this line"
        if old_file != file:
            return f"moves {old_file} to {file}"
        if finding.rule == BROKEN_ANCHOR.name and self._is_changed(pair.after, target):
            return f"removes or renames that heading in {target}"
        if finding.rule in (STALE_CITATION.name, STALE_STATUS.name):
            return f"replaces {finding.subject}"
        return self._other_cause(pair.after, finding)

    def _once_matched(self, file: str) -> str:
        """A file that is gone, and that a rule's globs cover."""
        pair = self._pair
        document = pair.after.wiki.workspace.documents.get(file)
        patterns = [rule.regex for rule in activations(document) if rule.regex] if document else []
        gone = sorted(pair.removed & pair.old_files)
        return next((name for name in gone if any(matches(pattern, name) for pattern in patterns)), "")

    def _most_grown(self, file: str) -> str:
        """Of a file that is cut and those that are loaded before it, the one that gains the most text."""
        pair, growth = self._pair, {}
        old, new = (side.wiki.workspace.documents for side in (pair.before, pair.after))
        for chain in (chain for chains in pair.after.contexts.values() for chain in chains):
            loaded = [each for each in chain.sections if each.state != "ignored" and each.page in new]
            cut = (at for at, each in enumerate(loaded) if each.page == file and each.state != "loaded")
            for page in filter(None, (each.page for each in loaded[: next(cut, -1) + 1])):
                was = old.get(pair.old_names.get(page, ""))
                growth[page] = len(new[page].source) - (len(was.source) if was else 0)
        return max((page for page, gain in growth.items() if gain > 0), key=growth.__getitem__, default="")

    def remedy(self, finding: Diagnostic) -> str:
        pair, file = self._pair, finding.file
        new_file, target = pair.new_names.get(file), pair.before.targets.get(finding, "")
        if not new_file:
            return f"removes {file}" if self._is_changed(pair.before, file) else f"takes {file} out of what is checked"
        if target in pair.added:
            return f"adds {target}"
        if self._line(pair.before, finding) not in self._line_set(pair.after, new_file):
            return "rewrites or removes this line"
        if new_file != file:
            return f"moves {file} to {new_file}"
        return self._other_cause(pair.before, finding)

    def _other_cause(self, side: Side, finding: Diagnostic) -> str:
        if _level(self._pair.before, finding) != _level(self._pair.after, finding):
            return "sets the rule's level"
        edited = (name for name in (side.targets.get(finding, ""), finding.file) if self._is_changed(side, name))
        return next((f"edits {name}" for name in edited), "")

    def _is_changed(self, side: Side, name: str) -> bool:
        return self._pair.name_of_path.get(side.paths.get(name, ""), name) in self._pair.changed


def _level(side: Side, finding: Diagnostic) -> str | None:
    return side.wiki.workspace.settings.rules.get(finding.rule)
