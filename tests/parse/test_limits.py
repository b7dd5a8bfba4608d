"""Past a limit a file is refused by name. benchmarks/hostile.py shows the time and memory that this takes."""

import os

import pytest

from agentfs_wiki.model import limits
from agentfs_wiki.parse.document import parse_document
from support import skill

DEEP = limits.PAGE_DEPTH + 1
ALIASES = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [{f'*a{n - 1},' * 9}]\n" for n in range(1, 12))

PAST = {
    "bytes": (lambda: "a" * (limits.PAGE_BYTES + 1), "larger than 5 MB"),
    "lines": (lambda: "a\n" * (limits.PAGE_MARKS + 1), "lines, table cells"),
    "filled cells": (lambda: ("|a" * 900 + "\n" + "|-" * 900 + "\n" + "|a\n" * 500 + "\n") * 9, "table cells"),
    "carried bold": (lambda: "a " + "".join(f"<b id={n}>" for n in range(200)) + "\n\na" * 6_000, "elements"),
    "elements": (lambda: ("- " * 40 + "a\n") * 6_500, "elements"),
    "numbered items": (lambda: ("1. " * 50 + "a\n") * 21_000, "markup"),
    "quotes": (lambda: "> " * DEEP + "a", "levels deep"),
    "a run of quotes": (lambda: ">" * 1_000_000, "levels deep"),
    "divs": (lambda: "<div>" * DEEP, "levels deep"),
    "ignored closers": (lambda: "<div>\n" + "<span><div></span></div>" * DEEP, "levels deep"),
    "emphasis": (lambda: "*a " * DEEP + "b" + " a*" * DEEP, "levels deep"),
    "headings": (lambda: "# a\n" * (limits.PAGE_HEADINGS + 1), "headings"),
    "links": (lambda: "[a](b)\n" * (limits.PAGE_LINKS + 1), "links"),
}
WITHIN = {
    "bytes": lambda: "a" * limits.PAGE_BYTES,
    "quotes": lambda: "> " * limits.PAGE_DEPTH + "a",
    "closed tags": lambda: "<details><summary>a</summary>\n\n**b** *c*\n\n</details>\n\n" * 3_000,
    "tags that end themselves": lambda: "<table>\n" + "<tr><td><p>a<br><a name=b>\n" * 1_000,
    "placeholders": lambda: "Copy <a> to <b> or <i>, in <dir> or <span>.\n\n" * 1_000,
    "a wide table": lambda: "|a" * 40 + "|\n" + ("|-" * 40 + "|\n") * 2_000,
}


@pytest.mark.parametrize("kind", PAST)
def test_a_page_past_a_limit_is_refused_and_withheld(kind):
    make, reason = PAST[kind]
    document = parse_document("a.md", make().encode())
    assert [(problem.rule, reason in problem.message) for problem in document.problems] == [("over-limit", True)]
    assert (document.html, document.claims_privacy) == ("", True)


@pytest.mark.parametrize("kind", WITHIN)
def test_a_page_within_the_limits_is_read(kind):
    assert parse_document("a.md", WITHIN[kind]().encode()).problems == ()


@pytest.mark.parametrize(
    ("block", "reason"),
    [(ALIASES, "expands"), ("a: " + "[" * 40_000, "nests"), ("a: " + "b" * 100_000, "longer")],
    ids=["aliases", "depth", "size"],
)
def test_frontmatter_past_a_limit_leaves_the_body(block, reason):
    document = parse_document("a.md", f"---\n{block}\n---\n# Body\n".encode())
    assert [(problem.rule, reason in problem.message) for problem in document.problems] == [("over-limit", True)]
    assert document.headings[0].text == "Body"


def test_refused_files_fail_nothing_and_the_rest_is_built(project):
    links = "[a](skills/deep/SKILL.md#any) ![b](film.png)"
    work = project(
        {".agents/skills/deep/SKILL.md": skill("deep", "<div>" * DEEP), ".agents/film.png": "", ".agents/a.md": links}
    )
    os.truncate(work.path(".agents/film.png"), limits.ATTACHMENT_BYTES + 1)
    assert [(finding.file, finding.rule) for finding in work.findings()] == [
        (".agents/film.png", "over-limit"),
        (".agents/skills/deep/SKILL.md", "over-limit"),
    ]
    site = work.build("--include-private")
    assert "levels deep" in site.text("project/skills/deep/SKILL")
    assert not list(site.folder.rglob("film*"))


def test_a_bundled_file_of_countless_lines_has_no_source_page(project):
    files = {"SKILL.md": skill("s"), "short.txt": "a\n", "long.txt": "\n" * (limits.SOURCE_LINES + 1)}
    site = project({f".agents/skills/s/{name}": text for name, text in files.items()}).build()
    assert [path.name for path in site.folder.glob("project/skills/s/*.txt")] == ["short.txt"]


def test_too_many_files_stop_the_run_and_name_the_folder(project, monkeypatch):
    monkeypatch.setattr(limits, "FILES", 5)
    work = project({f".agents/dump/{number}.md": "" for number in range(5)})
    assert work.run("check").returncode == 0
    done = work.write({".agents/dump/more.md": ""}).run("check")
    assert (done.returncode, ".agents/dump" in done.stderr, "`exclude`" in done.stderr) == (2, True, True)


def test_a_long_target_gives_a_short_finding(project):
    [finding] = project({"AGENTS.md": f"[a]({'a/' * 200_000})"}).findings("broken-link")
    assert len(finding.message + finding.help) < 1_000


def test_a_chain_of_decisions_needs_no_recursion(project):
    entries = (f"## {number}. Rule {number}\n\nSUPERSEDED by {number + 1}.\n\n" for number in range(1, 5_000))
    work = project({".agents/DECISIONS.md": "# Decisions\n\n" + "".join(entries) + "## 5000. Last\n"})
    statuses = [decision["status"] for decision in work.export()["decisions"]]
    assert (len(statuses), statuses.count("superseded")) == (5_000, 4_999)
    assert work.run("check").returncode == 0
