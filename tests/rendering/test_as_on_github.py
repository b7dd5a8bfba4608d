"""A page has the structure that it has on GitHub, and its links work in the site."""

import posixpath
from urllib.parse import unquote

import pytest
from pygments.lexer import RegexLexer
from pygments.token import Keyword

from agentfs_wiki.site.html import highlight
from support import Project, skill

PAGES = {
    "table": "Before\n\n| Port | Fare |\n|:--|--:|\n| A \\| B | `3` |\n| C |\n",
    "lists": "Steps:\n- one\n  - two\n    ```sh\n    # kept\n\n    **stars**\n    ```\n\n3. three\n",
    "tasks": "- [x] moored\n- [ ] fuelled\n",
    "notes": "Tide[^é] and wind[^b].\n\n[^b]: Second.\n[^é]: First.\n",
    "alerts": "> [!WARNING]\n> Ice.\n\n> Plain.\n",
    "code": "```python\nimport os\n```\n\n```nonesuch\n<b>&amp;</b>\n```\n",
    "inline": "Note: one\ntwo ~~gone~~ snake_case_name :ship: `:ship:` www.example.invalid <kbd>K</kbd>\n",
    "tags": "Name it <title> or \\<id\\>, <template>.\n\n<rules>\n\nBe **brief**.\n\n</rules>\n<!-- unseen -->\n",
    "details": "<details open>\n<summary>More</summary>\n\n*Inside*\n\n</details>\n\n</div></div></article>\n\nLast.\n",
    "unclosed": '<div title="Open>\n\nFirst.\n\nLast.\n',
    "a b": "# Ébb\n## Ébb\n<a name='Low'></a>\n\n## __toc\n",
    "links": (
        "[1](a%20b.md#%C3%89bb-1) [2](<a b.md#low>) <a href='a b.md'>3</a> [4](skills/s/) [5](skills/s/run.py#L2)\n"
        "[6](a%20b.md#__toc) [[a b#Ébb|7]] `skills/s/SKILL.md` @tasks.md\n"
        "[![8](p%20q.png?raw=true)](/.agents/table.md)\n"
    ),
    "elsewhere": "[source](../src/app.py#L3) [dead](gone.md)\n",
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    files = {f".agents/{name}.md": text for name, text in PAGES.items()}
    files |= {".agents/skills/s/SKILL.md": skill("s"), ".agents/skills/s/run.py": "a = 1\nb = 2\n"}
    files |= {".agents/p q.png": b"\x89PNG", "src/app.py": "QUINCE"}
    work = Project(tmp_path_factory.mktemp("rendering"), files)
    work.git("remote", "add", "origin", "https://github.com/slipway/ferries.git")
    return work.commit().build()


@pytest.fixture
def texts(site):
    return lambda page, selector: [node.text().strip() for node in site.body(f"project/{page}").css(selector)]


def test_tables(texts):
    assert (texts("table", "td"), texts("table", "th[align=right]")) == (["A | B", "3", "C", ""], ["Fare"])


def test_lists_need_no_empty_line_and_nest_by_two(texts):
    assert texts("lists", "ul ul pre") == ["# kept\n\n**stars**"]
    assert texts("lists", "ol[start='3'] li") == ["three"]


def test_task_lists(site):
    boxes = site.body("project/tasks").css("li input[type=checkbox][disabled]")
    assert ["checked" in box.attributes for box in boxes] == [True, False]


def test_footnotes_lead_there_and_back(site, texts):
    body = site.body("project/notes")
    assert [text[:5] for text in texts("notes", ".footnotes li")] == ["First", "Secon"]
    targets = sorted(unquote(link.attributes["href"]) for link in body.css("a"))
    assert (len(targets), targets) == (4, sorted("#" + node.id for node in body.css("[id]")))


def test_alerts(texts):
    assert (texts("alerts", ".markdown-alert-warning p"), texts("alerts", "blockquote")) == (
        ["Warning", "Ice."],
        ["Plain."],
    )


def test_code_is_coloured_and_literal(texts):
    assert (texts("code", "pre"), texts("code", ".kn")) == (["import os", "<b>&amp;</b>"], ["import"])


def test_inline_markup(texts):
    assert texts("inline", "p") == ["Note: one\ntwo gone snake_case_name 🚢 :ship: www.example.invalid K"]
    assert texts("inline", "del, a, kbd, em, br") == ["gone", "www.example.invalid", "K"]


def test_unknown_tags_are_text_and_comments_are_gone(site, texts):
    words = " ".join(site.body("project/tags").text().split())
    assert words == "Name it <title> or <id>, <template>. <rules> Be brief. </rules>"
    assert texts("tags", "strong") == ["brief"]


def test_raw_html_holds_markdown_and_cannot_close_our_elements(texts):
    assert (texts("details", "details[open] em"), texts("details", "p")[-1]) == (["Inside"], "Last.")


def test_every_link_reaches_its_page_and_anchor(site):
    body, reached = site.body("project/links"), []
    for link in body.css("a"):
        path, _, anchor = unquote(link.attributes["href"]).partition("#")
        url = posixpath.normpath(f"project/links/{path}")
        assert not anchor or site.page(url).css(f'[id="{anchor}"], a[name="{anchor}"]')
        reached.append((url.removeprefix("project/"), anchor))
    assert reached == [
        ("a-b", "ébb-1"),
        ("a-b", "Low"),
        ("a-b", ""),
        ("skills/s", ""),
        ("skills/s/run.py", "L2"),
        ("a-b", "user-content-__toc"),
        ("a-b", "ébb"),
        ("skills/s/SKILL", ""),
        ("tasks", ""),
        ("table", ""),
    ]
    assert (site.folder / "project/links" / body.css_first("img").attributes["src"]).read_bytes() == b"\x89PNG"


def test_the_repositorys_other_files_are_on_the_forge_and_not_copied(site):
    [link] = site.body("project/elsewhere").css("a")
    assert link.attributes["href"] == "https://github.com/slipway/ferries/blob/HEAD/src/app.py#L3"
    assert not any(b"QUINCE" in data for data in site.files().values())


def test_a_quote_left_open_does_not_swallow_the_page(site):
    assert site.body("project/unclosed").text().split() == ["First.", "Last."]


def test_a_lexer_that_runs_away_is_cut_off_and_the_code_kept(monkeypatch):
    class Runaway(RegexLexer):
        tokens = {"root": [(r"(a+)+b", Keyword)]}  # noqa: RUF012

    monkeypatch.setattr(highlight, "_lexer", lambda language: Runaway())
    allowance = highlight.Allowance()
    assert 'class="k"' in highlight.code_block("ab", "runaway", allowance)
    allowance.seconds = 0.02
    assert f"<code>{'a' * 60}</code>" in highlight.code_block("a" * 60, "runaway", allowance)
