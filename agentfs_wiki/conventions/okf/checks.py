"""Holds bundles to the Open Knowledge Format."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime

from agentfs_wiki.conventions.journal import log_headings, out_of_order
from agentfs_wiki.conventions.okf import rules
from agentfs_wiki.conventions.okf.bundles import Bundle
from agentfs_wiki.conventions.okf.concept import entries, read_concept
from agentfs_wiki.conventions.okf.sources import resolve_source
from agentfs_wiki.model import names
from agentfs_wiki.model.diagnostic import Diagnostic
from agentfs_wiki.model.document import Document, per_document
from agentfs_wiki.model.wiki import Wiki
from agentfs_wiki.parse.summary import shorten

_REPOSITORY_FILE = re.compile(r"(?i)(?:readme|licen[cs]e|contributing|changelog|security|code.of.conduct|notice)\.md")
_UNCHECKABLE = ("external", "no-user")
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d(?!\d)")


def check(bundle: Bundle, wiki: Wiki, now: datetime) -> Iterator[Diagnostic]:
    documents = wiki.workspace.documents
    for file in bundle.concepts:
        document = documents[file]
        concept = read_concept(document)
        # Where the file or its frontmatter could not be read, the parser has said so.
        if not concept.type and document.frontmatter.valid and (document.source or not document.problems):
            yield _missing_type(document)
        for finding in _misshapen_fields(document):
            yield finding if bundle.version.startswith("0.2") else replace(finding, severity="info")
        yield from _staleness(document, now)
        for source in concept.sources:
            # Words with spaces may describe a source that is no file.
            if " " in source.resource or not names.is_markdown(source.resource):
                continue
            if not (found := resolve_source(wiki, file, source)).exists and found.outcome not in _UNCHECKABLE:
                message = f"The source '{shorten(source.resource, 120)}' does not exist."
                yield rules.MISSING_SOURCE.at(file, source.line, message, "Correct the path, or give a URL.")
    for file in bundle.reserved:
        yield from _reserved_frontmatter(bundle, documents[file])
        if names.basename(file) == "log.md" and not bundle.agentfs:
            yield from _log_faults(documents[file])


def _missing_type(document: Document) -> Diagnostic:
    file, frontmatter = document.file, document.frontmatter
    if frontmatter.raw is None:
        message, advice = "The concept has no frontmatter, so no type.", "Start it with `---`, `type: Note` and `---`."
    elif isinstance(frontmatter.get("type"), list | dict):
        message, advice = "The concept's type is not text.", "Give one type, such as `type: Note`."
    else:
        message, advice = "The concept has no type.", "Add a line such as `type: Note`; any text will do."
    severity = "info" if _REPOSITORY_FILE.fullmatch(file) else rules.MISSING_TYPE.severity
    return rules.MISSING_TYPE.at(file, frontmatter.line("type"), message, advice, severity=severity)


def _staleness(document: Document, now: datetime) -> Iterator[Diagnostic]:
    concept, frontmatter = read_concept(document), document.frontmatter
    if "stale_after" not in frontmatter.values:
        return
    line = frontmatter.line("stale_after")
    if concept.stale_after is None:
        if frontmatter.text("stale_after") or not isinstance(frontmatter.get("stale_after"), str):
            message = "The value of 'stale_after' is not a date, or could be either of two."
            yield rules.INVALID_FIELD.at(document.file, line, message, "Write it as `YYYY-MM-DDT00:00:00Z`.")
    elif concept.is_stale(now):
        message = f"The concept has been stale since {concept.stale_after.date()}."
        advice = "Check that it is still true and move `stale_after` on, or set `status: deprecated`."
        yield rules.STALE.at(document.file, line, message, advice)


@per_document
def _misshapen_fields(document: Document) -> tuple[Diagnostic, ...]:
    frontmatter = document.frontmatter
    found = [
        rules.INVALID_FIELD.at(document.file, line, f"An entry of '{key}' has no '{needed}'.", f"Write it as `{form}`.")
        for key, needed, form in (
            ("generated", "by", "{ by: WHO, at: WHEN }"),
            ("verified", "by", "{ by: WHO, at: WHEN }"),
            ("sources", "resource", "{ id: LABEL, resource: URL_OR_PATH }"),
        )
        if key in frontmatter.values
        for line, entry in entries(frontmatter, key, "text")
        if not entry.text(needed)
    ]
    if frontmatter.text("type").casefold() == "attested computation" and not frontmatter.text("runtime"):
        message, advice = "The computation has no 'runtime'.", "Say what runs it, such as `runtime: postgres`."
        found.append(rules.INVALID_FIELD.at(document.file, frontmatter.line("type"), message, advice))
    return tuple(found)


def _reserved_frontmatter(bundle: Bundle, document: Document) -> Iterator[Diagnostic]:
    name, frontmatter = names.basename(document.file), document.frontmatter
    # An index that declares `okf_version` is thereby a bundle's root.
    keys = [key for key in frontmatter.values if (name, key) != ("index.md", "okf_version")]
    if keys and (name == "index.md" or bundle.agentfs):
        message = f"{name} is reserved, and may not have the key '{shorten(keys[0], 60)}'."
        advice = "Move the text to a concept with another file name." if "type" in keys else "Remove the key."
        yield rules.RESERVED_FRONTMATTER.at(document.file, frontmatter.line(keys[0]), message, advice)


@per_document
def _log_faults(document: Document) -> tuple[Diagnostic, ...]:
    file, days = document.file, [heading for heading in log_headings(document) if heading.level == 2]
    dated = {day.line: day.when[:10] for day in days}
    found = []
    for heading in document.headings:
        if heading.level == 2 and not (heading.line in dated and _ISO_DATE.match(heading.text)):
            message = f"The heading '{shorten(heading.text, 60)}' does not start with a date as YYYY-MM-DD."
            advice = f"Write `## {dated.get(heading.line, 'YYYY-MM-DD')}`."
            found.append(rules.MALFORMED_LOG.at(file, heading.line, message, advice))
    found += [rules.MALFORMED_LOG.at(file, each.line, each.message, each.advice) for each in out_of_order(days)]
    return tuple(found)
