"""Anchors are GitHub's."""

import pytest

from agentfs_wiki.parse.document import parse_document


def anchors(text):
    return [heading.anchor for heading in parse_document("a.md", text.encode()).headings]


@pytest.mark.parametrize(
    ("heading", "anchor"),
    [
        ("Load & unload", "load--unload"),
        ("Berths — north", "berths--north"),
        ("`--keep` or `max_age()`", "--keep-or-max_age"),
        ("⛴ Sailings", "-sailings"),
        ("Weather ☂️", "weather-\ufe0f"),
        (":ship: Fleet", "ship-fleet"),
        ("Überfahrt", "überfahrt"),
        ("U\u0308ber", "u\u0308ber"),
        ("Паром и порт", "паром-и-порт"),
        ("時刻表（夏）", "時刻表夏"),
        ("नौका", "नौका"),
        ("Deck m³ ½ Ⅳ ⓑ", "deck-m--ⅳ-ⓑ"),
        ("a\xa0b\tc", "abc"),
        ("[Tide](tide.md) **table** &amp; <kbd>more</kbd>", "tide-table--more"),
        ("![logo](a.png) Home", "-home"),
        ("Fares {#prices}", "fares-prices"),
        ("v2.1/ports ##", "v21ports"),
        ("Run <name> now", "run--now"),
    ],
)
def test_a_headings_anchor(heading, anchor):
    assert anchors(f"## {heading}") == [anchor]


def test_repeats_are_numbered_across_levels():
    assert anchors("# Log\n## Log\n### Log 1\n<h2>Log</h2>\n\nLog\n---") == [
        "log",
        "log-1",
        "log-1-1",
        "log-2",
        "log-3",
    ]


def test_what_counts_as_a_heading():
    assert anchors("#12\n\n   ## In\n\n    # Code\n\n- ```\n  # Fenced\n  ```\n\n> # Quoted\n<!--\n# No\n-->") == [
        "in",
        "quoted",
    ]


@pytest.mark.parametrize(
    "html",
    ['<a name="x"></a>', "<A NAME=x>", "<span id='x'>", '<a\nname="x" title="a b">', '<img alt="a > b" id="x">'],
)
def test_an_explicit_anchor(html):
    assert parse_document("a.md", f"Text {html}".encode()).anchors == {"x"}


@pytest.mark.parametrize("html", ["`<a id=x>`", "<!-- <a id=x> -->", "<img name=x>", '<rule id="x">'])
def test_what_is_no_anchor(html):
    assert parse_document("a.md", f"Text {html}".encode()).anchors == set()
