import json

import pytest

from support import Project, Site, fetch, skill, wait_for

FILES = {
    "docs/index.md": "# Handbook\n\n!!! note\n    Binnacle\n\n[Guide](guide.md) [Wiki](agents/index.md)\n",
    "docs/guide.md": "# Guide\n\nCapstan\n",
    "docs/adr/0001-use-ropes.md": "# 1. Use ropes\n\n## Status\n\nAccepted\n",
    "docs/adr/0002-sell-up.md": "---\ndraft: true\n---\n# 2. Sell up\n\nBarnacle\n",
    ".agents/skills/moor/SKILL.md": skill("moor", "Throw the hawser.\n"),
    ".agents/memories/MEMORY.md": "Barnacle",
}


def config(theme="material", nav="nav: [index.md, guide.md]", block="{mount: agents}"):
    theme = f"{{name: {theme}, font: false, highlightjs: false}}"
    plugins = f"plugins:\n  - search\n  - agentfs-wiki: {block}"
    return {"mkdocs.yml": f"site_name: Ship\ntheme: {theme}\nmarkdown_extensions: [admonition]\n{nav}\n{plugins}\n"}


@pytest.fixture(scope="module", params=["material", "mkdocs"])
def site(request, tmp_path_factory):
    made = Project(tmp_path_factory.mktemp("host"), {**FILES, **config(request.param)})
    done = made.mkdocs("build", "--strict")
    assert done.returncode == 0, done.stderr
    return Site(made.path("site"))


def test_the_sites_pages_and_navigation_stay_its_own(site):
    home = site.page()
    assert "Binnacle" in home.css_first(".admonition").text()
    links = [link.attributes["href"] for link in home.css("nav a[href], .navbar a[href]")]
    assert links.index("guide/") < links.index("agents/") < links.index("agents/skills/")
    assert site.page("agents/project/skills/moor").css_first('a[href="../../../../guide/"]')


def test_one_search_index_holds_both_and_nothing_private(site):
    entries = json.loads((site.folder / "search/search_index.json").read_text())["docs"]
    for word, url in (("Capstan", "guide/"), ("hawser", "agents/project/skills/moor/SKILL/")):
        assert any(word in entry["text"] and entry["location"].startswith(url) for entry in entries)
    assert [name for name, data in site.files().items() if b"Barnacle" in data or b"sell-up" in data] == []


def test_the_sites_search_leads_to_a_wiki_page(site, browse):
    page = browse(site, "agents/skills/")
    if not page.locator(".md-search__input").count():
        page.click("[data-bs-target='#mkdocs_search_modal']")
    box = page.locator(".md-search__input, #mkdocs-search-query")
    result = page.locator(".md-search-result__link, #mkdocs-search-results a").first

    def search():
        box.fill("")
        box.press_sequentially("hawser")
        page.wait_for_timeout(500)
        return result.is_visible()

    wait_for(search)
    result.click()
    assert "Throw the hawser" in page.locator("[data-source$='SKILL.md']").inner_text()


def test_nav_may_place_the_wiki(project):
    made = project({**FILES, **config(nav="nav: [index.md, {Crew: agents/index.md}, guide.md]")})
    assert made.mkdocs("build", "--strict").returncode == 0
    menu = Site(made.path("site")).page().css(".md-nav--primary a.md-nav__link")
    assert [link.text().strip() for link in menu] == ["Handbook", "Crew", "Guide"]


def test_a_clash_of_urls_names_the_remedy(project):
    done = project({**FILES, "docs/skills.md": "Ours", **config(block="{}")}).mkdocs("build")
    assert done.returncode == 1 and "`mount`" in done.stderr


def test_serving_follows_edits_to_the_site_and_to_the_wiki(project):
    made = project({**FILES, **config()})
    with made.serving(program="mkdocs") as url:
        made.write({".agents/memories/MEMORY.md": "Limpet"})
        wait_for(lambda: "Limpet" in (fetch(url + "agents/project/memories/MEMORY/") or ""))
        made.write({"docs/guide.md": "Windlass"})
        wait_for(lambda: "Windlass" in (fetch(url + "guide/") or ""))


def test_the_sites_own_folder_is_no_way_around_privacy(project):
    block = "{mount: wiki, private: [hr/], exclude: [.agents/memories/]}"
    own = {"docs/hr/pay.md": "Barnacle", "docs/made.md": "Generated", ".gitignore": "made.md\n"}
    made = project({**FILES, **own, "~/.agents/a.md": "Barnacle", **config(nav="", block=block)})
    made.symlink("docs/raw", "../.agents").symlink("docs/mine", made.path("~/.agents"))
    assert made.mkdocs("build").returncode == 0
    site = Site(made.path("site"))
    assert [name for name, data in site.files().items() if b"Barnacle" in data] == []
    assert "Generated" in site.text("made")
