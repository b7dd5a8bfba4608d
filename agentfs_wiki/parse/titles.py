"""A title for every document, such that no two are alike."""

from collections import Counter

from agentfs_wiki.model import Document, Wiki, grouped, names, per_document, per_wiki
from agentfs_wiki.parse.summary import shorten

_NAMED_BY_FOLDER = ("index", "readme", "skill")


@per_document
def own_title(document: Document) -> str:
    """The title from frontmatter, the first heading or the file's name."""
    frontmatter, stem = document.frontmatter, names.stem(document.file)
    first = document.headings[0] if document.headings else None
    heading = first.text if first and first.level == 1 else ""
    name = frontmatter.text("name")
    if stem.lower() == "skill":
        heading = name or heading
    by_path = names.basename(names.parent(document.file)) if stem.lower() in _NAMED_BY_FOLDER else ""
    return shorten(frontmatter.text("title") or heading or name or by_path or names.basename(document.file), 120)


@per_wiki
def titles(wiki: Wiki) -> dict[str, str]:
    """Each file's title. If several files share one, enough of the path is added to tell them apart."""
    own = {file: own_title(document) for file, document in wiki.workspace.documents.items()}
    for title, files in grouped((title, file) for file, title in own.items()).items():
        if len(files) > 1:
            own.update({file: f"{title} · {place}" for file, place in _places(files).items()})
    return own


def _places(files: list[str]) -> dict[str, str]:
    if len(files) == len({names.scope_of(file) for file in files}):
        return {file: names.scope_of(file) for file in files}
    same_name = len({names.basename(file) for file in files}) == 1
    parts = {file: (names.parent(file) or "repository root" if same_name else file).split("/") for file in files}
    places: dict[str, str] = {}
    length = 1
    while len(places) < len(files):
        endings = {file: "/".join(path[-length:]) for file, path in parts.items()}
        counts = Counter(endings.values())
        for file, ending in endings.items():
            if counts[ending] == 1 or length >= len(parts[file]):
                places.setdefault(file, ending)
        length += 1
    return places
