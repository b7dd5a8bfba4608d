"""A build takes pages and search shards from the last one, and still makes the site that a cold build would."""

from unittest import mock

import pytest

from agentfs_wiki.site.pages import markdown_copies
from agentfs_wiki.site.render import Renderer
from agentfs_wiki.site.search import indexing
from support import skill

FILES = {
    ".agents/a.md": "# Anchors\n\nSee [[b]] and [the vault](vault.md).\n",
    ".agents/b.md": "# Buoys\n",
    ".agents/c.md": "# Cleats\n\n```sh\necho tied\n```\n",
    ".agents/skills/moor/SKILL.md": skill("moor") + "\nRun [it](run.sh).\n",
    ".agents/skills/moor/run.sh": "echo one\n",
    ".agents/vault.md": "---\nprivate: true\n---\n# Walrus\n\n[Cleats](c.md) hold the walrus.\n",
    "mkdocs.yml": "site_name: Quay\ntheme: {name: material, custom_dir: own}\nplugins: [agentfs-wiki]\n",
    "own/agentfs/source.html": "<h1>Mine</h1>{{ source_html(source) }}",
}


@pytest.fixture
def made(project):
    return project(FILES).commit()


def work_of(made, *arguments):
    """The site, the URLs that were rendered for it, and how often Pagefind ran."""
    with (
        mock.patch.object(Renderer, "render", autospec=True, side_effect=Renderer.render) as render,
        mock.patch.object(indexing, "_start", side_effect=indexing._start) as start,
    ):
        site = made.build(*arguments)
    return site.files(), {call.args[1].view.url for call in render.call_args_list}, start.call_count


def test_a_warm_build_renders_only_what_an_edit_touches(made):
    cold, rendered, indexed = work_of(made)
    assert ("project/c/" in rendered, indexed) == (True, 1)
    assert work_of(made) == (cold, set(), 0)
    made.write({".agents/b.md": "# Beacons\n", ".agents/skills/moor/run.sh": "echo two\n"})
    warm, rendered, indexed = work_of(made)
    assert {"project/a/", "project/b/", "project/skills/moor/run.sh/"} <= rendered
    assert indexed == 1
    uncached, everything, _ = work_of(made, "--no-cache")
    assert warm == uncached
    assert rendered < everything


@pytest.mark.parametrize(
    "edit",
    [
        {".agents/vault.md": "# Walrus\n"},
        {".agents/b.md": "---\nprivate: true\n---\n# Buoys\n"},
        {".agents/b/index.md": "# Takes the URL\n"},
        {".agents/a.md": FILES[".agents/a.md"] + "\n<!-- aside -->\nMore.\n"},
        {"mkdocs.yml": FILES["mkdocs.yml"] + "use_directory_urls: false\n"},
    ],
)
def test_kept_markdown_follows_its_file_and_where_its_links_lead(made, edit):
    before = made.build().files()
    with mock.patch.object(markdown_copies, "public_markdown", side_effect=AssertionError):
        assert made.build().files() == before
    assert made.write(edit).build().files() == made.build("--no-cache", into="cold").files() != before


def test_a_new_section_reaches_the_menu_of_every_kept_page(made):
    made.build()
    made.write({".claude/commands/sail.md": "Set sail.\n"}).commit()
    site = made.build()
    assert "Commands" in site.files()["project/c/index.html"].decode()
    assert site.files() == made.build("--no-cache", into="cold").files()


def test_a_changed_template_is_used(made):
    made.build()
    site = made.write({"own/agentfs/source.html": "<h1>Ours</h1>"}).build()
    assert "Ours" in site.text("project/skills/moor/run.sh/")


def test_a_private_build_leaves_nothing_for_a_public_one(made):
    assert "Walrus" in made.build("--include-private", into="private").text("project/c/")
    warm = made.build().files()
    assert warm == made.build("--no-cache", into="cold").files()
    made.write({".agents/b.md": "---\nprivate: true\n---\n# Buoys\n"})
    assert made.build().files() == made.build("--no-cache", into="cold").files() != warm
