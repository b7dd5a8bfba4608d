from hypothesis import given, settings
from hypothesis import strategies as st

from agentfs_wiki.parse.markdown import to_html
from agentfs_wiki.parse.raw_html import may_hold_raw_html

PIECES = [
    *("<rules>", "<!-- c -->", "`<x>`", "a < b", "\\<", "&lt;", "&LT;", "&#60;", "&nvlt;", "<https://a.example>"),
    *('\n\n[r]: u "<<"\n\n', "[r]", "![<](i)", '[t](u "<")', "\n```<\n<\n```\n", "\n\n", "\n# ", "\n> [!NOTE] <\n"),
]


@settings(max_examples=1000)
@given(st.lists(st.sampled_from(PIECES), max_size=6).map(" ".join))
def test_raw_html_is_never_overlooked(markdown):
    html = to_html(markdown)
    assert may_hold_raw_html(markdown, html) or ("<rules>" not in html and "<!--" not in html)


def test_angle_brackets_in_code_take_the_short_way():
    markdown = "Run `a <b>`.\n\n```\ncat < x\n```\n"
    assert not may_hold_raw_html(markdown, to_html(markdown))
