"""What is a link, and where it stands."""

import pytest

from agentfs_wiki.parse.document import parse_document


def links(text):
    return [link[:4] for link in parse_document("a.md", text.encode()).links]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ('é 🚢 [a](b.md "title")', ("link", "b.md", 1, 5)),
        ("---\nk: v\n---\n\n![a](<b c.png>)", ("image", "b%20c.png", 5, 1)),
        ("[a](b(1).md)", ("link", "b(1).md", 1, 1)),
        ("See [a][R].\n\n[r]: b.md\n[unused]: c.md", ("link", "b.md", 1, 5)),
        ("[r]: b.md\n[s]:\n  c.md\nSee [r].", ("link", "b.md", 4, 5)),
        ("|a|b|\n|-|-|\n|x|[a](b.md)|", ("link", "b.md", 3, 4)),
        ("Steps:\n- a\n  - b\n    - [c](b.md)", ("link", "b.md", 4, 7)),
        ("> [!TIP]\n> [a](b.md)", ("link", "b.md", 2, 3)),
        ("a[^n]\n\n[^n]: [a](b.md)", ("link", "b.md", 3, 7)),
        ("<rules>\n\n[a](b.md)\n\n</rules>", ("link", "b.md", 3, 1)),
        ("A <title> and <template>.\n\n[a](b.md)", ("link", "b.md", 3, 1)),
        ("<p>\n  <img\n    alt='>' src='b.png'>\n</p>", ("image", "b.png", 3, 13)),
        ("`href=b.md` <A HREF=b.md>a</A>", ("link", "b.md", 1, 16)),
        ('<a data-sourcepos="9:9-9:9" href="b&amp;c.md">', ("link", "b&c.md", 1, 29)),
        ('<picture><source srcset="b.png 2x"></picture>', ("image", "b.png", 1, 18)),
        ("`[[b]]` and [[b|words]]", ("wikilink", "b", 1, 13)),
        ("|a|\n|-|\n|[[b\\|words]]|", ("wikilink", "b", 3, 2)),
    ],
)
def test_a_link_and_its_place(text, found):
    assert links(text) == [found]


@pytest.mark.parametrize(
    "text",
    [
        "`[a](b)` and `` `[[c]]` `` and `<a href=d>`",
        "````\n```\n[a](b)\n```\n[a](b)\n````",
        "~~~\n[a](b)",
        "    [a](b)",
        "1. x\n   ```\n\n   [a](b)\n   ```",
        "> ```\n> [a](b)",
        "<!--\n\n[a](b) <img src=c>\n\n-->",
        "x <!-- [a](b) [[c]] --> y",
        "<pre>\n\n[a](b)\n</pre>",
        "<div>\n[a](b)\n</div>",
        "\\[a](b) and \\[\\[c]]",
        "[a](b c.md) and [a] (b) and [a][undefined]",
        "if [[ -f a ]] or [[:alpha:]]",
        "---\nsee: '[a](b)'\n---\n",
    ],
)
def test_link_shaped_text_is_no_link(text):
    assert links(text) == []
