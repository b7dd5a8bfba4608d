import pytest
from agents.scaffolds import DAILY, ENTRY, MEMORY_INDEX, ROLE, SCOUT, changed, faults

from agentfs_wiki.conventions.role_memory import RULES

INDEX, WINDOW, DAY = f"{SCOUT}/MEMORY.md", f"{SCOUT}/deploy_window.md", f"{SCOUT}/daily/2026-03-09.md"
BRIEFING = f"{SCOUT}/project_briefing.md"
WITH_BRIEFING = MEMORY_INDEX + "- [Deploy Window](project_briefing.md) — Closes at 16:00\n"


def moved(folder):
    return {name.replace(".agents/memory", folder): text for name, text in ROLE.items()}


def described(words):
    return {WINDOW: ENTRY.replace("Closes at 16:00", words), INDEX: MEMORY_INDEX.replace("Closes at 16:00", words)}


FIRES = [
    ({WINDOW: "No frontmatter."}, f"warning wrong-memory-keys {WINDOW}:1"),
    ({WINDOW: ENTRY.replace("type: project", "type: project\ntags: [a]")}, f"warning wrong-memory-keys {WINDOW}:5"),
    ({WINDOW: ENTRY.replace("type:", "metadata:\n  type:")}, f"warning wrong-memory-keys {WINDOW}:1"),
    ({WINDOW: ENTRY.replace("description:", "description: >\n ")}, f"warning wrong-memory-keys {WINDOW}:3"),
    ({WINDOW: ENTRY.replace("project", "lesson")}, f"warning unknown-memory-type {WINDOW}:4"),
    ({BRIEFING: ENTRY.replace("project", "user"), INDEX: WITH_BRIEFING}, f"warning unknown-memory-type {BRIEFING}:4"),
    (
        {WINDOW: ENTRY.replace("Window", "Hours"), INDEX: MEMORY_INDEX.replace("Window", "Hours")},
        f"warning misnamed-memory {WINDOW}:2",
    ),
    ({INDEX: "# Memory index — scout\n"}, f"warning unindexed-memory {WINDOW}:1"),
    ({INDEX: None}, f"warning unindexed-memory {WINDOW}:1"),
    (
        {**dict.fromkeys(ROLE), ".claude/memory/backend/MEMORY.md": "# Notes\n\nFree text.\n"},
        "warning legacy-memory-location .claude/memory/backend/MEMORY.md:1",
    ),
    ({INDEX: MEMORY_INDEX + "- [Again](./deploy_window.md) — Twice\n"}, f"warning stale-memory-line {INDEX}:3"),
    ({INDEX: MEMORY_INDEX.replace("16:00", "17:00")}, f"info stale-memory-line {INDEX}:2"),
    ({INDEX: MEMORY_INDEX.replace("scout", "qa")}, f"warning malformed-memory-index {INDEX}:1"),
    ({INDEX: MEMORY_INDEX.replace(") —", "):")}, f"warning malformed-memory-index {INDEX}:2"),
    ({INDEX: MEMORY_INDEX + "- [Monday](daily/2026-03-09.md) — A day\n"}, f"warning malformed-memory-index {INDEX}:3"),
    ({f"{SCOUT}/daily/2026-02-30.md": DAILY}, f"warning misnamed-daily-log {SCOUT}/daily/2026-02-30.md:1"),
    ({f"{SCOUT}/daily/notes.md": "N"}, f"warning misnamed-daily-log {SCOUT}/daily/notes.md:1"),
    ({DAY: DAILY.replace("03-09", "03-08")}, f"warning malformed-daily-log {DAY}:1"),
    ({DAY: DAILY.replace("09:12", "session")}, f"warning malformed-daily-log {DAY}:2"),
    ({DAY: DAILY.replace("09:12", "24:12")}, f"warning malformed-daily-log {DAY}:2"),
    ({DAY: DAILY + "  And more.\n"}, f"warning malformed-daily-log {DAY}:3"),
    (moved(".octobots/memory"), "warning legacy-memory-location .octobots/memory/scout/MEMORY.md:1"),
    (
        {**dict.fromkeys(ROLE), **moved(".claude/memory")},
        "warning legacy-memory-location .claude/memory/scout/MEMORY.md:1",
    ),
    (
        {**dict.fromkeys(ROLE), ".claude/memory/qa-engineer.md": "The stack."},
        "warning legacy-memory-location .claude/memory/qa-engineer.md:1",
    ),
]
QUIET = {
    "as stated": {},
    "as Windows saves it": {name: "\ufeff" + text.replace("\n", " \r\n") for name, text in ROLE.items()},
    "blank lines and comments": {DAY: DAILY.replace("\n", "\n\n") + "<!-- More to come. -->\n"},
    "a working note": {f"{SCOUT}/Scratch Pad.md": "---\ntitle: Notes\n---\nAnything."},
    "a snapshot": {f"{SCOUT}/snapshot.md": ENTRY},
    "the briefing's fixed name": {BRIEFING: ENTRY, INDEX: WITH_BRIEFING},
    "a colon": described("Closes: at 16:00"),
    "a hash": described("Closes at 16:00 (see #28)"),
    "quotes": {WINDOW: ENTRY.replace("Closes at 16:00", '"Closes at 16:00"')},
    "punctuation in a name": {
        f"{SCOUT}/ci_cd_v2.md": ENTRY.replace("Deploy Window", "CI/CD (v2)"),
        INDEX: MEMORY_INDEX + "- [CI/CD (v2)](ci_cd_v2.md) — Closes at 16:00\n",
    },
    "letters outside ASCII": {
        WINDOW: ENTRY.replace("Window", "Fenêtre"),
        INDEX: MEMORY_INDEX.replace("Window", "Fenêtre"),
    },
    "only a daily log": {INDEX: None, WINDOW: None},
    "Claude Code's own": {".claude/agent-memory/qa/MEMORY.md": "- free", ".claude/agent-memory/qa/daily/x.md": "x"},
    "another tool's notes": {".claude/memory/decisions.md": "D", ".agents/memory/archive/old.md": "O"},
    "one index over folders of topics": {
        **dict.fromkeys(ROLE),
        ".agents/memory/MEMORY.md": "- [Window](project/a.md)\n",
        ".agents/memory/project/a.md": ENTRY,
    },
    "unclaimed": {**dict.fromkeys(ROLE), INDEX: "# Notes\n\nFree text.\n", f"{SCOUT}/daily/monday.md": "M"},
}


@pytest.mark.parametrize(("changes", "expected"), FIRES, ids=[case[1] for case in FIRES])
def test_fires(project, changes, expected):
    assert faults(project(changed(ROLE, changes))) == [expected]


@pytest.mark.parametrize("case", QUIET)
def test_stays_quiet(project, case):
    assert faults(project(changed(ROLE, QUIET[case]))) == []


def test_every_rule_has_a_case():
    assert {expected.split()[1] for _, expected in FIRES} == {rule.name for rule in RULES}


def test_daily_lines_are_events_of_their_role(project):
    drifted = "# 2026-03-10 — scout\n\n- [session] Read\n  the tests.\n  - All of them\n* 2:05 pm - Left.\n"
    claim = (
        project({**ROLE, f"{SCOUT}/daily/2026-03-10.md": drifted}).load().everything.conventions.claims["role_memory"]
    )
    assert [(event.when, event.text, event.agent) for event in claim.events()] == [
        ("2026-03-10", "[session] Read the tests. · All of them", "scout"),
        ("2026-03-10 14:05", "Left.", "scout"),
        ("2026-03-09 09:12", "Two retries.", "scout"),
        ("2026-03-09 08:40", "Correction: three.", "scout"),
    ]


def test_a_dead_link_in_a_daily_log_is_only_a_warning(project):
    dead = "- [10:00] See [it](gone.md).\n"
    findings = project({**ROLE, DAY: DAILY + dead, WINDOW: ENTRY + dead}).findings("broken-link")
    assert [(each.file, each.severity) for each in findings] == [(DAY, "warning"), (WINDOW, "error")]


@pytest.mark.parametrize("words", ["Closes: at 16:00", "`deploy` closes", '"Closed" means closed', "@ops close it"])
def test_an_entry_need_not_be_yaml(project, words):
    assert project(changed(ROLE, described(words))).findings() == []


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({WINDOW: None}, ("broken-link", "error")),
        (described("Closes at 16:00 (see #28)"), ("truncated-value", "info")),
        ({WINDOW: ENTRY.replace("project\n---\n", "project\n\n")}, ("invalid-frontmatter", "warning")),
    ],
)
def test_faults_that_other_rules_report(project, changes, expected):
    assert [(each.rule, each.severity) for each in project(changed(ROLE, changes)).findings()] == [expected]
