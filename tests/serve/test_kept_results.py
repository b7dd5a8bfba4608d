"""What a session keeps from one reading to the next never differs from what a new session finds."""

import os
from unittest import mock

import pytest

from agentfs_wiki.config.settings import make_settings
from agentfs_wiki.session import Session
from agentfs_wiki.site.plan import plan_site
from agentfs_wiki.site.refs import Layout
from support import skill

PAGE = ".agents/x/notes/a.md"
FILES = {
    PAGE: "[code](../../../src/a.py), `lib/b.py`, [scratch](/tmp/c.txt), [alias](../../../alias.md), `data/d.md`, "
    "[part](../../../docs/e.md#part), [later](../../../docs/f.md)\n",
    ".agents/x/data/d.md": "# D\n",
    ".agents/one.md": "# One\n",
    ".agents/two.md": "# Two\n",
    "AGENTS.md": "# Rules\n",
    "src/a.py": "",
    "docs/e.md": "## Part\n",
    "docs/f.md": "# F\n",
    "tmp/other.txt": "",
}
CHANGES = {
    "a file outside the scan goes": lambda made: made.path("src/a.py").unlink(),
    "a file outside the scan comes": lambda made: made.write({"lib/b.py": ""}),
    "a file becomes a folder": lambda made: (made.path("src/a.py").unlink(), made.write({"src/a.py/b": ""})),
    "git ignores a folder": lambda made: made.write({".gitignore": "tmp/\n"}),
    "a symlink leads elsewhere": lambda made: (
        made.path("alias.md").unlink(),
        made.symlink("alias.md", ".agents/two.md"),
    ),
    "a folder becomes a skill": lambda made: made.write({".agents/x/SKILL.md": skill("x")}),
    "an anchor goes": lambda made: made.write({"docs/e.md": "## Other\n"}),
    "an import makes a page": lambda made: made.write({"CLAUDE.md": "@docs/f.md\n"}),
}


def readings(made, change):
    """The reading after a change, by a session that was running and by a new one. First the one before it."""
    with mock.patch.dict(os.environ, made.environment):
        settings = make_settings({"cache": False}, made.root)
        session = Session(settings)
        yield session.load()
        change(made)
        yield session.load()
        yield Session(settings).load()


@pytest.mark.parametrize("audience", ["everything", "public"])
@pytest.mark.parametrize("change", CHANGES)
def test_paths_lead_where_they_would_in_a_new_session(project, change, audience):
    made = project(FILES).symlink("alias.md", ".agents/one.md")
    wikis = (getattr(loaded, audience) for loaded in readings(made, CHANGES[change]))
    before, warm, cold = ([*wiki.links.links(PAGE), *wiki.links.mentions(PAGE)] for wiki in wikis)
    assert warm == cold
    assert warm != before or audience == "public"


def test_a_link_is_dead_in_the_published_view_once_its_target_is_private(project):
    made = project({".agents/a.md": "[n](../notes/n.md)\n", "notes/n.md": "# N\n"})
    loads = readings(made, lambda made: made.write({"notes/n.md": "---\nprivate: true\n---\n"}))
    assert [loaded.public.links.links(".agents/a.md")[0][1].exists for loaded in loads] == [True, False, False]


def test_a_finding_is_shown_with_the_fix_that_it_has_now(project):
    def problems(loaded):
        page = plan_site(loaded.everything, loaded.findings, Layout(serving=True)).pages["problems/"]
        return page.view.data["files"]

    made = project({".agents/a.md": "[x](sub/guide.md)\n", ".agents/b.md": "# B\n"})
    before, warm, cold = map(problems, readings(made, lambda made: made.write({".agents/sub/Guide.md": "# G\n"})))
    assert before != warm == cold
