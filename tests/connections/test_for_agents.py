import re

import pytest

from support import Project, skill

HIDDEN = {
    "comment": "Seen. <!-- HIDDEN --> Also seen.\n",
    "comment-block": "Seen.\n\n<!--\nHIDDEN\n-->\n\nAlso seen.\n",
    "unclosed-comment": "Seen. Also seen.\n\n<!-- HIDDEN\n",
    "definition": "Seen. Also seen.\n\n[//]: # (HIDDEN)\n",
    "unused-footnote": "Seen. Also seen.\n\n[^a]: HIDDEN\n",
    "spare-cell": "| Seen. |\n|---|\n| Also seen. | HIDDEN |\n",
    "attribute": '<p data-note="HIDDEN">Seen. Also seen.</p>\n',
    "yaml-comment": "---\ntitle: Seen.\n# HIDDEN\n---\nSeen. Also seen.\n",
    "link": "Seen. [Also seen.](HIDDEN.local.md)\n",
    "reference-link": "Seen. [Also seen.][x]\n\n[x]: HIDDEN.local.md\n",
    "raw-link": 'Seen. <a href="HIDDEN.local.md">Also seen.</a>\n',
    "wikilink": "Seen. [[HIDDEN.local|Also seen.]]\n",
    "image-in-link": "Seen. [![Also seen.](HIDDEN.png)](HIDDEN.local.md)\n",
    "wide-characters": "Seen. 日本語 é [Also seen.](HIDDEN.local.md) 語\n",
}
PLAIN = skill("plain", "* odd   spacing\n\n```html\n<!-- shown, since it is code -->\n```\n")


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    files = {f".agents/{name}.md": text for name, text in HIDDEN.items()}
    files |= {".agents/HIDDEN.local.md": "# Mine\n", ".agents/skills/plain/SKILL.md": PLAIN}
    return Project(tmp_path_factory.mktemp("agents"), files)


@pytest.fixture(scope="module")
def published(workspace):
    return {path: data.decode(errors="replace") for path, data in workspace.build().files().items()}


@pytest.mark.parametrize("name", HIDDEN)
def test_published_markdown_hides_what_the_page_hides(published, name):
    markdown = published[f"project/{name}/index.md"]
    assert "Seen." in markdown
    assert "Also seen." in markdown
    assert "HIDDEN" not in markdown


def test_nothing_hidden_reaches_any_other_file(published):
    assert [path for path, text in published.items() if "HIDDEN" in path + text] == []


def test_a_file_that_hides_nothing_stays_as_written(published):
    assert published["project/skills/plain/SKILL/index.md"] == PLAIN


def test_a_private_site_has_the_whole_source(workspace):
    files = workspace.build("--include-private", into="private").files()
    assert files["project/comment/index.md"].decode() == HIDDEN["comment"]


def test_llms_txt_leads_to_the_markdown_of_every_public_page(published):
    listed = re.findall(r"(?m)^- \[.*?\]\((\S+?)\)", published["llms.txt"])
    assert len(listed) == len(HIDDEN) + 1
    assert set(listed) <= set(published)
    assert "## Skills\n\n- [plain](project/skills/plain/SKILL/index.md): Does one thing." in published["llms.txt"]
