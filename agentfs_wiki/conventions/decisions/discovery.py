"""Which documents are registers, which are single decisions, and which only look like them."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from agentfs_wiki.catalog import decisions as decision_places
from agentfs_wiki.catalog import is_instructions, is_template
from agentfs_wiki.conventions.decisions import vocabulary as words
from agentfs_wiki.conventions.decisions.entries import DecisionEntry, is_choice_of_statuses
from agentfs_wiki.conventions.decisions.labels import WORD, label_in_name
from agentfs_wiki.conventions.decisions.lookalikes import is_named_as_review, is_tutorial, may_be_review
from agentfs_wiki.conventions.decisions.patterns import either, exact, pattern, word
from agentfs_wiki.conventions.decisions.record_file import read_record, record_name
from agentfs_wiki.conventions.decisions.register_file import PLACEHOLDER, RegisterFile, read_register, read_sections
from agentfs_wiki.model import Document, Workspace, names, per_document
from agentfs_wiki.source.globs import matcher

_Form = Literal["", "record", "register", "sections"]

_FRONT_PAGES = ("readme", "index", "_index", "toc", "summary")
_NEVER = ("skill", "log", "changelog", "backlog", "contributing", "memory")
_TYPES = ("decision", "adr", "decision record", "decision-record", "architecture decision", "architecture-decision")
_BLANK = exact(r"(?i)(?:(?:m?adr|decision|record|x+|n+|\d+)[-_. ]*+)*+(?:template|tmpl|example)(?:[-_.](?:adr|\d+))?")
_SAMPLES = exact(r"(?i)(?:^|/)(?:[._]?templates?/|skills/.+/(?:examples?|assets|samples?)/)")
_MAY_BE_LABELLED = pattern(rf"\W{{0,4}}{either(words.DECISION, 'ADR', 'DEC')}[\s#-]{{0,2}}\d")
_MAY_BE_NUMBERED = pattern(rf"\W{{0,4}}{either(words.DECISION, 'ADR, DEC, D')}(?:[\s#-]{{0,2}}\d|\s[a-z]\b)")
_SAYS_DECISION = pattern(word(words.DECISION, "ADR, DEC"))
_OTHER_SERIES = exact(r"(?!(?:ADR|DEC\w*|D)-)[A-Z]{1,4}-\d")
_LANGUAGE = exact(r"[._-][a-z]{2}(?:[-_][A-Za-z]{2,4})?$")
_REGISTER_TITLE = pattern(r"(?:[\w -]{0,30} )?decisions? (?:log|register)")


class Register(NamedTuple):
    name: str
    """A file, or a folder of records."""
    entries: tuple[tuple[str, DecisionEntry], ...]
    """Each with its file."""
    is_folder: bool
    is_incidental: bool = False
    """The page is mainly about something else, so other pages rarely cite its decisions by number."""


def find_registers(workspace: Workspace) -> list[Register]:
    documents = workspace.documents
    is_named = matcher(workspace.settings.decisions)
    is_decision_folder = _DecisionFolders(workspace)
    folders: dict[str, list[Document]] = {}
    files: list[tuple[str, RegisterFile, bool]] = []
    own_folders = _folders_of_one_record(workspace, is_decision_folder)
    for file, document in documents.items():
        folder = names.parent(file)
        if folder in own_folders:
            if own_folders[folder] == file:
                folders.setdefault(names.parent(folder), []).append(document)
            continue
        in_folder, named = is_decision_folder(folder), is_named(file)
        if not (in_folder or named) and _only_reviews_a_record(document):
            continue
        form = _form_of(document)
        if not (form or in_folder or named) or _is_never_a_decision(file):
            continue
        is_front = names.stem(file).lower() in _FRONT_PAGES
        if not is_front and (form == "record" or (in_folder and _has_own_id(document))):
            folders.setdefault(folder, []).append(document)
        elif form == "register" or (named and not in_folder):
            is_meant = named or in_folder or names.stem(file).isupper() or "/.agents/" in f"/{file}"
            if is_meant or not is_tutorial(document, read_register(document).entries):
                files.append((file, read_register(document), False))
        elif len(read_sections(document).entries) > 1 and not (in_folder and _is_one_decision(document)):
            files.append((file, read_sections(document), not in_folder and not named))
        elif in_folder and not is_front:
            folders.setdefault(folder, []).append(document)
    reviews = _reviews([document for each in folders.values() for document in each])
    found = [
        Register(folder, tuple(_records([document for document in each if document not in reviews])), True)
        for folder, each in folders.items()
    ]
    records = {record_name(file): entry for register in found for file, entry in register.entries}
    labels = {(entry.label.prefix or "adr", entry.label.key) for entry in records.values() if entry.label}
    titles = {(entry.label.key, entry.title.lower()) for entry in records.values() if entry.label}
    for file, content, is_incidental in files:
        if is_incidental and _discusses_records(file, content, labels, titles):
            continue
        entries = tuple((file, entry) for entry in _own_entries(file, content, records, labels))
        found.append(Register(file, entries, False, is_incidental))
    return sorted((register for register in found if register.entries), key=lambda register: register.name)


class _DecisionFolders:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._is_named = matcher(workspace.settings.decisions)
        self._known = {"": False, "~": False, names.USER_ROOT: False}
        self._declared: dict[str, set[str]] = {}

    def __call__(self, folder: str) -> bool:
        if folder not in self._known:
            for each in reversed([folder, *names.ancestors(folder)]):
                if each not in self._known:
                    # A skill may be called `adr`.
                    is_skill = f"{each}/SKILL.md" in self._workspace.documents
                    self._known[each] = not is_skill and (self._known[names.parent(each)] or self._is_one(each))
        return self._known[folder]

    def _is_one(self, folder: str) -> bool:
        if decision_places.is_decision_folder(names.basename(folder)) or self._is_named(folder + "/"):
            return True
        if names.scope_of(folder) == "user" or "/skills/" in folder:
            return False
        return any(folder in self._declared_in(above) for above in names.ancestors(folder))

    def _declared_in(self, folder: str) -> set[str]:
        if folder not in self._declared:
            tree = self._workspace.tree
            settings = [names.child(folder, each) for each in decision_places.TOOL_SETTINGS]
            self._declared[folder] = set(decision_places.declared_folders(filter(tree.kind, settings), tree))
        return self._declared[folder]


def _folders_of_one_record(workspace: Workspace, is_decision_folder: _DecisionFolders) -> dict[str, str]:
    """The folders that are one record, each with its main page. A folder that holds other records is none."""
    found: dict[str, str] = {}
    categories = set()
    for file, document in workspace.documents.items():
        folder = names.parent(file)
        if not is_decision_folder(folder) or not label_in_name(record_name(file)):
            continue
        if read_record(document).written_status or _has_decision_section(document):
            is_main = record_name(file) != names.stem(file)
            categories.add(names.parent(folder) if is_main else folder)
            if is_main:
                found.setdefault(folder, file)
    return {folder: file for folder, file in found.items() if folder not in categories}


def _only_reviews_a_record(document: Document) -> bool:
    """Whether it is named like `ADR-007-review.md`, and decides nothing. This saves reading it."""
    stem = names.stem(document.file)
    is_review = stem[:3].lower() == "adr" and label_in_name(stem) and is_named_as_review(document.file)
    return bool(is_review) and not _has_decision_section(document)


@per_document
def _form_of(document: Document) -> _Form:
    """What a file's name, title and frontmatter say that it is, whatever its folder."""
    frontmatter, name = document.frontmatter, names.basename(document.file)
    title = document.headings[0].text if document.headings and document.headings[0].level == 1 else ""
    in_name = label_in_name(names.stem(name)) if name[:3].lower() == "adr" else None
    if in_name and (frontmatter.text("status") or read_record(document).written_status):
        return "record"
    is_titled_as_one = _MAY_BE_LABELLED.match(title) and sum(each.level == 1 for each in document.headings) == 1
    if not is_titled_as_one and (decision_places.is_register_name(name) or _REGISTER_TITLE.fullmatch(title)):
        return "register"
    if frontmatter.text("type").lower() in _TYPES or frontmatter.text("id").upper().startswith("ADR-"):
        return "record"
    if frontmatter.text("kind") == "decision":
        return "register" if any(each.label for each in read_register(document).entries) else "record"
    if is_titled_as_one:
        return "record" if read_record(document).written_status else ""
    numbered = [each.text for each in document.headings if _MAY_BE_NUMBERED.match(each.text)]
    if len(numbered) < 2:
        return ""
    # `D1` alone may number anything.
    titles = (each.text for each in document.headings if not _OTHER_SERIES.match(each.text))
    return "sections" if any(map(_SAYS_DECISION.search, titles)) else ""


def _is_never_a_decision(file: str) -> bool:
    stem = names.stem(file)
    if stem.lower() in _NEVER or is_instructions(file) or _SAMPLES.search(file) or _BLANK.fullmatch(stem):
        return True
    # `0007-template-engine.md` is a decision about templates.
    label = label_in_name(stem)
    return is_template(file) and (not label or label.key == "0")


def _has_own_id(document: Document) -> bool:
    label = label_in_name(names.stem(document.file))
    if label and label.is_dated:
        # A day's file may hold several decisions, each with an id of the project's one series.
        inner = read_sections(document).entries
        return len(inner) < 2 or all(each.label and each.label.prefix == WORD for each in inner)
    return label is not None


def _is_one_decision(document: Document) -> bool:
    """Whether a file's `Decision 1` or `Decision A` headings are only the points of one record."""
    first, record = read_sections(document).entries[0], read_record(document)
    return bool(record.label or (first.label and first.label.key.isalpha())) or 0 < record.status_line < first.line


def _reviews(records: list[Document]) -> set[Document]:
    """Those that are only about a decision. One that decides something, under an id of its own, is none."""
    named = {document for document in records if is_named_as_review(document.file)}
    keys = {document: label.key for document in records if (label := read_record(document).label)}
    taken = {key for document, key in keys.items() if document not in named}
    return {document for document in named if keys.get(document) in taken or not _has_decision_section(document)}


def _discusses_records(
    file: str, content: RegisterFile, labels: set[tuple[str, str]], titles: set[tuple[str, str]]
) -> bool:
    """Whether most headings such as `ADR-007: Use queues` only name a record that is kept elsewhere."""
    known = [
        (each.label.key, each.title.lower()) for each in content.entries if each.label and each.label[:2] in labels
    ]
    return 2 * sum(may_be_review(file) or each in titles for each in known) > len(content.entries)


def _records(documents: list[Document]) -> Iterator[tuple[str, DecisionEntry]]:
    entries = {document.file: read_record(document) for document in documents}
    stems = {record_name(file) for file in entries}
    mostly_labelled = 2 * sum(bool(entry.label) for entry in entries.values()) > len(entries)
    for document in documents:
        entry, stem = entries[document.file], record_name(document.file)
        original = _LANGUAGE.sub("", stem)
        is_translation = original != stem and original in stems
        if is_translation or PLACEHOLDER.fullmatch(entry.title) or (is_choice_of_statuses(entry) and not entry.date):
            continue
        is_below = not decision_places.is_decision_folder(names.basename(names.parent(document.file)))
        is_doubtful = not entry.label and (mostly_labelled or is_below) and _form_of(document) != "record"
        if not is_doubtful or entry.status or _has_decision_section(document):
            yield document.file, entry


def _has_decision_section(document: Document) -> bool:
    return any(each.text.lower() in ("decision", "decision outcome") for each in document.headings)


def _own_entries(
    file: str, content: RegisterFile, records: dict[str, DecisionEntry], labels: set[tuple[str, str]]
) -> list[DecisionEntry]:
    """A register's entries, without those that only point to a record."""
    held = []
    for entry, targets in zip(content.entries, content.targets, strict=True):
        points = any(record_name(target.partition("#")[0].rstrip("/")) in records for target in targets)
        is_summary = (
            not content.has_headings or names.stem(file).lower() in _FRONT_PAGES or entry.end_line < entry.line + 6
        )
        if not points and not (is_summary and entry.label and entry.label[:2] in labels):
            held.append(entry)
    # What an index lists besides its records is missing or planned, not decided here.
    return held if 2 * len(held) > len(content.entries) else []
