import pytest
from decisions.deciding import REGISTER, chain

from browsing import accessibility_faults
from support import Project

ENTRY = "decisions/repo/context/DECISIONS/decision-{}/"


def words(node):
    return " ".join(node.text().split())


def test_a_replaced_decision_leads_to_the_end_of_its_chain(example_site):
    page = example_site.page(ENTRY.format(2))
    assert "In force now: Decision 11" in words(page.css_first(".afw-verdict"))
    assert page.css_first(".afw-verdict a").attributes["href"].endswith(ENTRY.format(11))
    assert "Superseded by: 6. DECISIONS.md, line 22" in words(page.css_first(".afw-ties"))
    assert "half an hour" in words(page.css_first(".afw-body"))
    assert "UTC" not in words(page.css_first(".afw-body"))


def test_a_decision_lists_who_cites_it_with_the_stale_first(example_site):
    first, *others = map(words, example_site.page(ENTRY.format(6)).css(".afw-citers li"))
    assert first.startswith("free-stuck-holds") and "stale citation" in first and "A hold lasts ten minutes" in first
    assert others and not any("stale" in each for each in others)


def test_a_record_has_its_banner_on_its_own_page(example_site):
    page = example_site.page("repo/docs/adr/0003-expire-holds-with-cron/")
    assert "In force now: ADR-0005" in words(page.css_first(".afw-verdict"))
    assert page.css_first("h1.afw-entry--superseded")


def test_a_register_strikes_and_links_without_adding_words(example_site):
    body = example_site.body("repo/context/DECISIONS/")
    struck = body.css("h2.afw-entry--superseded")
    assert [words(each)[:2] for each in struck] == ["2.", "6.", "7."]
    assert struck[0].css_first("#decision-2") and struck[0].css_first("a").attributes["href"].endswith(ENTRY.format(11))


def test_citations_are_links_and_replaced_ones_are_marked(example_site):
    cited = example_site.body("project/notes/booking-lifecycle/").css("a.afw-cite")
    assert {"Decisions 4", "9", "ADR-0005"} <= {each.text() for each in cited}
    assert [each.text() for each in cited if "superseded" in each.attributes["class"]] == ["decision 6"]
    assert words(example_site.body("repo/docs/adr/").css_first("a.afw-cite--superseded")).startswith("3. Expire")


def test_in_force_has_the_current_rules_with_their_lineage(example_site):
    rows = [words(each) for each in example_site.page("decisions/in-force/").css(".afw-decision")]
    assert len(rows) == 14
    assert any("Decision 11: Hold" in row and "Replaced Decision 6, Decision 2." in row for row in rows)


def test_items_rows_and_paragraphs_have_anchors_and_pages(project):
    site = project(
        {
            ".agents/a-decisions.md": "1. **Use <script>x</script>.** See [below](#end).\n2. **B.**\n\n## End\n",
            ".agents/b-decisions.md": "| ID | Decision | Why |\n|-|-|-|\n| D1 | Tabs | Fit |\n| D2 | UTC | Clocks |\n",
            ".agents/c-decisions.md": "**DD-1: Tabs.** Width.\n\nMore.\n\n**DD-2: UTC.** Clocks.\n",
        }
    ).build()
    for name, anchor, text in (
        ("a", "decision-1", "Use <script>x</script>. See below."),
        ("b", "d-2", "IDD2DecisionUTCWhyClocks"),
        ("c", "dd-1", "DD-1: Tabs. Width. More."),
    ):
        assert site.body(f"project/{name}-decisions/").css_first(f"#{anchor} .afw-mark")
        assert words(site.page(f"decisions/project/{name}-decisions/{anchor}/").css_first(".afw-body")) == text
    link = site.page("decisions/project/a-decisions/decision-1/").css_first(".afw-body a")
    assert link.attributes["href"].endswith("project/a-decisions/#end")


def test_a_withheld_successor_leaves_no_trace(project):
    files = {"adr/0001-a.md": "# A\n", "adr/0002-b.md": "---\nprivate: true\nsupersedes: 1\n---\n# Hushhush\n"}
    files |= {"AGENTS.md": "See ADR-0001 and [[Hushhush|a note]].\n", ".agents/DECISIONS.md": "## D1: [[Hushhush|B]]\n"}
    site = project(files).build()
    assert not any(b"Hushhush" in content for content in site.files().values())
    assert "2 decisions, of which 2 are in force now" in site.text("decisions/")


def shown(page):
    page.wait_for_selector(".afw-decisions .afw-controls:not([hidden])")
    return [name.partition(":")[0] for name in page.locator(".afw-decision__name").all_inner_texts()]


def test_the_timeline_draws_and_filters(example_site, browse):
    page = browse(example_site, "decisions/")
    assert len(shown(page)) == page.locator(".afw-dot").count() == 18
    assert (page.locator(".afw-timeline__whole").count(), page.locator(".afw-timeline__part").count()) == (4, 2)
    page.select_option("[name=status]", "superseded")
    assert shown(page) == ["Decision 7", "Decision 6", "ADR-0003", "Decision 2"]
    page.select_option("[name=register]", "docs/adr")
    assert shown(page) == ["ADR-0003"]
    assert (page.locator(".afw-dot").count(), page.locator(".afw-dot--faded").count()) == (2, 1)
    page.reload()
    assert shown(page) == ["ADR-0003"]
    page.click(".afw-dot--faded")
    page.wait_for_url("**/0005-expire-holds-from-a-job-queue/")


def test_as_of_shows_what_was_in_force_then(example_site, browse):
    page = browse(example_site, "decisions/")
    page.fill("[name=text]", "hold a space")
    for day, expected in (("2026-01-01", []), ("2026-05-10", ["Decision 2"]), ("2026-05-11", ["Decision 6"])):
        page.fill("[name=as-of]", day)
        assert shown(page) == expected


def test_without_script_the_list_is_whole(example_site, browse):
    page = browse(example_site, "decisions/", java_script_enabled=False)
    assert page.locator(".afw-decision:visible").count() == 18
    assert not page.locator(".afw-timeline").is_visible()


@pytest.mark.parametrize("palette", ["light", "dark"])
def test_pages_are_accessible_and_fit_a_phone(example_site, browse, palette):
    page = browse(example_site, color_scheme=palette, viewport={"width": 390, "height": 800})
    for url in ("decisions/", "decisions/in-force/", ENTRY.format(6), "repo/context/DECISIONS/", "repo/docs/adr/"):
        page.goto(url, wait_until="networkidle")
        assert accessibility_faults(page) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= 390


@pytest.fixture(scope="module")
def long_site(tmp_path_factory):
    return Project(tmp_path_factory.mktemp("long"), {REGISTER: chain(520)}).build()


def test_a_page_does_not_grow_with_its_chain(long_site):
    url = "decisions/project/DECISIONS/decision-{}/"
    sizes = [len(long_site.page(url.format(n)).html) for n in (10, 260, 510)]
    assert max(sizes) < 1.05 * min(sizes)
    assert [len(long_site.page(url).css(".afw-decision")) for url in ("decisions/", "decisions/2/")] == [500, 20]


def test_filters_reach_the_later_pages(long_site, browse):
    page = browse(long_site, "decisions/?as-of=2000-01-04")
    assert shown(page) == ["Decision 3"]
    page.click(".afw-decision__name a")
    page.wait_for_url("**/team/wiki/decisions/project/DECISIONS/decision-3/")
