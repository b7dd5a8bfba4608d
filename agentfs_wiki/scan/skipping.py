"""Folders that are never entered."""

from collections.abc import Container

SITE_MARKER = ".agentfs-wiki-site"

SKIPPED_FOLDERS = frozenset(
    (
        ".git",
        ".hg",
        ".svn",
        "node_modules",
        "bower_components",
        ".pnpm-store",
        ".venv",
        "site-packages",
        "__pypackages__",
        "__pycache__",
        "__MACOSX",
        ".cache",
        ".gradle",
        ".hypothesis",
        ".ipynb_checkpoints",
        ".mypy_cache",
        ".next",
        ".nox",
        ".pytest_cache",
        ".ruff_cache",
        ".terraform",
        ".tox",
        ".turbo",
    )
)
# A virtual environment, a conda environment, a tool's cache or a site of ours, under any name.
MARKERS = ("pyvenv.cfg", "conda-meta", "CACHEDIR.TAG", SITE_MARKER)


def is_skipped(folder_name: str, entries: Container[str]) -> bool:
    return folder_name in SKIPPED_FOLDERS or any(marker in entries for marker in MARKERS)


def is_litter(file_name: str) -> bool:
    """What file managers and editors leave behind."""
    return (
        file_name in (".DS_Store", "Thumbs.db", ".git", ".gitkeep")
        or file_name.startswith(("._", ".#"))
        or file_name.endswith(("~", ".swp", ".swx", ".pyc"))
    )
