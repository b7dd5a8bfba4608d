import pytest

from agentfs_wiki.site.templates import with_code


@pytest.mark.parametrize(
    ("text", "html"),
    [("Set `a: <b>` <i>.", "Set <code>a: &lt;b&gt;</code> &lt;i&gt;."), ("A lone ` <b>", "A lone ` &lt;b&gt;")],
)
def test_backticks_become_code_and_all_else_stays_text(text, html):
    assert with_code(text) == html


def test_a_title_is_in_the_header_only_if_the_heading_differs(project):
    bodies = {"same": "# Tides", "none": "Words.", "other": "# Moon"}
    site = project({f".agents/{name}.md": f"---\ntitle: Tides\n---\n{body}\n" for name, body in bodies.items()}).build()
    assert [name for name in bodies if site.page(f"project/{name}/").css(".afw-fields")] == ["other"]
