import re
from importlib.resources import files

import pytest

import agentfs_wiki
from support import REPOSITORY, skill

FILES = {
    "AGENTS.md": "[s](.agents/skills/moor/SKILL.md) [m](.agents/memories/MEMORY.md) [x](gone.md)",
    ".agents/skills/moor/SKILL.md": skill("moor"),
    ".agents/memories/MEMORY.md": "Remember",
}


def test_load_check_and_graph(project):
    wiki = agentfs_wiki.load(project(FILES).root, user=False)
    page = wiki.pages[".agents/skills/moor/SKILL.md"]
    assert (page.kind, page.scope, page.private, page.frontmatter["name"]) == ("skill", "project", False, "moor")
    assert [(finding.rule, finding.file) for finding in wiki.check()] == [("broken-link", "AGENTS.md")]
    assert wiki.graph().has_edge("AGENTS.md", ".agents/memories/MEMORY.md")
    assert set(wiki.graph(published=True)) == {"AGENTS.md", page.file}


def test_settings_come_from_mkdocs_yml_and_arguments_win(project):
    root = project({**FILES, "mkdocs.yml": "plugins: [agentfs-wiki: {user: false, rules: {broken-link: off}}]"}).root
    assert agentfs_wiki.check(str(root)) == []
    assert [finding.severity for finding in agentfs_wiki.check(root, rules={"broken-link": "info"})] == ["info"]
    with pytest.raises(agentfs_wiki.UsageError, match="Did you mean 'exclude'"):
        agentfs_wiki.load(root, exlude=[])


def test_the_manual_names_all_of_the_api_and_its_example_runs(monkeypatch, capsys):
    manual = (REPOSITORY / "docs/api.md").read_text()
    assert [name for name in agentfs_wiki.__all__ if f"`{name}" not in manual] == []
    assert files("agentfs_wiki").joinpath("py.typed").is_file()
    monkeypatch.chdir(REPOSITORY)
    exec(re.search(r"```python\n(.+?)```", manual, re.DOTALL)[1], {})
    assert "SKILL.md" in capsys.readouterr().out
