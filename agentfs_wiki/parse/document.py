"""Parses one file into a Document."""

import re
from collections.abc import Iterator

from agentfs_wiki.model import Diagnostic, Document, Frontmatter, limits
from agentfs_wiki.parse.anchors import with_heading_ids
from agentfs_wiki.parse.blocks import code_lines
from agentfs_wiki.parse.complexity import excess_in_html, excess_in_markdown
from agentfs_wiki.parse.definitions import as_code, code_language, is_toml_definition, read_definition
from agentfs_wiki.parse.encoding import decode, tidy
from agentfs_wiki.parse.frontmatter import read_frontmatter
from agentfs_wiki.parse.links import explicit_anchors, find_links, located
from agentfs_wiki.parse.markdown import to_html
from agentfs_wiki.parse.positions import SourceText
from agentfs_wiki.parse.private_keys import claims_privacy, data_claims_privacy
from agentfs_wiki.parse.raw_html import foreign_tags_as_text, may_hold_raw_html, without_comments
from agentfs_wiki.parse.rules import MALFORMED_HEADING, MERGE_CONFLICT, OVER_LIMIT, WRONG_ENCODING
from agentfs_wiki.parse.split import split
from agentfs_wiki.source.rules import UNREADABLE_FILE

_ALMOST_A_HEADING = re.compile(r"^#{1,6}\xa0", re.MULTILINE)
# Git's markers can be set longer than seven. SEARCH and REPLACE belong to an edit format that prompts describe.
_CONFLICT_MARKER = re.compile(r"([<>])\1{6}(?:\1*+ (?!SEARCH|REPLACE)[^\s<>](?!.*[<>]{3}).*+|\s*+)")


def unreadable(file: str, error: OSError) -> Document | None:
    """An empty page that says why the file cannot be read. None if it was deleted after the scan."""
    message, advice = f"This cannot be read: {error.strerror}.", "Fix its permissions, or `exclude` it."
    return None if isinstance(error, FileNotFoundError) else _refused(UNREADABLE_FILE.at(file, 1, message, advice))


def parse_document(file: str, data: bytes) -> Document:
    if len(data) > limits.PAGE_BYTES:
        return _over_limit(file, f"is larger than {limits.PAGE_BYTES // limits.MB} MB")
    decoded = decode(data)
    if decoded is None:
        advice = "It holds NULs, as UTF-16 without a byte order mark does. Save it as UTF-8, rename it or `exclude` it."
        return _refused(UNREADABLE_FILE.at(file, 1, "This is binary data, not text.", advice))
    problems: list[Diagnostic] = []
    is_private = False
    if is_toml_definition(file):
        if isinstance(definition := read_definition(file, decoded.text), Diagnostic):
            return _refused(definition)
        decoded, frontmatter, parts = decoded._replace(text=definition.text), definition.frontmatter, definition.parts
        is_private = definition.claims_privacy
    elif language := code_language(file):
        frontmatter, parts = Frontmatter(), as_code(decoded.text, language)
        is_private = data_claims_privacy(decoded.text, language)
    else:
        parts = split(decoded.text)
        frontmatter, problems = read_frontmatter(file, parts)
    if decoded.encoding != "UTF-8":
        as_agents_read = data.decode(errors="replace")
        problems.append(_wrong_encoding(file, decoded.encoding, as_agents_read))
        # One stray byte garbles a UTF-8 file, and must not hide its `private: true`.
        is_private |= claims_privacy(Frontmatter(), tidy(as_agents_read.lstrip("\ufffd")), has_conflict=False)
    if excess := excess_in_markdown(parts.body):
        return _over_limit(file, excess)
    source = SourceText(decoded.text)
    html = to_html(parts.body)
    has_raw = may_hold_raw_html(parts.body, html)
    html, headings = with_heading_ids(without_comments(html) if has_raw else html, source)
    if len(headings) > limits.PAGE_HEADINGS:
        return _over_limit(file, f"has more than {limits.PAGE_HEADINGS:,} headings")
    if has_raw:
        html = foreign_tags_as_text(html)
        has_raw = may_hold_raw_html(parts.body, html)
    if excess := excess_in_html(html, parts.body, has_raw=has_raw):
        return _over_limit(file, excess, "Close its HTML tags, nest less or split it, or `exclude` it.")
    links = find_links(html, source, has_raw=has_raw)
    if len(links) > limits.PAGE_LINKS:
        return _over_limit(file, f"has more than {limits.PAGE_LINKS:,} links")
    written_ids = explicit_anchors(html, source) if has_raw or "[^" in parts.body else ()
    conflicts = tuple(_merge_conflicts(file, decoded.text, html))
    return Document(
        file=file,
        source=decoded.text.encode(),
        body_line=parts.body_line,
        frontmatter=frontmatter,
        markup=html.encode(),
        headings=headings,
        anchors=frozenset((*(heading.anchor for heading in headings), *written_ids)),
        links=links,
        problems=(*problems, *conflicts, *_malformed_headings(file, html, source)),
        claims_privacy=is_private or claims_privacy(frontmatter, decoded.text, has_conflict=bool(conflicts)),
        encoding=decoded.encoding,
    )


def _wrong_encoding(file: str, encoding: str, as_agents_read: str) -> Diagnostic:
    line = as_agents_read.partition("\ufffd")[0].count("\n") + 1
    advice = "Save it as UTF-8."
    if encoding == "Windows-1252":
        advice += " If it mixes encodings, its UTF-8 parts look garbled: type this line's special characters again."
    return WRONG_ENCODING.at(file, line, f"The file is not UTF-8; it was read as {encoding}.", advice)


def _merge_conflicts(file: str, text: str, html: str) -> Iterator[Diagnostic]:
    """One finding for each conflict, or for what is left of one. Markers in a code block are a sample."""
    if "<<<<<<<" not in text and ">>>>>>>" not in text:
        return
    in_code = code_lines(html)
    is_open = False
    for number, line in enumerate(text.split("\n"), 1):
        if number not in in_code and _CONFLICT_MARKER.fullmatch(line):
            if not is_open:
                advice = "Keep the text that is right, and delete the `<<<<<<<`, `=======` and `>>>>>>>` lines."
                message = "A merge conflict is not resolved here."
                yield MERGE_CONFLICT.at(file, number, message, advice, subject=line.strip())
            is_open = line.startswith("<")


def _malformed_headings(file: str, html: str, source: SourceText) -> Iterator[Diagnostic]:
    if "#\xa0" in source.text:
        for _, line, column in located(html, source, _ALMOST_A_HEADING, "#\xa0"):
            if column <= 4 and not source.line(line)[: column - 1].strip():
                message = "This is no heading, because a no-break space follows the `#`."
                advice, subject = "Type a plain space there.", source.line(line).strip()
                yield MALFORMED_HEADING.at(file, line, message, advice, subject=subject, column=column)


def _over_limit(file: str, excess: str, advice: str = "Split it, or `exclude` it.") -> Document:
    return _refused(OVER_LIMIT.at(file, 1, f"The file {excess}, so it is not read.", advice))


def _refused(problem: Diagnostic) -> Document:
    """An empty page in place of a file that was not read. It is private, because the file may say so."""
    return Document(problem.file, b"", 1, Frontmatter(valid=False), b"", (), frozenset(), (), (problem,), True)
