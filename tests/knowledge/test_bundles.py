import pytest

from agentfs_wiki.conventions.okf import Knowledge

TYPED = "---\ntype: Note\n---\nText.\n"
PLAIN = "# Page\n"
DECLARING = '---\nokf_version: "0.2"\n---\n# Index\n'
USER_INDEX = {"~/.agents/index.md": "# .agents — User Directory Index\n"}


def bundles(project, files, **settings):
    claim = project(files, git=False).load(**settings).everything.conventions.claim(Knowledge)
    return {bundle.folder: len(bundle.concepts) for bundle in claim.bundles} if claim else {}


def under(folder, **files):
    return {f"{folder}/{name.replace('__', '/')}.md".lstrip("/"): text for name, text in files.items()}


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (under(".agents/kb", index=DECLARING, a=PLAIN, deep__b=PLAIN), {".agents/kb": 2}),
        (under(".agents/kb", index=PLAIN, log=PLAIN, a=TYPED, b=TYPED, c=PLAIN), {".agents/kb": 3}),
        (under("", index=PLAIN, README=PLAIN, x__index=PLAIN, x__a=TYPED, x__b=TYPED), {"": 3}),
        (
            USER_INDEX | under("~/.agents/knowledge", tides__a=PLAIN, tides__deep__b=PLAIN, tides__samples__c=PLAIN),
            {"~/.agents/knowledge": 0, "~/.agents/knowledge/tides": 2},
        ),
        (
            under(".agents", index=PLAIN, notes=PLAIN, knowledge__index=PLAIN, knowledge__a=TYPED, knowledge__b=TYPED),
            {".agents/knowledge": 2},
        ),
        (
            under(".agents", index=PLAIN, notes=PLAIN, kb__index=PLAIN, kb__a=TYPED, kb__b=TYPED),
            {".agents/kb": 2},
        ),
        (under(".agents/skills/s", SKILL=PLAIN, kb__index=DECLARING, kb__a=PLAIN), {".agents/skills/s/kb": 1}),
        (under(".agents/kb", index=PLAIN, a=TYPED, b=PLAIN), {}),
        (under(".agents/kb", a=TYPED, b=TYPED), {}),
        (under(".agents/knowledge", index=PLAIN, a=PLAIN), {}),
        (under(".agents", index=PLAIN, memory__qa__a=TYPED, memory__qa__b=TYPED), {}),
        (under(".agents/skills/s", SKILL=PLAIN, references__index=PLAIN, references__a=TYPED), {}),
    ],
)
def test_which_folders_are_bundles(project, files, expected):
    assert bundles(project, files) == expected


def test_a_setting_forces_it_on_or_off(project):
    plain = under(".agents/knowledge", a=PLAIN)
    assert bundles(project, plain, conventions={"okf": True}) == {".agents/knowledge": 1}
    assert bundles(project, under(".agents/kb", index=DECLARING, a=TYPED), conventions={"okf": False}) == {}


def test_a_slash_starts_at_either_bundle_root_and_then_at_the_repository(project):
    links = "[a](/a.md) [b](/tides/a.md) [c](/AGENTS.md)\n[d](/gone.md)\n"
    files = under(".agents/knowledge", index=PLAIN, tides__a=TYPED, tides__deep__b=TYPED + links)
    findings = project(files | {"AGENTS.md": PLAIN}).findings()
    assert [(finding.rule, finding.line) for finding in findings] == [("broken-link", 6)]


def test_sources_and_citations_are_edges(project):
    sources = "".join(
        f"  - resource: {path}\n" for path in ("/a.md", "x/b.md", "c%20(1).md", "https://example.org/a.md")
    )
    files = under(".agents/kb", index=DECLARING, a=TYPED, x__b=TYPED) | {
        ".agents/kb/x/c (1).md": TYPED,
        ".agents/kb/x/new.md": f"---\ntype: Note\nsources:\n{sources}---\n",
        ".agents/kb/old.md": TYPED + "[A](a.md)\n# Citations\n[1] [A](a.md)\n# Also\n[B](x/b.md)\n",
    }
    edges = [
        (edge["from"][11:], edge["to"][11:], edge["kind"], edge["line"]) for edge in project(files).export()["edges"]
    ]
    assert sorted(edges) == [
        ("old.md", "a.md", "cites", 7),
        ("old.md", "a.md", "link", 5),
        ("old.md", "x/b.md", "link", 9),
        ("x/new.md", "a.md", "cites", 4),
        ("x/new.md", "x/b.md", "cites", 5),
        ("x/new.md", "x/c (1).md", "cites", 6),
    ]
