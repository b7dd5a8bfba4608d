"""Pages from which no decision, or no wrong date, must be read."""

import pytest


@pytest.mark.parametrize(
    ("file", "text"),
    [
        (".agents/threats.md", "# Threats\n\n## D-1: Floods\n\n## D-2: Locks\n\n## T-1: Forged decisions\n"),
        ("docs/decisions.md", "# Decisions\n\n## Decision: [Title]\n\nWhat.\n\n## Related files\n\nNone.\n"),
        (".claude/skills/s/references/decisions.md", "# Decisions\n\n## Their shape\n\nA table.\n\n## Links\n\nFew.\n"),
    ],
)
def test_a_page_that_only_looks_like_a_register(project, file, text):
    assert project({"AGENTS.md": "Text.", file: text}).export()["decisions"] == []


@pytest.mark.parametrize(("accepted", "date"), [("2025-02-03", "2025-02-03"), ("null", "2025-01-02")])
def test_the_day_of_acceptance_outranks_that_of_the_proposal(project, accepted, date):
    text = f"---\nstatus: accepted\nproposed_date: 2025-01-02\naccepted_date: {accepted}\n---\n# Use queues\n"
    assert [each["date"] for each in project({"docs/adr/0001-a.md": text}).export()["decisions"]] == [date]


@pytest.mark.parametrize("status", ["", "Status: Approved\n\n"])
def test_a_review_of_a_record_decides_nothing(project, status):
    review = f"# Review\n\n{status}## Decision 1: Queues\n\nToo slow.\n\n## Decision 2: Retries\n\nFine.\n"
    files = {"docs/adr/0007-a.md": "# 7. Use queues\n\nStatus: Accepted\n", ".agents/notes/ADR-0007-review.md": review}
    assert [each["title"] for each in project(files).export()["decisions"]] == ["Use queues"]
