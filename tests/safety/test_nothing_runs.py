"""Users' text stays text on every page. The example, which has every kind of page, is filled with markup for this."""

import json
import re
import shutil
import sys
from html import escape
from urllib.parse import quote

import pytest
from playwright.sync_api import expect
from selectolax.lexbor import LexborHTMLParser

from support import EXAMPLES, Project, skill

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows allows no such file names")

# It has no slash, so that it can be a file name. `data-ran` shows an element that came from it, even if nothing ran.
NAME = """zq"'><img data-ran src=x onerror=ran=1>{{7*191}}{%x%}"""
TEXT = NAME + "</script></title></textarea><script data-ran>ran=1</script>"
BODY = """
<script>ran=1</script>
<img src="x" onerror="ran=1"><svg onload="ran=1"></svg><iframe srcdoc="<script>top.ran=1</script>"></iframe>
<details open ontoggle="ran=1"><summary onclick="ran=1">s</summary></details><style>body{display:none}</style>
<meta http-equiv="refresh" content="0;url=javascript:ran=1"><base href="javascript:ran=1//">
<form action="javascript:ran=1">
<math><mtext><table><mglyph><style><!--</style><img title="--&gt;&lt;img data-ran src=x onerror=ran=1&gt;"></table>
<noscript><p title="</noscript><img data-ran src=x onerror=ran=1>"></p>
<div id="__config" style="position:fixed" class="md-header" data-md-component="search">{"base": 1}</div>
<a href=" jAva&#9;script:ran=1">click</a> <a href="data:text/html,<script>ran=1</script>">click</a>

[click](javascript:ran=1) [click][r] <javascript:ran=1> ![a"onerror="ran=1](javascript:ran=1) {{7*191}} {% x %}

[r]: vbscript:ran=1

```"><img/data-ran/src=x/onerror=ran=1>
</code></pre><script>ran=1</script>
```

```mermaid
graph LR
  A["<img data-ran src=x onerror=ran=1>"] --> B
  click A "javascript:ran=1"
```

![drawing](drawing.svg) [page](page.html) [page](page.xhtml) [disguised](disguised.png)
"""
SVG = """<?xml-stylesheet href="#x" type="text/xsl"?>
<svg xmlns="http://www.w3.org/2000/svg" xmlns:l="http://www.w3.org/1999/xlink" xmlns:h="http://www.w3.org/1999/xhtml"
 onload="ran=1" width="90" height="90"><script>ran=1</script><h:script>ran=1</h:script>
<foreignObject width="9" height="9"><h:iframe srcdoc="&lt;script>top.ran=1&lt;/script>"/>
<h:img src="x" onerror="ran=1"/>
</foreignObject><set attributeName="onclick" to="ran=1"/>
<a l:href="javascript:ran=1"><set attributeName="href" to="javascript:ran=1"/>
<rect id="kept" width="90" height="90"/></a>
</svg>"""
HOSTILE_URL = "project/skills/hostile/SKILL/"


def poisoned(text):
    text = re.sub(r"(?m)^(#+ .*|[-*] .*|\d+\. .*)$", lambda line: f"{line[0]} {escape(TEXT)}", text)
    text = re.sub(r"(?m)^(\|.*\w.*)\|$", lambda row: f"{row[1]}{escape(TEXT)} |", text)
    return re.sub(r"(?m)^( *(?:title|description|author|version|owner):) [^>|].*$", rf"\1 {json.dumps(TEXT)}", text)


@pytest.fixture(scope="module")
def work(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hostile")
    shutil.copytree(EXAMPLES / "project", folder / "project")
    shutil.copytree(EXAMPLES / "user", folder / "home/.agents")
    for path in folder.rglob("*.md"):
        path.write_text(poisoned(path.read_text("utf-8")), "utf-8")
    keys = "name title description type status date author license version resource source url compatibility"
    head = "".join(f"{key}: {json.dumps(TEXT)}\n" for key in (*keys.split(), json.dumps(TEXT)))
    head = head.replace(f"resource: {json.dumps(TEXT)}", "resource: 'javascript:ran=1'")
    head += f"tags: [{json.dumps(TEXT)}]\nsources: [{{resource: 'javascript:ran=1', title: t}}]\n"
    links = (
        f"[a](/.agents/skills/hostile/SKILL.md) [b](/.agents/{quote(NAME)}.md) [c]({quote(TEXT)}) [d](#{quote(TEXT)})"
    )
    page = f"---\n{head}---\n# {escape(TEXT)}\n\n## {TEXT}\n\nBarnacle {escape(TEXT)} {links} [[{NAME}]]\n"
    places = (
        f".agents/{NAME}.md",
        f".agents/skills/{NAME}/SKILL.md",
        f".agents/skills/{NAME}/{NAME}.txt",
        f".agents/profiles/{NAME}/SOUL.md",
        f".agents/memory/{NAME}/MEMORY.md",
        f".agents/memory/{NAME}/{NAME}.md",
        f"~/.agents/knowledge/{NAME}/index.md",
        f"~/.agents/knowledge/{NAME}/{NAME}.md",
        f"context/engagements/{NAME}/plan-{NAME}.md",
        f"docs/adr/0099-{NAME}.md",
        f"specs/009-{NAME}/spec.md",
        f"{NAME}/AGENTS.md",
    )
    bundled = {
        "SKILL.md": skill("hostile", f"[preview me](/.agents/{quote(NAME)}.md)\n{BODY}"),
        "drawing.svg": SVG,
        **dict.fromkeys(("page.html", "page.xhtml", "disguised.png"), "<script>ran=1</script>"),
    }
    files = dict.fromkeys(places, page) | {f".agents/skills/hostile/{name}": text for name, text in bundled.items()}
    return Project(folder, files).commit(TEXT, "2026-12-22T12:00:00Z")


@pytest.fixture(scope="module")
def site(work):
    return work.build("--include-private")


def live_markup(html):
    for node in LexborHTMLParser(html).css("*"):
        for name, value in node.attributes.items():
            is_url = name in ("href", "src", "srcset", "action", "xlink:href")
            is_script = is_url and re.match(r"(?i)(?:java|vb)script:|data:text", re.sub(r"\s", "", value or ""))
            if name == "data-ran" or (name.startswith("on") and "ran" in (value or "")) or is_script:
                yield node.html[:200]
        if node.tag in ("iframe", "base") or (node.tag == "script" and node.text().strip() == "ran=1"):
            yield node.html[:200]


def assert_inert(page):
    assert (page.url, page.evaluate("window.ran"), list(live_markup(page.content()))) == (page.url, None, [])


def test_the_sweep_sees_live_markup():
    assert len(list(live_markup(f"<p title='{TEXT}'><a href=' java\tscript:x'>"))) == 5


@pytest.mark.parametrize("flags", [("--include-private",), ()])
def test_no_page_holds_markup_of_a_users(work, site, flags):
    files = (site if flags else work.build(into="public")).files()
    pages = {name: data.decode() for name, data in files.items() if name.endswith((".html", ".svg"))}
    assert {name: found for name, html in pages.items() if (found := list(live_markup(html)))} == {}
    assert [name for name, html in pages.items() if "&gt;1337" in html] == []
    assert sum("{{7*191}}" in html for html in pages.values()) > len(pages) // 2


def test_nothing_runs_on_any_generated_page(browse, site):
    urls = [name.removesuffix("index.html") for name in site.files() if name.endswith("index.html")]
    page = browse(site)
    for url in urls:
        if not url.startswith(("project/", "user/", "repo/", "tags/")) or "zq" in url:
            page.goto(url or "./", wait_until="networkidle" if url.count("/") < 2 else "load")
            assert_inert(page)


def test_nothing_in_a_body_runs_when_it_is_clicked(browse, site):
    page = browse(site, HOSTILE_URL)
    targets = page.locator("[data-source]").get_by_text(re.compile("^(click|s|javascript:ran=1)$")).all()
    assert len(targets) == 6
    for target in targets:
        target.click()
    assert_inert(page)
    assert page.url.endswith(HOSTILE_URL)
    expect(page.locator("[data-source]")).to_contain_text("<script>ran=1</script>")
    assert page.locator("[data-source] [style*=fixed], [data-source] .md-header, [data-source] #__config").count() == 0


def test_a_search_result_is_text(browse, site):
    page = browse(site)
    page.keyboard.press("/")
    page.keyboard.type("barnacle")
    expect(page.locator(".afw-result").first).to_contain_text(NAME)
    assert_inert(page)


def test_a_preview_is_text(browse, site):
    page = browse(site, HOSTILE_URL)
    page.locator("[data-source]").get_by_text("preview me").hover()
    expect(page.locator(".afw-preview")).to_contain_text(NAME)
    assert_inert(page)


def test_a_graph_label_is_text(browse, site):
    page = browse(site, "graph/")
    page.locator("article input[type=search]").fill("onerror")
    expect(page.locator("article")).to_contain_text(NAME)
    assert_inert(page)


def test_an_svg_opened_directly_draws_and_runs_nothing(browse, site):
    page = browse(site, "attachments/project/skills/hostile/drawing.svg")
    page.locator("#kept").click()
    assert (page.evaluate("window.ran"), page.locator("script, iframe, set").count()) == (None, 0)
    page.faults[:] = [fault for fault in page.faults if "favicon" not in fault]


@pytest.mark.parametrize("name", ["page-html", "page.xhtml"])
def test_bundled_html_is_shown_as_source(browse, site, name):
    page = browse(site, f"project/skills/hostile/{name}/")
    expect(page.locator("article pre")).to_have_text("<script>ran=1</script>")
    assert_inert(page)
    assert [path for path in site.files() if path.endswith(("page.html", "page.xhtml"))] == []
