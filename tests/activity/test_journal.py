import pytest

from agentfs_wiki.conventions import journal


@pytest.fixture
def read(project):
    def document(text, name=".agents/log.md"):
        return project({name: text}, git=False).load().workspace.documents[name]

    return document


LOG = """# Directory Update Log

<!-- Append-only. Newest entries at top. -->

## 2026-03-09 14:05
- Added `a.md`,
  on two lines.
  - and a detail
- [OVERRIDE] Second.

A bare paragraph.

```
## 2026-01-01
```

## 2026-03-08

### Skills

* **Update**: third

## Notes

- Not an entry.
"""


@pytest.mark.parametrize("text", [LOG, "\ufeff" + LOG.replace("\n", "\r\n")])
def test_a_log_has_dated_sections_of_bullets_and_paragraphs(read, text):
    first, second = journal.log_sections(read(text))
    assert first.heading == (5, 2, "2026-03-09-1405", "2026-03-09 14:05", "2026-03-09 14:05")
    assert first.entries == (
        (6, "Added a.md, on two lines. · and a detail"),
        (9, "[OVERRIDE] Second."),
        (11, "A bare paragraph."),
    )
    assert (second.heading.when, second.entries) == ("2026-03-08", ((21, "Update: third"),))


@pytest.mark.parametrize(
    ("text", "when"),
    [
        ("[2026-03-09] ingest | Title", "2026-03-09"),
        ("2026-03-09T04:05:59+02:00", "2026-03-09 04:05"),
        ("9 March 2026, 2:05 pm", "2026-03-09 14:05"),
        ("2026-03-09 25:00", "2026-03-09"),
        ("2026-02-30", ""),
        ("YYYY-MM-DD HH:MM", ""),
    ],
)
def test_dates_and_times(text, when):
    assert journal.find_when(text) == when


def test_a_bare_date_is_in_order_beside_any_time_of_that_day(read):
    headings = journal.log_headings(read("## 2026-03-09\n## 2026-03-09 10:00\n## 2026-03-09 11:00\n## 2026-03-01\n"))
    assert [(each.line, each.above.line) for each in journal.out_of_order(headings)] == [(3, 2)]


@pytest.mark.parametrize(
    ("header", "row", "expected"),
    [
        ("Updated | Change", "2026-03-09 14:05 | v1.2.0 — Dry run", ("2026-03-09 14:05", "1.2.0", "Dry run")),
        ("Date | Change", "2026-03-09 | **v1.10** - Dry run", ("2026-03-09", "1.10", "Dry run")),
        ("Date | Change", "2026-03-09 | 2.5 times faster", ("2026-03-09", "", "2.5 times faster")),
        ("Version | Date | Notes", "1.2.0 | 2026-03-09 | Dry run", ("2026-03-09", "1.2.0", "Dry run")),
        ("Updated | Change", "soon | v1.0.0 — Dry run", ("", "1.0.0", "Dry run")),
        ("Tag | Was", "2026-03-09 | Probelauf", ("2026-03-09", "", "Probelauf")),
    ],
)
@pytest.mark.parametrize(("name", "title"), [("CHANGELOG.md", "# x Changelog"), ("SKILL.md", "## Changelog")])
def test_changelog_tables(read, name, title, header, row, expected):
    table = f"| {header} |\n|{'---|' * (header.count('|') + 1)}\n| {row} |\n"
    (found,) = journal.changelog_rows(read(f"{title}\n\n{table}", f".agents/skills/x/{name}"))
    assert (found.line, found.table, (found.when, found.version, found.text)) == (5, 3, expected)
    assert found.anchor.endswith("changelog")


def test_only_tables_under_the_changelog_heading_count(read):
    table = "| Date | Change |\n|---|---|\n| 2026-03-09 | {} |\n".format
    text = f"{table('a')}\n## Changelog Rules\n\n{table('b')}\n## Changelog\n\n{table('c')}\n## Next\n\n{table('d')}"
    assert [row.text for row in journal.changelog(read(text, ".agents/a.md"))] == ["c"]


def test_releases_written_as_headings(read):
    text = "# Changelog\n\n## Unreleased\n\n- x\n\n## [1.2.0] - 2026-03-09\n\n### Added\n\n- One\n- Two\n\n## v1.1\n"
    rows = journal.changelog(read(text, ".agents/CHANGELOG.md"))
    assert [row[:4] for row in rows] == [(7, "2026-03-09", "1.2.0", "One · Two"), (14, "", "1.1", "")]
