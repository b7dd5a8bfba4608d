"""The files that every tool is given: a workspace's Markdown and what it links to."""

import os
import posixpath
import re
from collections.abc import Callable, Container, Iterator
from pathlib import Path
from urllib.parse import unquote

# Contents by path from `.agents/`, with forward slashes.
Corpus = dict[str, bytes]

NEVER_ENTERED = {".git", ".venv", "node_modules"}
FRONTMATTER = re.compile(r"\A(\ufeff?---\r?\n.*?\n)(---\r?\n)", re.DOTALL)
# Inline links, reference definitions and HTML attributes. The path stops before any fragment.
LINK = re.compile(
    r"""(?P<lead>\]\((?P<angle><)?|^\ {0,3}\[[^\[\]\n]+\]:[ \t]*|\b(?:href|src)=["'])
        (?P<path>(?(angle)[^<>\n#?]+|[^\s()<>"'#?]+))""",
    re.MULTILINE | re.VERBOSE,
)


def is_page(path: str) -> bool:
    return path.endswith(".md")


def pages(corpus: Corpus) -> list[str]:
    return sorted(filter(is_page, corpus))


def edit_text(content: bytes, edit: Callable[[str], str]) -> bytes:
    """Apply `edit`, keeping bytes that are not UTF-8 as they are."""
    return edit(content.decode(errors="surrogateescape")).encode(errors="surrogateescape")


def resolve(page: str, link: str, existing: Container[str]) -> str | None:
    """The path that a link names. `/x` is tried from each folder above the page, as any may be a bundle's root."""
    link = unquote(link)
    folder = posixpath.dirname(page)
    while True:
        target = posixpath.normpath(posixpath.join(folder, link.lstrip("/")))
        if target in existing:
            return target
        if not (folder and link.startswith("/")):
            return None
        folder = posixpath.dirname(folder)


def link_targets(page: str, content: bytes, existing: Container[str]) -> Iterator[str]:
    for link in LINK.finditer(content.decode(errors="replace")):
        if target := resolve(page, link["path"], existing):
            yield target


def read_workspace(root: Path) -> Corpus:
    """Read `root/.agents`, or `root` itself when it has none, as with a USER scope."""
    scope = root / ".agents" if (root / ".agents").is_dir() else root
    files = {file.relative_to(scope).as_posix(): file for file in _walk(scope)}
    corpus = {path: file.read_bytes() for path, file in files.items() if is_page(path)}
    linked = {target for page, content in corpus.items() for target in link_targets(page, content, files)}
    return corpus | {path: files[path].read_bytes() for path in sorted(linked - corpus.keys())}


def write(corpus: Corpus, folder: Path) -> None:
    for path, content in corpus.items():
        file = folder / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content)


def _walk(scope: Path) -> Iterator[Path]:
    for folder, subfolders, names in os.walk(scope):
        subfolders[:] = sorted(set(subfolders) - NEVER_ENTERED)
        yield from filter(Path.is_file, (Path(folder, name) for name in sorted(names)))
