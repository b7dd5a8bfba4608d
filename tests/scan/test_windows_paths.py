"""Names and links, with Windows' path rules in place of this system's."""

import ntpath
import os
from dataclasses import replace
from pathlib import PureWindowsPath
from types import SimpleNamespace

import pytest

from agentfs_wiki.links import paths as link_paths
from agentfs_wiki.links import resolver
from agentfs_wiki.model.document import Link
from agentfs_wiki.source import tree as tree_module
from agentfs_wiki.source import walker

DISK = {
    r"C:\Work\repo": {"app": "folder", "Top.md": "file"},
    r"C:\Work\repo\app": {".agents": "folder"},
    r"C:\Work\repo\app\.agents": {"Notes.md": "file"},
    r"\\server\home\.agents": {"me.md": "file"},
}


@pytest.fixture
def loaded(project):
    """Ask for it before `tree`, which changes the path rules."""
    return project({".agents/a.md": "# A\n"}).load().workspace


@pytest.fixture
def tree(monkeypatch):
    paths = SimpleNamespace(**{**vars(ntpath), "realpath": ntpath.normpath})
    for module in (tree_module, link_paths):
        monkeypatch.setattr(module, "os", SimpleNamespace(**{**vars(os), "path": paths, "sep": "\\"}))
    monkeypatch.setattr(tree_module, "PurePath", PureWindowsPath)
    monkeypatch.setattr(tree_module, "repository_top", lambda root: r"C:\Work\repo")
    monkeypatch.setattr(tree_module, "_list", lambda path: DISK.get(path, {}))
    return tree_module.DiskTree(r"C:\Work\repo\app", {"~/.agents": r"\\server\home\.agents"})


@pytest.mark.parametrize(
    ("name", "path"),
    [
        ("", r"C:\Work\repo\app"),
        (".agents/Notes.md", r"C:\Work\repo\app\.agents\Notes.md"),
        ("../Top.md", r"C:\Work\repo\Top.md"),
        ("~/.agents/me.md", r"\\server\home\.agents\me.md"),
    ],
)
def test_names_have_forward_slashes(tree, name, path):
    assert (tree.path(name), tree.name_of(path), bool(tree.kind(name))) == (path, name, True)


@pytest.mark.parametrize(
    ("written", "outcome", "target"),
    [
        ("Notes.md", "file", ".agents/Notes.md"),
        ("notes.md", "missing", ".agents/notes.md"),
        ("Notes.md.", "missing", ".agents/Notes.md."),
        ("..%5C.agents%5CNotes.md", "missing", ".agents/..\\.agents\\Notes.md"),
        ("../../Top.md", "file", "../Top.md"),
        ("c:/work/repo/app/.agents/Notes.md", "file", ".agents/Notes.md"),
        ("C:%5CWork%5Crepo%5CTop.md", "file", "../Top.md"),
        ("C:/Work/repository/Top.md", "outside", ""),
        ("D:/Work/repo/Top.md", "outside", ""),
        ("~/.agents/me.md", "file", "~/.agents/me.md"),
    ],
)
def test_links_are_judged_as_on_github(loaded, tree, written, outcome, target):
    workspace = replace(loaded, tree=tree, documents={}, files={}, has_user=True, depth_in_repository=tree.depth)
    found = resolver.Resolver(workspace, frozenset()).resolve(".agents/a.md", Link("link", written, 1, 1, 0))
    assert found[:2] == (outcome, target)


@pytest.mark.parametrize(("tag", "is_link"), [(0xA0000003, True), (0x9000001A, False), (0, False)])
def test_a_junction_is_a_symlink_and_a_cloud_folder_is_not(monkeypatch, tag, is_link):
    monkeypatch.setattr(walker, "os", SimpleNamespace(name="nt"))
    entry = SimpleNamespace(stat=lambda follow_symlinks: SimpleNamespace(st_reparse_tag=tag))
    assert walker._is_junction(entry) is is_link
