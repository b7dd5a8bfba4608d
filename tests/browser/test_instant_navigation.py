"""Material's `navigation.instant` swaps pages without loading them, and a module runs only once for each load."""

from playwright.sync_api import expect

from browsing import hosted, watched_page
from support import skill

CONFIG = """\
site_name: Docs
site_url: {url}
theme: {{name: material, font: false, features: [navigation.instant]}}
plugins: [search, {{agentfs-wiki: {{mount: agents}}}}]
"""


def test_a_mounted_wiki_works_however_its_pages_are_reached(project, chromium):
    skills = {f".agents/skills/s{number}/SKILL.md": skill(f"s{number}") for number in range(12)}
    made = project({**skills, "docs/index.md": "# Docs\n\n[To the skills](agents/skills/index.md)\n"})
    with hosted(made.folder / "site") as url, watched_page(chromium, url) as page:
        made.write({"mkdocs.yml": CONFIG.format(url=url)}).build()

        def filters_work():
            page.locator(".afw-controls input[type=search]").first.fill("s11")
            expect(page.locator("[data-item]:visible")).to_have_count(1)

        page.goto("", wait_until="networkidle")
        page.evaluate("window.notReloaded = true")
        page.get_by_role("link", name="To the skills").click()
        filters_work()
        assert page.evaluate("window.notReloaded")
        page.go_back()
        page.get_by_role("link", name="To the skills").click()
        filters_work()
        page.locator("[data-item]:visible a").first.click()
        expect(page.locator("[data-source] h1")).to_contain_text("s11")
        page.wait_for_load_state("networkidle")
        page.go_back()
        filters_work()
