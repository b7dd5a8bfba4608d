"""The other browser tests prove something only if their fixture can fail."""

import pytest

from browsing import accessibility_faults, hosted, watched_page


@pytest.mark.parametrize(
    ("html", "fault"),
    [
        ("<script>missing()</script>", "uncaught"),
        ('<img src="/outside-the-sub-path.png">', "404"),
        ('<img src="OTHER/a.png">', "another origin"),
    ],
)
def test_a_fault_in_the_page_fails_the_test(chromium, tmp_path, html, fault):
    with hosted(tmp_path) as url, hosted(tmp_path) as other:
        (tmp_path / "index.html").write_text('<link rel="icon" href="data:,">' + html.replace("OTHER/", other))
        with pytest.raises(AssertionError, match=fault), watched_page(chromium, url) as page:
            page.goto(url, wait_until="networkidle")


def test_axe_finds_faint_text(chromium, tmp_path):
    (tmp_path / "index.html").write_text('<link rel="icon" href="data:,"><p style="color: #ddd">Faint words</p>')
    with hosted(tmp_path) as url, watched_page(chromium, url) as page:
        page.goto(url)
        assert any(fault.startswith("color-contrast") for fault in accessibility_faults(page))
