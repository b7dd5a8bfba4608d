"""Spec-kit: features under `specs/` and the constitution in `.specify/`. It has no rules beyond those on links."""

import json
import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from agentfs_wiki.model import names
from agentfs_wiki.model.dates import find_date
from agentfs_wiki.model.diagnostic import Rule
from agentfs_wiki.model.document import Document, Heading, per_document
from agentfs_wiki.model.segments import unique_segments
from agentfs_wiki.model.view import Badge, Panel, View
from agentfs_wiki.model.wiki import Claim, Wiki
from agentfs_wiki.model.workspace import Workspace
from agentfs_wiki.parse.blocks import read_blocks
from agentfs_wiki.parse.encoding import decode

NAME = "spec_kit"
RULES: tuple[Rule, ...] = ()

SPECS_URL = "specs/"
CONSTITUTION = ".specify/memory/constitution.md"
_PARTS = {"spec.md": "Spec", "plan.md": "Plan", "tasks.md": "Tasks"}
_TITLE_PREFIX = re.compile(r"(?i)(?:feature specification|implementation plan|tasks) ?: ?")
_CHECKBOX = re.compile(r'data-sourcepos="(\d{1,9}):[^<>]*+><input type="checkbox"([^<>]*+)>')
_FACT = re.compile(r"(?i)(?:^|\|)\s?(status|created|version|ratified|last amended) ?:([^|]*+)")
_LINE_END = re.compile(r"\n|<br[^<>]*+>")
_POINTER = re.compile(r"specs[/\\]([^/\\\n]++)[/\\]plan\.md")


class Task(NamedTuple):
    text: str
    is_done: bool


class Progress(NamedTuple):
    done: int
    total: int


class Phase(NamedTuple):
    title: str
    anchor: str
    tasks: tuple[Task, ...]

    @property
    def progress(self) -> Progress:
        return Progress(sum(task.is_done for task in self.tasks), len(self.tasks))


class Feature(NamedTuple):
    name: str
    url: str
    title: str
    status: str
    """As its spec states it."""
    created: str
    parts: tuple[tuple[str, str], ...]
    """`Spec`, `Plan` and `Tasks`, each with its file, or with nothing if it has none yet."""
    progress: Progress
    is_active: bool

    @property
    def stage(self) -> str:
        done, total = self.progress
        if done:
            return "done" if done == total else "in progress"
        return "planned" if any(file for _, file in self.parts[1:]) else "specified"


def recognise(workspace: Workspace, forced: bool) -> "SpecKit | None":
    return SpecKit(workspace) if forced or workspace.tree.kind(".specify") == "folder" else None


class SpecKit(Claim):
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._files: dict[str, list[str]] = {}
        for file in workspace.documents:
            if file.startswith("specs/") and file.count("/") > 1:
                self._files.setdefault(file.split("/", 2)[1], []).append(file)

    @cached_property
    def features(self) -> list[Feature]:
        """Newest first: both the numbers and the timestamps that start their names only grow."""
        documents = self._workspace.documents
        found = [name for name in self._files if any(f"specs/{name}/{part}" in documents for part in _PARTS)]
        active, segments = _active_feature(self._workspace, found), unique_segments(found)
        found.sort(key=lambda name: (len(name) - len(name.lstrip("0123456789")), name), reverse=True)
        return [self._feature(name, f"{SPECS_URL}{segments[name]}/", name == active) for name in found]

    def _feature(self, name: str, url: str, is_active: bool) -> Feature:
        parts = {label: self._workspace.documents.get(f"specs/{name}/{part}") for part, label in _PARTS.items()}
        titles = (each.text for part in parts.values() if part for each in part.headings[:1] if each.level == 1)
        title = _TITLE_PREFIX.sub("", next(titles, ""), count=1)
        stated = facts(parts["Spec"]) if parts["Spec"] else {}
        counts = [phase.progress for phase in self._phases(name)]
        return Feature(
            name=name,
            url=url,
            title=name if title.upper() in ("", "[FEATURE NAME]", "[FEATURE]") else title,
            status=stated.get("status", ""),
            created=find_date(stated.get("created", "")) or "",
            parts=tuple((label, part.file if part else "") for label, part in parts.items()),
            progress=Progress(sum(each.done for each in counts), sum(each.total for each in counts)),
            is_active=is_active,
        )

    def _phases(self, name: str) -> tuple[Phase, ...]:
        tasks = self._workspace.documents.get(f"specs/{name}/tasks.md")
        return phases(tasks) if tasks else ()

    def kinds(self) -> Iterator[tuple[str, str]]:
        yield from ((file, "spec") for files in self._files.values() for file in files)
        if CONSTITUTION in self._workspace.documents:
            yield CONSTITUTION, "spec"

    def pages(self, wiki: Wiki) -> Iterator[View]:
        constitution = self._workspace.documents.get(CONSTITUTION)
        if not self.features and not constitution:
            return
        data: dict[str, object] = {
            "features": self.features,
            "constitution": CONSTITUTION if constitution else "",
            "principles": _principles(constitution) if constitution else [],
            "facts": facts(constitution) if constitution else {},
        }
        yield View(SPECS_URL, "Specs", "specs.html", data, "work", nav=30, wide=True)
        for feature in self.features:
            data = {"feature": feature, "phases": self._phases(feature.name), "files": self._files[feature.name]}
            yield View(feature.url, feature.title, "spec-feature.html", data, "work", wide=True)

    def panels(self, wiki: Wiki) -> Iterator[tuple[str, Panel]]:
        for feature in self.features:
            for file in self._files[feature.name]:
                yield file, Panel("spec-context.html", {"feature": feature}, "above")

    def badges(self, wiki: Wiki) -> Iterator[tuple[str, Badge]]:
        for feature in self.features:
            if feature.is_active and (plan := dict(feature.parts)["Plan"]):
                yield plan, Badge("active plan", "good", "The plan that spec-kit points agents to.")


@per_document
def phases(document: Document) -> tuple[Phase, ...]:
    """The task items under each H2, or under each H3 where one section holds them all."""
    headings = {heading.line: heading for heading in document.headings}
    ticked = {int(line): " checked" in attributes for line, attributes in _CHECKBOX.findall(document.html)}
    above: dict[int, Heading | None] = {2: None, 3: None}
    groups: dict[int, dict[Heading | None, list[Task]]] = {2: {}, 3: {}}
    for block in read_blocks(document.html):
        if block.kind == "heading" and block.level <= 3:
            above[3] = headings.get(block.line) if block.level > 1 else None
            above[2] = above[3] if block.level < 3 else above[2]
        elif block.kind == "item" and block.line in ticked:
            for level, heading in above.items():
                groups[level].setdefault(heading, []).append(Task(block.text, ticked[block.line]))
    chosen = groups[2] if len(groups[2]) > 1 else groups[3]
    return tuple(
        Phase(heading.text if heading else "Tasks", heading.anchor if heading else "", tuple(tasks))
        for heading, tasks in chosen.items()
    )


@per_document
def facts(document: Document) -> dict[str, str]:
    """Labelled values such as `**Status**: Draft`, one to a line or parted by bars."""
    found: dict[str, str] = {}
    for block in read_blocks(document.html):
        # In a spec they stand before the first section, where a `Status:` is not yet about something else.
        if block.kind == "heading" and block.level > 1 and document.file != CONSTITUTION:
            break
        if block.kind in ("paragraph", "item"):
            text = block._replace(parts=tuple(_LINE_END.split("".join(block.parts)))).text
            for label, value in _FACT.findall(text):
                found.setdefault(label.lower(), value.strip())
    return {"status": document.frontmatter.text("status"), **found}


def _principles(constitution: Document) -> list[Heading]:
    """The H3s of the section on principles, or else every section."""
    principles, inside = [], False
    for heading in constitution.headings:
        if heading.level <= 2:
            inside = "principle" in heading.text.lower()
        elif inside and heading.level == 3:
            principles.append(heading)
    return principles or [heading for heading in constitution.headings if heading.level == 2]


def _active_feature(workspace: Workspace, features: list[str]) -> str:
    """Spec-kit's own note of it; failing that, the plan that its block in an instructions file points to."""
    decoded = decode(workspace.tree.read(".specify/feature.json") or b"")
    try:
        folder = json.loads(decoded.text if decoded else "")["feature_directory"]
        noted = names.basename(folder.replace("\\", "/").rstrip("/"))
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        noted = ""
    pointed = (_pointer(document) for file, document in workspace.documents.items() if names.is_instructions(file))
    return noted if noted in features else next((name for name in pointed if name in features), "")


@per_document
def _pointer(document: Document) -> str:
    pointer = _POINTER.search(document.text.partition("SPECKIT START")[2].partition("SPECKIT END")[0])
    return pointer[1] if pointer else ""
