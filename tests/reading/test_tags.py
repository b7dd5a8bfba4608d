def test_a_shared_tag_has_a_page_and_a_lone_one_leads_to_its_only_page(project):
    site = project(
        {".agents/a.md": "---\ntags: [Ropes, knots]\n---\n# A\n", ".agents/b.md": "---\ntags: ropes\n---\n# B\n"}
    ).build()

    def targets(url):
        return {link.text().split()[0]: link.attributes["href"] for link in site.page(url).css("article a.afw-tag")}

    assert targets("tags/") == {"knots": "../project/a/", "Ropes": "../tags/ropes/"}
    assert targets("project/a/") == {"Ropes": "../../tags/ropes/", "knots": "../../tags/"}
    assert [link.text() for link in site.page("tags/ropes/").css(".afw-list a")] == ["A", "B"]
    assert "tags/knots/index.html" not in site.files()
