"""Finds the files that agents reach from the scanned ones: what those import or bundle, and one hop further."""

from collections.abc import Iterator, Mapping

from agentfs_wiki.catalog import is_skill_file, kind_by_name
from agentfs_wiki.catalog.samples import is_fixture
from agentfs_wiki.catalog.skills import bundles_everything, linked_inside
from agentfs_wiki.conventions.readers import find_readers
from agentfs_wiki.links.imports import follow_imports
from agentfs_wiki.links.resolver import Resolver
from agentfs_wiki.model import Document, Kind, Resolution, Workspace, names
from agentfs_wiki.parse.mentions import candidate_mentions
from agentfs_wiki.source.scan import Scan

_LOADED_KINDS = (Kind.INSTRUCTIONS, Kind.RULE, Kind.SUBAGENT, Kind.COMMAND)


def follow_references(scan: Scan, workspace: Workspace) -> bool:
    """Adds to the scan what the workspace's pages import, bundle and name. Returns whether there was any."""
    documents = {file: each for file, each in workspace.documents.items() if names.scope_of(file) == "project"}
    for file, document in documents.items():
        if is_skill_file(file) and not bundles_everything(file):
            for target in sorted(linked_inside(document)):
                _add_import(scan, file, target)
    if not scan.reads_harnesses:
        return bool(scan.importers)
    imported = set()
    for importer, target in _imports(scan, workspace, documents):
        _add_import(scan, importer, target)
        imported.add(target)
    readers = find_readers(workspace)
    kinds = {file: workspace.memo(kind_by_name, file) for file in documents}
    loaded = (file for file, kind in kinds.items() if file in readers or is_skill_file(file) or kind in _LOADED_KINDS)
    links = Resolver(workspace, frozenset())
    for document in filter(None, map(workspace.peek, sorted(imported.union(loaded)))):
        for found in _leads(links, document):
            is_new = found.outcome == "file" and names.is_markdown(found.target) and not is_fixture(found.target)
            if is_new and (name := scan.follow(found.target)):
                scan.named.add(name)
    return bool(scan.importers or scan.named)


def _leads(links: Resolver, document: Document) -> list[Resolution]:
    """Where its links lead, and at least those of its paths that may name Markdown."""
    file, paths = document.file, [each for each in candidate_mentions(document) if ".m" in each.target.lower()]
    if any(each.form == "import" for each in paths):
        return [found for _, found in (*links.links(file), *links.mentions(file))]
    return [links.resolve(file, link) for link in (*document.links, *paths)]


def _imports(scan: Scan, workspace: Workspace, documents: Mapping[str, Document]) -> Iterator[tuple[str, str]]:
    """Each importer with the Markdown that it loads. A harness may know the importer only by a symlink's name."""
    canonical = scan.tree.canonical
    starts = (name for file in documents for name in (file, *workspace.aliases.get(file, ())))
    for found in follow_imports(workspace, starts, lambda name: workspace.peek(canonical(name))):
        if (
            found.loads
            and found.target
            and names.is_markdown(found.target)
            and names.scope_of(found.target) == "project"
        ):
            yield canonical(found.importer), found.target


def _add_import(scan: Scan, importer: str, target: str) -> None:
    if name := scan.follow(target):
        scan.importers[name] = set()
    if (name := scan.tree.canonical(target)) in scan.importers:
        scan.importers[name].add(importer)
