import pytest
from decisions.deciding import REGISTER, adr, read, relations

D1, D2 = "2026-03-09", "2026-04-01"
NUMBERED = [("1", "Use files"), ("2", "Use UTC")]
UNNUMBERED = [(None, "Use files"), (None, "Use UTC")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("## 1. Use files\n\nA.\n\n### 1. Why\n\n### 2. How\n\n### 3. When\n\n## 2. Use UTC\n\nB.", NUMBERED),
        ("## Log\n\n### 2 — Use UTC\n\nB.\n\n### 1 — Use files\n\nA.", NUMBERED[::-1]),
        ("## D1: Use files\n\nA.\n\n## D2. Use UTC\n\nB.\n\n## Q1: Open?\n\n## Q2: Shut?", NUMBERED),
        (f"## D-001: Use files — {D1}\n\nA.\n\n## D-002 · {D2} · Use UTC\n\nB.", NUMBERED),
        ("## #001 - Use files\n\nA.\n\n## #002 - Use UTC\n\nB.", NUMBERED),
        (f"## [{D1}] DEC-1: Use files\n\nA.\n\n## [{D2}] DEC-2: Use UTC\n\nB.", NUMBERED),
        ("## 1. Storage\n\n### Decision 1: Use files\n\n## 2. Time\n\n### Decision 2: Use UTC\n", NUMBERED),
        ("## ARCH-01: Use files\n\nA.\n\n## ARCH-02: Use UTC\n\nB.", NUMBERED),
        ("## D1: Use files\n\n### D1.1 Which\n\n## D2: Use UTC\n\n## D1 (amended): later\n", NUMBERED),
        ("| ID | Title |\n|-|-|\n| D1 | Use files |\n| D2 | Use UTC |\n\n## D2: Use UTC\n\nB.", NUMBERED),
        (f"1. **Use files ({D1}).** A.\n   1. Point.\n2. **Use UTC.** B.", NUMBERED),
        ("1. Use files. A.\n1. Use UTC. B.", NUMBERED),
        ("## Storage\n\n1. Use files. A.\n\n## Time\n\n2. Use UTC. B.", NUMBERED),
        ("- **D-001 — Use files:** A.\n- **D-002** — Use UTC. B.", NUMBERED),
        ("**D1. Use files.** A.\n\nMore.\n\n**D2. Use UTC.** B.", NUMBERED),
        (
            "| # | When | Decision | Why |\n|-|-|-|-|\n| D001 | M1 | Use files | A |\n| D002 | M2 | Use UTC | B |",
            NUMBERED,
        ),
        ("| # | Decision |\n|-|-|\n| 1 | Use files |\n| 2 | Use UTC |\n\n## Status values\n\nSome.", NUMBERED),
        (
            f"## Usage\n\n- Add.\n\n## Log\n\n| Date | Decision |\n|-|-|\n| {D1} | Use files |\n| {D2} | Use UTC |",
            UNNUMBERED,
        ),
        (f"## {D1}: Use files\n\nA.\n\n## {D2} — Use UTC\n\nB.\n\n## Open questions\n\nC.", UNNUMBERED),
        (f"## {D1}\n\n### Use files\n\nA.\n\n### Use UTC\n\nB.", UNNUMBERED),
        (f"## {D1}\n\n- Use files. A.\n- Use UTC. B.", UNNUMBERED),
        (f"- {D1}: Use files. A.\n- **{D2}** — Use UTC. B.", UNNUMBERED),
        (
            "## Purpose\n\nP.\n\n## Use files\n\nA.\n\n1. x\n2. y\n3. z\n\n## Use UTC\n\nB.\n\n## See also\n\nC.",
            UNNUMBERED,
        ),
        ("## Use files\n\n### Context\n\nA.\n\n### Decision\n\nA.\n\n## Use UTC\n\n### Context\n\nB.", UNNUMBERED),
        ("## Core\n\n### Use files\n\n**Why:** A.\n\n### Use UTC\n\n**Why:** B.", UNNUMBERED),
        (f"**{D1} — Use files**\nA.\n\n**Why:** A.\n\n**{D2} — Use UTC**\nB.", UNNUMBERED),
        (f"## 2026\n\n### {D1} Use files\n\nA.\n\n### {D2} Use UTC\n\nB.", UNNUMBERED),
        ("## 09 March 2026: Use files\n\nA.\n\n## 09/13/2026 — Use UTC\n\nB.", UNNUMBERED),
        ("## 1 Use files\n\nA.\n\n##\u00a02 Use UTC\n\nB.", NUMBERED),
        (f"## Rules\n\n1. Append.\n\n## Entries\n\n1. **Use files ({D1}).** A.\n2. **Use UTC.** B.", NUMBERED),
        (f"## {D1}\n\n**Decision:** Use files.\n\n## {D2}\n\n**Decision:** Use UTC. B.", UNNUMBERED),
        ("## D1: Use files\n\nA.\n\n## Use UTC\n\nStatus: accepted\n\n## Risks\n\nC.", [NUMBERED[0], UNNUMBERED[1]]),
        ("- Use files. A.\n- Use UTC. B.", UNNUMBERED),
        ("- **Use files.** A.\n- **Use UTC.** B.", UNNUMBERED),
        ("## ADR-20260309-use-files\n\nA.", [(None, "Use files")]),
        ("## 40. Use files\n\nA.", [("40", "Use files")]),
        (
            "## HTTP 2 everywhere\n\nA.\n\n## 3 retries at most\n\nB.",
            [(None, "HTTP 2 everywhere"), (None, "3 retries at most")],
        ),
        ("## D-0001 — <Decision title>\n\n- Date: YYYY-MM-DD", []),
        ("## Template\n\n### D-001: Name it\n\n- Status:", []),
        ("```\n## 1. Use files\n```\n\n<!--\n## 2. Use UTC\n-->", []),
        ("- Append only.\n- Be brief.\n\n```\n## N. Title\n```", []),
        ("Nothing yet.", []),
        ("## 1. Use files\n\n**Decision A:** X\n\n**Decision B:** Y\n\n## 2. Use UTC\n\nB.", NUMBERED),
        ("## Active decisions\n\n- None yet.\n\n## Superseded decisions\n\n- (none)", []),
        (
            f"## {D1} Use files\n\n### Decision 1: X\n\n### Decision 2: Y\n\n## {D1} Use UTC\n\n## {D2} Be brief\n",
            [*UNNUMBERED, (None, "Be brief")],
        ),
        ("## 1. Aim\n\n## 2. Decisions\n\n### D1: Use files\n\n### D2: Use UTC\n\n## 3. Risks\n", NUMBERED),
        ("## M3-D1 — Use files\n\nA.\n\n## M3-D2 — Use UTC\n\nB.", NUMBERED),
        ("## Use files (ADR-001)\n\nA.\n\n## Use UTC — ADR-002\n\nB.", NUMBERED),
        ("## Use files\n\n- **ID:** D-1\n\n## Use UTC\n\n- **ID:** D-2", NUMBERED),
        ("## Use files (D1)\n\nA.\n\n## Use UTC\n\nB.", [(None, "Use files (D1)"), UNNUMBERED[1]]),
        ("## Decision A: Use files\n\nA.\n\n## Decision AB — Use UTC\n\nB.", [("A", "Use files"), ("AB", "Use UTC")]),
        ("## D1: Use files\n\nA.\n\n## D1′: Use UTC\n\nB.", [NUMBERED[0], ("1′", "Use UTC")]),
        ("## IO-001: Use files\n\n## IO-002: Use UTC\n\n## UI-001: C\n", [*NUMBERED, ("1", "C")]),
        ("## Use files\n\nStatus: retired\n\n## Use UTC\n\nB.\n\n## C\n\nC.", [*UNNUMBERED, (None, "C")]),
        (
            f"## {D1} Use files\n\nWhy: A.\n\n## {D1} Use UTC\n\nB.\n\n## {D2} Be brief\n\nC.",
            [*UNNUMBERED, (None, "Be brief")],
        ),
        (
            "## Core\n\n### Use files\n\nWhy: A.\n\n### C\n\nWhy: C.\n\n## Use UTC\n\nWhy: B.",
            [UNNUMBERED[0], (None, "C"), UNNUMBERED[1]],
        ),
        (
            "## Current decisions\n\n- **Use files.** A.\n- **Use UTC.** B.\n\n## Think again if\n\n- We grow.",
            UNNUMBERED,
        ),
        (
            "| ID | Decision |\n|-|-|\n| D1 | Use files |\n| D2 | Use UTC |\n\n## Rejected options\n\n### D1: X",
            NUMBERED,
        ),
    ],
)
def test_shapes_of_a_register(project, text, expected):
    found = read(project, f"# Decisions\n\n{text}\n")
    assert [(each.number, each.title) for each in found.by_id.values()] == expected


@pytest.mark.parametrize(
    ("heading", "body", "status", "date"),
    [
        ("A", f"- Status: Approved\n- Date: {D1}", "accepted", D1),
        ("A", f"**Date**: {D1}\n**Status**: Pending", "proposed", D1),
        ("A", "> **Status:** Rejected — too slow\n\n**Date:** 9 March 2026 (updated after review)", "rejected", D1),
        ("A", "Status: deprecated. Decision Date: March 9, 2026", "deprecated", D1),
        ("A", f"### 状态\n\n采纳（{D1}）", "accepted", D1),
        ("A", f"### Status\n\nProposed\n\n### Date\n\n{D1}", "proposed", D1),
        ("A", f"### Status\n\nProposed\n\nAccepted on {D1}", "accepted", D1),
        ("A", f"| Status | Date |\n|-|-|\n| Draft | {D1} |", "proposed", D1),
        ("A", f"Decided {D1}. The launch is on {D2}.", "accepted", D1),
        ("A", f"The launch is on {D2}. HTTP status: 404 is rejected.", "accepted", None),
        ("A", "Date: 03/04/2026", "accepted", None),
        ("A", "Status: Soaking", "accepted", None),
        ("A", "Status: Implemented (the old client is deprecated)", "accepted", None),
        (f"A ({D1}) [SUPERSEDED]", "", "superseded", D1),
        (f"A (proposed, {D1})", "", "proposed", D1),
        ("~~A~~", "", "deprecated", None),
        ("A", f"**Decision ({D1}):** We do.", "accepted", D1),
        ("A", f"We do. — {D1}", "accepted", D1),
    ],
)
def test_status_and_date(project, heading, body, status, date):
    (found,) = read(project, f"## 1. {heading}\n\n{body}\n").by_id.values()
    assert (found.title, found.status, found.date) == ("A", status, date)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("## D-1: A [PARTIALLY SUPERSEDED by D-2: ports]\n\n## D-2: B", "2~1"),
        ("## D-1: A\n\n## D-2: B (supersedes D-1)", "2>1"),
        (f"## D-1 · {D1} · Superseded by D-2 · A\n\n## D-2: B", "2>1"),
        ("## ~~D-1: A~~ — superseded by D-2\n\n## D-2: B", "2>1"),
        ("1. **A.** Text. SUPERSEDED by 2\n2. **B.** Text.", "2>1"),
        ("1. **A.** Text\n2. **B.** no full stop **Supersedes:** 1.", "2>1"),
        ("1. ~~Use files.~~ Superseded by 2.\n2. Use UTC.", "2>1"),
        ("- **D-1 — Partially superseded by D-2: A.** Text.\n- **D-2 — B.** Text.", "2~1"),
        ("| ID | Decision | Status |\n|-|-|-|\n| D1 | A | Superseded by D2 |\n| D2 | B | Active |", "2>1"),
        ("| ID | Decision | Supersedes |\n|-|-|-|\n| D1 | A | — |\n| D2 | B | D1 |", "2>1"),
        (f"## {D1}: A\n\nStatus: superseded by {D2}\n\n## {D2}: B\n\nStatus: accepted", "B>A"),
        ("## Decision A: X\n\n## Decision B: Y\n\nSupersedes decision A.", "B>A"),
        ("## M3-D1: A\n\n## M3-D2: B\n\nSupersedes D1.", "2>1"),
        ("## D1: A\n\n## D2: B\n\n## D3: C\n\n## D4: D\n\nSupersedes D1-D3.", "4>1 4>2 4>3"),
        *(
            (f"## {D1}: Tape\n\nA.\n\n## {D1}: Clocks\n\nB.\n\n## {D2}: Disks\n\n{said}", expected)
            for said, expected in [
                (f"Supersedes the {D1} tape decision.", "Disks>Tape"),
                (f"Supersedes: {D1} — clocks", "Disks>Clocks"),
                (f"This replaces the tape decision of {D1}.", "Disks>Tape"),
                (f"Supersedes the speed limit in the {D1} tape entry.", "Disks~Tape"),
                (f"Supersedes the {D1} tape decision. Its labels rule still stands.", "Disks~Tape"),
                (f"Supersedes the {D1} decision.", ""),
                (f"Supersedes the {D1} paper decision.", ""),
            ]
        ),
    ],
)
def test_relations_in_an_entrys_own_line(project, text, expected):
    assert relations(read(project, f"# Decisions\n\n{text}\n")) == expected


@pytest.mark.parametrize(
    "files",
    [
        {
            "docs/adr/0001-old.md": f"# Old\n\n* Status: superseded by [2](0002-new.md) <!-- x -->\n* Date: {D1}\n",
            "docs/adr/0002-new.md": "# New\n\n* Status: accepted\n",
            "docs/adr/index.md": "# Index\n\n1. [Old](0001-old.md)\n2. [New](0002-new.md)\n",
            "docs/adr/template.md": "# [title]\n\n* Status: superseded by ADR-0001\n",
            "docs/adr/0000-template.md": "# Pattern\n",
            "docs/adr/glossary.md": "# Glossary\n",
            "docs/adr/0002-new.zh-CN.md": "# 新\n",
            "DECISIONS.md": "# Decisions\n\n| ID | Decision |\n|-|-|\n| ADR-0001 | Old |\n| ADR-0002 | New |\n",
        },
        {
            "docs/decisions/0001-old.md": f"---\nstatus: superseded by [2](0002-new.md)\ndate: {D1}\n---\n# Old\n",
            "docs/decisions/0002-template-engine.md": "---\nstatus: accepted\nsupersedes: [001]\n---\n# New\n",
        },
        {
            "adr/001.md": f'---\nsupersededBy: "0002"\ndate: {D1}\n---\n# ADR-001 · Old\n',
            "adr/002.md": "---\ntitle: New\n---\n## Decision 1: a point\n\n## Decision 2: another\n",
        },
        {
            ".log4brains.yml": "project:\n  adrFolder: ./why\n",
            "why/20260309-old.md": "# Old\n\n- Status: superseded by [20260401-new](20260401-new.md)\n",
            "why/20260401-new.md": "# New\n\n- Status: accepted\n",
            "why/backlog.md": "# Backlog\n",
        },
        {
            ".agents/knowledge/old.md": f"---\ntype: Decision\ntimestamp: {D1}T10:00:00Z\n---\n# Old\n",
            ".agents/knowledge/new.md": "---\ntype: decision\nsupersedes: old\n---\n# New\n",
            ".agents/knowledge/other.md": "---\ntype: Reference\nstatus: deprecated\n---\n# Other\n",
            ".agents/skills/adr/SKILL.md": "# Write one\n",
            ".agents/skills/adr/references/how.md": "# How\n",
        },
        {
            "doc/adr/archive/0001-old.md": adr(1, "Old", "Superceded by ADR 2", date="09/03/2026"),
            "doc/adr/0002-new.md": adr(1, "New"),
        },
        {
            "docs/adr/0001-old/README.md": (
                f"---\nrevised: {D1}\n---\n# Old\n\nStatus: superseded by [B](../04-all/0002-new)"
            ),
            "docs/adr/0001-old/figures.md": "# Figures\n\nStatus: draft\n",
            "docs/adr/04-all/README.md": "# All\n\nStatus: active\n",
            "docs/adr/04-all/0002-new/index.md": "# New\n\n## Decision\n\nWe do.\n",
            "docs/adr/03-storage/README.md": "# Storage\n\nRecords on storage go here.\n",
        },
    ],
    ids=["madr 2", "madr 3", "frontmatter", "log4brains", "concepts", "adr-tools", "a folder each"],
)
def test_one_file_for_each(project, files):
    found = read(project, files)
    by_title = {each.title: each for each in found.by_id.values()}
    assert sorted(each.title for each in found.by_id.values()) == ["New", "Old"]
    assert (by_title["Old"].status, by_title["Old"].date) == ("superseded", D1)
    assert by_title["New"].supersedes == (by_title["Old"].id,)
    assert by_title["New"].number in ("2", None)


def test_the_lettered_points_of_a_record_are_not_decisions(project):
    found = read(project, {"docs/decisions/login.md": "# Login\n\n## Decision A: Keys\n\n## Decision B: Expiry\n"})
    assert [each.title for each in found.by_id.values()] == ["Login"]


def test_sections_of_any_page_and_a_register_that_the_settings_name(project):
    files = {
        ".agents/design.md": "# Design\n\n## Decision 1: A\n\n## Decision 2: B\n\n## Risks\n",
        ".agents/guide.md": "# Guide\n\n## 1. Install\n\n## 2. Run\n",
        "why/RULINGS.md": "# Rulings\n\n## 1. C\n\nText.\n",
    }
    assert [each.title for each in read(project, files).by_id.values()] == ["A", "B"]
    found = read(project, files, decisions=["why/RULINGS.md"])
    assert list(found.by_id) == [f".agents/design.md#decision-{n}" for n in (1, 2)] + ["why/RULINGS.md#decision-1"]


def test_a_missing_date_comes_from_git(project):
    first = "# Decisions\n\n## 1. A\n\nFirst text.\n"
    workspace = project({REGISTER: first, "adr/0001-c.md": "# C\n"}).commit(when=f"{D1}T12:00:00Z")
    second = first.replace("1. A", "1. A, retitled") + "\n## 2. B\n\nSecond text.\n"
    workspace.write({REGISTER: second}).commit(when=f"{D2}T23:30:00-08:00")
    workspace.write({REGISTER: second + "\n## 3. Not committed\n\n## 4. Dated (2026-05-05)\n"})
    dates = [(each["date"], each["date_inferred"]) for each in workspace.export()["decisions"]]
    assert dates == [(D1, True), (D2, True), (None, False), ("2026-05-05", False), (D1, True)]
