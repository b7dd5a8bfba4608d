import pytest

IGNORE = "<!-- agentfs-wiki: ignore broken-link -->"
DEAD = "[x](gone.md)"


def found(project, text):
    return [(finding.rule, finding.line) for finding in project({".agents/a.md": text}, git=False).findings()]


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        (f"{IGNORE}\n{DEAD}\n{DEAD}\n", [3]),
        (f"{IGNORE}\r\n\r\n\r\n{DEAD}", []),
        (f"{DEAD}\n\n{IGNORE}\n", [1]),
        (f"{DEAD} {IGNORE}\n{DEAD}\n", [2]),
        (f"| a |\n|---|\n| {DEAD} {IGNORE} |\n| {DEAD} |\n", [4]),
        (f"> {IGNORE}\n>\n> {DEAD}\n", []),
        (f"- one\n  {IGNORE}\n- {DEAD}\n- {DEAD}\n", [4]),
        (f"{IGNORE}\n<!-- agentfs-wiki: ignore broken-anchor -->\n{DEAD} [y](#no)\n", []),
        (f"<!-- agentfs-wiki: ignore broken-anchor --> {IGNORE}\n{DEAD} [y](#no)\n", []),
        (f"<!--agentfs-wiki:ignore broken-anchor,broken-link-->\n{DEAD} [y](#no)\n", []),
        (f"<!--\n  agentfs-wiki: ignore broken-link\n  The release job writes it.\n-->\n{DEAD}\n{DEAD}\n", [6]),
        (f"<!-- agentfs-wiki: ignore broken-link -- written later -->\n{DEAD}\n", []),
        (f"<!-- agentfs-wiki: ignore broken-link: written later -->\n{DEAD}\n", []),
        (f"<!-- agentfs-wiki: ignore broken-anchor -->\n{DEAD}\n", [2]),
        (f"{DEAD}\n\n<!-- agentfs-wiki: ignore-file broken-link -->\n\nText\n{DEAD}\n", []),
        (f"<!-- agentfs-wiki: ignore-file broken-link -->\n---\ntitle: A\n---\n{DEAD}\n", []),
        (f"---\n# agentfs-wiki: ignore-file broken-link\ntitle: A\n---\n{DEAD}\n", []),
        (f"# agentfs-wiki: ignore broken-link\n{DEAD}\n", [2]),
        (f"`{IGNORE}` {DEAD}\n{DEAD}\n", [1, 2]),
        (f"``{IGNORE}`` {DEAD}\n", [1]),
        (f"A ` and `` b `` {DEAD} {IGNORE}\n", []),
        (f"```\n<!-- agentfs-wiki: ignore-file broken-link -->\n```\n{DEAD}\n", [4]),
        (f"Text\n\n    <!-- agentfs-wiki: ignore-file broken-link -->\n\n{DEAD}\n", [5]),
    ],
)
def test_what_a_comment_silences(project, text, lines):
    assert found(project, text) == [("broken-link", line) for line in lines]


def test_a_yaml_comment_silences_the_next_key(project):
    text = (
        "---\na: 1\n# agentfs-wiki: ignore duplicate-key\na: 2\na: 3 # agentfs-wiki: ignore duplicate-key\na: 4\n---\n"
    )
    assert found(project, text) == [("duplicate-key", 6)]


def test_a_comment_stays_in_its_file(project):
    files = {".agents/a.md": "<!-- agentfs-wiki: ignore-file broken-link -->\n", ".agents/b.md": DEAD}
    assert [finding.file for finding in project(files).findings()] == [".agents/b.md"]


@pytest.mark.parametrize(
    ("directive", "message", "advice"),
    [
        ("ignore brokn-link", "There is no rule 'brokn-link'.", "Did you mean 'broken-link'?"),
        ("ignore BROKEN_LINK", "There is no rule 'BROKEN_LINK'.", "Did you mean 'broken-link'?"),
        ("ignore", "This comment names no rule.", "explain"),
        ("disable broken-link", "'disable' is not something that a comment can ask for.", "`ignore RULE`"),
        ("ignore broken-anchor as it is new", "Words after the rule are taken for more rules.", "` -- `"),
    ],
)
def test_a_comment_that_cannot_work_says_so(project, directive, message, advice):
    comment, link = project({".agents/a.md": f"\n<!-- agentfs-wiki: {directive} -->\n{DEAD}\n"}).findings()
    assert (comment.rule, comment.line, comment.message, link.rule) == ("unknown-rule", 2, message, "broken-link")
    assert advice in comment.help


def test_thousands_of_comments(project):
    assert found(project, f"{IGNORE}\n" * 5000 + f"{DEAD}\n{DEAD}\n") == [("broken-link", 5002)]
