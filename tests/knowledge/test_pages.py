from datetime import datetime

import pytest
from playwright.sync_api import expect

from browsing import accessibility_faults
from support import Project

SHOWN_TITLES = "[data-item]:not([hidden]) strong"


def concept(title, keys="", kind="Note", body="Text.\n"):
    return f"---\ntype: {kind}\ntitle: {title}\n{keys}\n---\n{body}"


FILES = {
    ".agents/kb/index.md": '---\nokf_version: "0.2"\n---\n# Index\n',
    ".agents/kb/ebb.md": concept("Ebb", "stale_after: 2020-01-01\ntags: Tides", body="See [neap](neap.md).\n"),
    ".agents/kb/flood.md": concept("Flood", "stale_after: 2020-06-01\nverified: {by: tool/1}", "note", "[Ebb](ebb.md)"),
    ".agents/kb/neap.md": concept("Neap", "status: deprecated\nverified: [{by: tool/1}, {by: 'human:a'}]", "Rule"),
    ".agents/kb/slack.md": concept(
        "Slack",
        "status: draft\nstale_after: 2999-01-01\nsources:\n"
        "  - {resource: ebb.md, title: The ebb, usage_count: 7}\n"
        "  - {resource: 'https://example.org/tides'}\n"
        "  - {resource: 'javascript:alert(1)', title: <b>Odd</b>}\n"
        "  - {resource: ledger77.md, title: Our figures}",
    ),
    ".agents/kb/ledger77.md": concept("Ledger", "private: true"),
    ".agents/old/index.md": "# Old\n",
    ".agents/old/spring.md": concept("Spring", "timestamp: 2019-05-04T10:00:00"),
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Published, from a repository last changed on 9 March 2020."""
    return Project(tmp_path_factory.mktemp("knowledge"), FILES).commit(when="2020-03-09T12:00:00Z").build()


def titles(site, url):
    return [node.text() for node in site.page(url).css("[data-item] strong")]


def badges(site):
    rows = site.page("knowledge/").css("[data-item]")
    return {row.css_first("a").text(): [badge.text() for badge in row.css(".afw-badge")] for row in rows}


def test_by_bundle_type_and_tag(site):
    assert "5 concepts in 2 bundles" in site.text("knowledge/")
    assert titles(site, "knowledge/bundles/old/") == ["Spring"]
    assert titles(site, "knowledge/types/note/") == ["Ebb", "Flood", "Slack", "Spring"]
    assert site.page("knowledge/").css_first(".afw-facts a[href$='project/kb/ebb/']").text() == "tides 1"
    assert "2019-05-04" in site.text("knowledge/bundles/old/")


def test_a_published_site_judges_staleness_by_its_last_change(site):
    assert badges(site) == {
        "Ebb": ["unverified", "stale"],
        "Flood": ["machine-confirmed", "stale after 2020-06-01"],
        "Neap": ["human-reviewed", "deprecated"],
        "Slack": ["unverified", "draft", "stale after 2999-01-01"],
        "Spring": [],
    }


def test_a_local_site_judges_by_the_clock(project):
    local = project(FILES).commit(when="2020-03-09T12:00:00Z").build("--include-private")
    assert badges(local)["Flood"] == ["machine-confirmed", "stale"]


def test_the_readers_clock_brings_a_published_site_up_to_date(browse, site):
    page = browse(site, "project/kb/flood/")
    expect(page.get_by_text("may no longer be true")).to_be_visible()
    expect(page.locator(".afw-badge.afw-warn")).to_have_text("stale")
    page.goto("knowledge/")
    page.locator("[data-list]").get_by_label("Filter by status").select_option("stale")
    expect(page.locator(SHOWN_TITLES)).to_have_text(["Ebb", "Flood"])
    assert accessibility_faults(page) == []
    page.clock.set_fixed_time(datetime(2020, 4, 1))
    page.goto("project/kb/flood/")
    expect(page.get_by_text("may no longer be true")).to_be_hidden()


def test_insights_lists_outdated_concepts_that_are_cited(site):
    items = [" ".join(item.text(separator=" ").split()) for item in site.page("insights/").css("li")]
    assert "Ebb stale Cited by Flood , Slack" in items
    assert "Neap deprecated Cited by Ebb" in items


def test_sources_are_links_where_they_can_be(site):
    page = site.page("project/kb/slack/")
    panel = next(panel for panel in page.css(".afw-panel") if "Our figures" in panel.text())
    assert [link.text() for link in panel.css("a")] == ["The ebb", "https://example.org/tides"]
    assert "usage_count: 7" in panel.text() and "<b>Odd</b>" in panel.text()
    assert "ledger77" not in page.html


def test_a_knowledge_folder_that_is_no_bundle_is_catalogued_without_badges(project):
    site = project({".agents/knowledge/tides.md": "---\nstatus: done\n---\n# Tides\n"}).build()
    assert "1 page in 1 folder" in site.text("knowledge/")
    assert badges(site) == {"Tides": []}


def test_the_example_has_both_versions(example_site):
    assert badges(example_site)["Gateway limits"] == ["unverified", "stale"]
    assert badges(example_site)["Row locks"] == []


def test_a_concept_whose_headings_are_sections_is_headed_by_its_title(example_site):
    headings = example_site.page("user/knowledge/postgres/row-locks/").css("article h1")
    assert [heading.text().strip("¶") for heading in headings] == ["Row locks", "Examples", "Queues", "Citations"]


def test_a_summary_has_no_footnote_number(project):
    text = concept("Retry", body="Pause the dispatcher for 1[^manual] hour.\n\n[^manual]: The manual\n")
    site = project({".agents/knowledge/retry.md": text}).build()
    assert "Pause the dispatcher for 1 hour." in site.text("knowledge/")
