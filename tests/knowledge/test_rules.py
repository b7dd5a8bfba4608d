from datetime import UTC, datetime

import pytest

from agentfs_wiki.conventions.okf import RULES
from agentfs_wiki.conventions.okf.concept import moment

BUNDLE = {".agents/kb/index.md": '---\nokf_version: "0.2"\n---\n# Index\n'}
UNDECLARED = {".agents/kb/index.md": "# Index\n"}
AGENTFS = {"~/.agents/index.md": "# .agents — User Directory Index\n"}


def concept(keys=""):
    return f"---\ntype: Note\n{keys}\n---\nText.\n"


def found(project, files):
    names = {rule.name for rule in RULES}
    findings = project(files, git=False).findings()
    return [(finding.rule, finding.severity, finding.line) for finding in findings if finding.rule in names]


@pytest.mark.parametrize(
    ("name", "text", "rule", "line"),
    [
        ("a.md", "# A\n", "concept-missing-type", 1),
        ("README.md", "---\ntitle: A\ntype:\n---\n", "concept-missing-type", 3),
        ("references/a.md", "---\ntype: [A, B]\n---\n", "concept-missing-type", 2),
        ("a.md", concept("stale_after: 2020-01-01"), "stale-concept", 3),
        ("a.md", concept("stale_after: 90 days"), "concept-invalid-field", 3),
        ("a.md", concept("stale_after: 03/04/2099"), "concept-invalid-field", 3),
        ("a.md", concept("verified: yes"), "concept-invalid-field", 3),
        ("a.md", concept("generated:\n  at: 2026-03-09"), "concept-invalid-field", 4),
        ("a.md", concept("sources:\n  - resource: all orders\n  - id: b"), "concept-invalid-field", 5),
        ("a.md", "---\ntype: Attested Computation\n---\n", "concept-invalid-field", 2),
        ("x/index.md", concept(), "reserved-file-frontmatter", 2),
        ("log.md", "# Log\n## 9 March 2026\n", "malformed-bundle-log", 2),
        ("log.md", "# Log\n## 2026-02-30\n", "malformed-bundle-log", 2),
        ("log.md", "# Log\n## 2026-03-02\n## 2026-03-09\n", "malformed-bundle-log", 3),
    ],
)
def test_a_fault_is_reported_only_in_a_bundle(project, name, text, rule, line):
    assert found(project, BUNDLE | {f".agents/kb/{name}": text}) == [(rule, "warning", line)]
    assert found(project, {f".agents/knowledge/{name}": text}) == []


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", concept("status: accepted\nunknown: [key]\nstale_after:\nverified: null\nsources: []")),
        ("a.md", concept("stale_after: 2999-01-01T00:00:00+02:00")),
        ("a.md", concept("stale_after: 2020-01-01\nstatus: Deprecated")),
        ("a.md", concept("verified: { by: 'human:a', at: 2026-03-09 }\ngenerated: { by: tool/1 }")),
        ("a.md", concept("sources:\n  - resource: index.md\n  - resource: https://example.org/gone.md")),
        ("a.md", concept("sources:\n  - resource: every note written as .md")),
        ("a.md", "---\ntype: Attested Computation\nruntime: python\n---\n"),
        ("a.md", "---\ntitle: Use when: windy\n---\n"),
        ("AGENTS.md", "# Rules\n"),
        ("log.md", "---\ntype: Log\n---\n# Log\n## 2026-03-09\n### Detail\n## 2026-03-02 14:05\n"),
    ],
)
def test_what_the_format_allows(project, name, text):
    assert found(project, BUNDLE | {f".agents/kb/{name}": text}) == []


def test_a_source_that_is_not_there_is_info(project):
    files = BUNDLE | {".agents/kb/a.md": concept("sources:\n  - resource: gone.md")}
    assert found(project, files) == [("concept-missing-source", "info", 4)]


def test_keys_of_0_2_are_only_advice_where_it_is_not_declared(project):
    files = UNDECLARED | {".agents/kb/a.md": concept("verified: yes")}
    assert found(project, files) == [("concept-invalid-field", "info", 3)]


def test_a_repositorys_own_readme_is_info(project):
    files = {"index.md": BUNDLE[".agents/kb/index.md"], "README.md": "# Read me\n"}
    assert found(project, files) == [("concept-missing-type", "info", 1)]


def test_agentfs_forbids_frontmatter_in_a_log_and_judges_its_order_itself(project):
    log = concept() + "## 2026-03-02\n## 2026-03-09\n"
    assert found(project, AGENTFS | {"~/.agents/knowledge/a/log.md": log}) == [
        ("reserved-file-frontmatter", "warning", 2)
    ]


@pytest.mark.parametrize(
    ("written", "hour"),
    [
        ("2026-03-09", 0),
        ("9 March 2026", 0),
        ("2026/3/9", 0),
        ("2026-03-09T10:00:00Z", 10),
        ("2026-03-09 10:00", 10),
        ("2026-03-09T12:00:00+02:00", 10),
        ("2026-03-09 12:00:00 +02:00", 10),
    ],
)
def test_spellings_of_a_moment(written, hour):
    assert moment(written) == datetime(2026, 3, 9, hour, tzinfo=UTC)
