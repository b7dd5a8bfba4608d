"""Whatever is edited, renamed or deleted, the served site ends as a clean build would."""

import os
import shutil
import tempfile
from unittest import mock

from hypothesis import given, settings
from hypothesis import strategies as st

from agentfs_wiki.config.settings import make_settings
from agentfs_wiki.plugin.build import WikiSite
from agentfs_wiki.session import Session
from agentfs_wiki.site.output.writer import SiteWriter
from agentfs_wiki.site.refs import Layout
from agentfs_wiki.site.render import Renderer
from support import Project, Site, skill

LAYOUT = Layout(serving=True, title="Wiki")
RENDERER = Renderer(LAYOUT)
NAMES = st.sampled_from(
    [
        "AGENTS.md",
        "src/AGENTS.md",
        "docs/adr/0001-first.md",
        "docs/adr/0002-second.md",
        ".agents/index.md",
        ".agents/log.md",
        ".agents/a.md",
        ".agents/a/index.md",
        ".agents/a/README.md",
        ".agents/DECISIONS.md",
        ".agents/SOUL.md",
        ".agents/memories/MEMORY.md",
        ".agents/skills/x/SKILL.md",
        ".agents/skills/x/run.sh",
        ".agents/knowledge/index.md",
        ".agents/knowledge/b.md",
        ".agents/picture.svg",
        "~/.agents/skills/x/SKILL.md",
        "~/.agents/b.md",
        "src/main.py",
        "notes/n.md",
    ]
)
HEADS = [
    "",
    "# Alpha\n",
    "# Beta\n",
    "# Directory Index\n",
    skill("x", ""),
    "---\ntype: Note\ntitle: Gamma\ntags: [one, two]\n---\n",
    "---\ntags: one\nprivate: true\n---\n",
    "# 2. Second\n\nDate: 2026-02-01\n\n## Status\n\nSupersedes [1](0001-first.md)\n",
]
PARAGRAPHS = [
    "## Part",
    "Words that say enough to be a summary.",
    "See [a](/.agents/a.md#part) first.",
    "See [the folder](/.agents/a/) and ![it](/.agents/picture.svg).",
    "See [b](~/.agents/b.md), [[b]] and [[Alpha]].",
    "Run `.agents/skills/x/run.sh`, or read `.agents/knowledge/b.md`.",
    "See [the code](/src/main.py), `src/` and [a note](/notes/n.md#part).",
    "@AGENTS.md",
    "Follow decision 1 and ADR-0001.",
    "## Decision 1: Old\n\nText.\n\n## Decision 2: New\n\nSupersedes decision 1.",
    "## 2026-03-01\n\n- Learned a thing.",
]
TEXTS = st.builds(
    lambda head, paragraphs: "\n\n".join([head, *paragraphs]).lstrip() + "\n",
    st.sampled_from(HEADS),
    st.lists(st.sampled_from(PARAGRAPHS), max_size=4),
)
EXISTING = st.integers(0, 20)
STEPS = st.one_of(
    st.tuples(st.just("write"), NAMES, TEXTS),
    st.tuples(st.just("edit"), EXISTING, TEXTS),
    st.tuples(st.just("rename"), EXISTING, NAMES),
    st.tuples(st.just("delete"), EXISTING, st.none()),
)


class Served:
    """What `serve` keeps current, in a session of its own and without the server."""

    def __init__(self, workspace, name):
        self.workspace, self.site = workspace, Site(workspace.folder / name)
        writer = SiteWriter(str(self.site.folder), RENDERER)
        with mock.patch.dict(os.environ, workspace.environment):
            self.session = Session(make_settings({"cache": False}, workspace.root))
            self.wiki = WikiSite(self.session.load(allow_empty=True), LAYOUT, writer, include_private=True)

    def update(self):
        with mock.patch.dict(os.environ, self.workspace.environment):
            return self.wiki.update(self.session, lambda page, rendered: rendered.article + rendered.sidebars)


def take(step, workspace, present):
    action, subject, argument = step
    if action != "write":
        if not present:
            return
        subject = sorted(present)[subject % len(present)]
    if action in ("write", "edit"):
        workspace.write({subject: argument})
        present.add(subject)
        return
    present.remove(subject)
    if action == "rename":
        workspace.path(argument).parent.mkdir(parents=True, exist_ok=True)
        shutil.move(workspace.path(subject), workspace.path(argument))
        present.add(argument)
    else:
        workspace.path(subject).unlink()


@settings(max_examples=40)
@given(st.dictionaries(NAMES, TEXTS, min_size=5), st.lists(STEPS, min_size=1, max_size=8))
def test_any_changes_end_in_the_site_of_a_clean_build(files, steps):
    with tempfile.TemporaryDirectory() as folder:
        workspace, present = Project(folder, files).commit(), set(files)
        served = Served(workspace, "served")
        served.update()
        for step in steps:
            take(step, workspace, present)
            served.update()
        clean = Served(workspace, "clean")
        clean.update()
        assert served.site.files() == clean.site.files()


def test_nothing_is_rewritten_when_nothing_changed(example):
    served = Served(example, "served")
    served.update()
    assert served.update() == ([], [], [])


def test_an_edit_rewrites_its_page_and_those_that_depend_on_it(project):
    text = "\n\nAn opening paragraph that is long enough.\n"
    workspace = project({f".agents/{name}/page.md": f"# {name}{text}" for name in "abc"})
    served = Served(workspace, "served")
    served.update()
    workspace.write({".agents/a/page.md": f"# a{text}\nSee [b](../b/page.md).\n"})
    rewritten = {page.view.file for page in served.update().pages if page.view.file}
    assert rewritten == {".agents/a/page.md", ".agents/b/page.md"}
