"""Files in a harness's own folders that it skips without a word. Only the project's files count."""

import re
from collections.abc import Iterator
from functools import cached_property

from agentfs_wiki.catalog import is_template, owner_named
from agentfs_wiki.catalog.lookup import matches
from agentfs_wiki.catalog.samples import is_working_folder
from agentfs_wiki.harnesses.activation import Activation, activations
from agentfs_wiki.harnesses.coverage import Coverage
from agentfs_wiki.harnesses.files import Files
from agentfs_wiki.harnesses.offers import Offers
from agentfs_wiki.harnesses.searches import SEARCHES
from agentfs_wiki.links.imports import follow_imports
from agentfs_wiki.model import Diagnostic, Document, Kind, Rule, Severity, Wiki, names
from agentfs_wiki.parse.summary import shorten

SKIPPED_FILE = Rule(
    "skipped-file",
    "warning",
    "A file lies in a harness's own folder, but that harness skips it.",
    "The harness says nothing, so nobody notices that a subagent, rule, command or skill is missing. The causes are a "
    "required key that is absent, a wrong suffix, and a skill at the wrong depth. It is info where another page names "
    "the file, so that the agent can fetch it.",
    bad="-- .cursor/rules/style.md --\n---\nalwaysApply: true\n---\nKeep lines short.",
    good="-- .cursor/rules/style.mdc --\n---\nalwaysApply: true\n---\nKeep lines short.",
)
INACTIVE_RULE = Rule(
    "inactive-rule",
    "warning",
    "Nothing triggers a rule.",
    "Its frontmatter does not make it apply always, to some files, or on the agent's request. A Cursor rule with "
    "`alwaysApply: false` is taken to be manual on purpose. It is info where another page names the rule.",
    bad="-- .cursor/rules/style.mdc --\nKeep lines short.",
    good="-- .cursor/rules/style.mdc --\n---\ndescription: How to format code\n---\nKeep lines short.",
)
UNMATCHED_GLOB = Rule(
    "unmatched-glob",
    "warning",
    "A rule's globs match no file, so it never loads.",
    "The files were moved, or the pattern has a slip. Each glob is tried from the rule's own folder and at any depth, "
    "and one for files that git ignores is left alone. It is info if another glob of the same rule does match, or if "
    "the rule only waits for a kind of file, as `**/*.rs` does in a project without Rust.",
    bad="-- .cursor/rules/api.mdc --\n---\nglobs: server/**/*.py\n---\nName each route.\n-- api/app.py --\n",
    good="-- .cursor/rules/api.mdc --\n---\nglobs: api/**/*.py\n---\nName each route.\n-- api/app.py --\n",
)
RULES = (SKIPPED_FILE, INACTIVE_RULE, UNMATCHED_GLOB)

_FOR_READERS = re.compile(r"(?i)(?:readme\b.*|index|agents|claude|gemini|changelog|license|contributing|_.*)\.md")
_OFF_LEVEL = r"/skills/(?:[^/]+\.md|[^/]+/.+/SKILL\.md)"
_ONE_LEVEL = (
    "It finds only skills/NAME/SKILL.md.",
    "Give the skill a folder directly in skills/, and name it SKILL.md.",
)
# The harness, the path, the keys that show that the file is meant for it, the cause and the remedy.
_MISPLACED = (
    (
        "copilot",
        r"\.github/prompts/.+(?<!\.prompt)\.md",
        ("agent", "mode"),
        "A prompt must end in `.prompt.md`.",
        "Rename it.",
    ),
    (
        "gemini",
        r"\.gemini/commands/.+\.md",
        ("description",),
        "A command must be TOML.",
        "Move the text to `prompt` in a .toml file.",
    ),
    ("codex", r"\.codex/agents/.+\.md", ("name",), "A subagent must be TOML.", "Write it as a .toml file."),
    ("claude", r"\.claude" + _OFF_LEVEL, ("description",), *_ONE_LEVEL),
    ("gemini", r"\.gemini" + _OFF_LEVEL, ("description",), *_ONE_LEVEL),
)
_MAX_GLOBS = 5


def check(wiki: Wiki) -> Iterator[Diagnostic]:
    return _Checker(wiki).findings()


class _Checker:
    def __init__(self, wiki: Wiki) -> None:
        self._wiki, self._documents = wiki, wiki.workspace.documents
        self._files = Files(wiki, with_home=False)
        self._coverage = Coverage(self._files)

    def findings(self) -> Iterator[Diagnostic]:
        set_ups: set[tuple[str, str]] = set()
        for file, document in self._documents.items():
            places = [(owner.name, folder) for owner, _, folder in matches(file)] if _may_count(file) else []
            if places and all(is_working_folder(folder) for _, folder in places):
                set_ups.update(places)
                yield from self._rule(document)
                yield from self._misplaced(document)
        yield from self._subagents(sorted(set_ups))

    def _rule(self, document: Document) -> Iterator[Diagnostic]:
        """Only the harness whose folder it is counts, so that one cause gives one finding."""
        for rule in activations(document)[:1]:
            title, line = owner_named(rule.harness).title, document.frontmatter.line(rule.key)
            if rule.mode == "glob":
                yield from self._unmatched(document.file, line, rule)
            elif rule.mode == "never" and not rule.key:
                yield from self._skipped(document.file, rule.harness, rule.reason, rule.remedy)
            elif rule.remedy and not document.problems and document.source.strip():
                message = f"{title} never loads this rule by itself. {rule.reason}"
                yield INACTIVE_RULE.at(
                    document.file, line, message, rule.remedy, severity=self._severity(document.file)
                )

    def _unmatched(self, file: str, line: int, rule: Activation) -> Iterator[Diagnostic]:
        wanted = [glob for glob in rule.globs if not glob.startswith("!")]
        if not (dead := [glob for glob in wanted if not self._coverage.may_match(glob, rule.folder)]):
            return
        listed = ", ".join(f"`{shorten(glob, 80)}`" for glob in dead[:_MAX_GLOBS])
        listed += f" and {len(dead) - _MAX_GLOBS:,} more" if len(dead) > _MAX_GLOBS else ""
        if dead == wanted:
            message = f"No file matches {listed}, so {owner_named(rule.harness).title} never loads this rule by itself."
            advice = f"Correct `{rule.key}`, or remove the rule."
            is_slip = any(map(self._coverage.names_a_place, dead))
            yield UNMATCHED_GLOB.at(file, line, message, advice, subject=rule.key, severity=None if is_slip else "info")
        # A list of file types, such as `*.ts, *.tsx`, is meant to cover files to come.
        elif any("/" in glob.removeprefix("**/") for glob in dead):
            message, advice = f"No file matches {listed}.", f"Correct `{rule.key}`. Its other globs do match."
            yield UNMATCHED_GLOB.at(file, line, message, advice, subject=",".join(dead), severity="info")

    def _misplaced(self, document: Document) -> Iterator[Diagnostic]:
        file = document.file
        for harness, pattern, keys, cause, remedy in _MISPLACED:
            is_meant = any(map(document.frontmatter.text, keys))
            if is_meant and re.search(f"(?:^|/){pattern}$", file) and not self._is_part(file):
                yield from self._skipped(file, harness, cause, remedy)

    def _is_part(self, file: str) -> bool:
        """Whether it lies within a skill or a plugin, whose own rules decide."""
        signs = ("SKILL.md", ".claude-plugin/plugin.json")
        folders = filter(None, names.ancestors(names.parent(file)))
        return any(self._files.has(names.child(folder, sign)) for folder in folders for sign in signs)

    def _subagents(self, set_ups: list[tuple[str, str]]) -> Iterator[Diagnostic]:
        offers, seen = Offers(self._files), set()
        for harness, folder in set_ups:
            for offer in offers.of(harness, folder, Kind.SUBAGENT) if harness in SEARCHES else ():
                document = self._documents.get(offer.page)
                if not offer.fault or not document or offer.page in seen or not _may_count(offer.file):
                    continue
                seen.add(offer.page)
                # Below the top, a file without frontmatter is material for the subagents.
                is_material = names.basename(names.parent(offer.file)) != "agents" and document.frontmatter.raw is None
                if document.frontmatter.valid and not is_material:
                    message = f"{owner_named(harness).title} skips this subagent. {offer.fault}"
                    yield SKIPPED_FILE.at(offer.page, 1, message, offer.remedy, subject=harness)

    def _skipped(self, file: str, harness: str, cause: str, remedy: str) -> Iterator[Diagnostic]:
        readers = self._wiki.conventions.readers.get(file, ())
        is_read = any(reader.harness == harness or reader.path != file for reader in readers)
        if not is_read and file not in self._imported:
            message = f"{owner_named(harness).title} skips this file. {cause}"
            yield SKIPPED_FILE.at(file, 1, message, remedy, subject=harness, severity=self._severity(file))

    def _severity(self, file: str) -> Severity:
        return "info" if file in self._named else "warning"

    @cached_property
    def _imported(self) -> set[str | None]:
        followed = follow_imports(self._wiki.workspace, self._documents, self._documents.get)
        return {each.target for each in followed if each.loads}

    @cached_property
    def _named(self) -> set[str]:
        """The files that something which a harness loads links to or names."""
        links = self._wiki.links
        sources = [file for file in self._documents if names.scope_of(file) == "project" and self._wiki.harnesses(file)]
        named = ((file, found.target) for file in sources for _, found in (*links.links(file), *links.mentions(file)))
        return {target for file, target in named if target != file}


def _may_count(file: str) -> bool:
    is_for_readers = _FOR_READERS.fullmatch(names.basename(file))
    return names.scope_of(file) == "project" and not is_for_readers and not is_template(file)
