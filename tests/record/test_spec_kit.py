import pytest

from agentfs_wiki.conventions.spec_kit import SpecKit
from agentfs_wiki.conventions.spec_kit.reading import facts, phases
from agentfs_wiki.parse.document import parse_document

FILES = {
    ".specify/memory/constitution.md": "# Constitution\n",
    "specs/009-a/spec.md": "# Feature Specification: Apples\n",
    "specs/010-b/plan.md": "# Implementation Plan: [FEATURE]\n",
    "specs/20260309-101500-c/tasks.md": "- [x] One\n",
    "specs/notes/ideas.md": "# No feature\n",
}
POINTER = "See specs/009-a/plan.md\n\n<!-- SPECKIT START -->\nRead `specs/010-b/plan.md`.\n<!-- SPECKIT END -->\n"


def claim(workspace):
    return workspace.load().everything.conventions.claim(SpecKit)


def test_the_specs_page_has_the_active_plan_the_features_and_the_constitution(example_site):
    text = example_site.text("specs/")
    assert "Active plan: Standby list An offer keeps its metres off sale" in text
    assert text.index("4 of 7 tasks") < text.index("4 of 4 tasks")
    assert "version 1.0.0, ratified 2026-01-12" in text
    assert "II. The boat sails without us" in text


def test_a_feature_page_has_progress_by_phase_and_the_open_tasks(example_site):
    text = example_site.text("specs/002-standby-list/")
    assert "Phase 1: Joining 3 of 3 tasks" in text
    assert "T005 Pass on an unanswered offer" in text
    assert "T004" not in text
    assert "active plan" in example_site.text("repo/specs/002-standby-list/plan/")


def test_features_come_newest_first_with_their_stage(project):
    assert [(each.title, each.stage) for each in claim(project(FILES)).features] == [
        ("20260309-101500-c", "done"),
        ("010-b", "planned"),
        ("Apples", "specified"),
    ]


@pytest.mark.parametrize(
    ("note", "active"),
    [
        ('{"feature_directory": "specs/009-a"}', "009-a"),
        ('\ufeff{"feature_directory": "C:\\\\app\\\\specs\\\\009-a\\\\"}', "009-a"),
        ('{"feature_directory": "specs/gone"}', "010-b"),
        ('{"feature_directory": 7}', "010-b"),
        ("[", "010-b"),
    ],
)
def test_the_active_feature_is_the_noted_one_or_else_the_one_pointed_to(project, note, active):
    features = claim(project({**FILES, ".specify/feature.json": note, "CLAUDE.md": POINTER})).features
    assert [each.name for each in features if each.is_active] == [active]


def test_only_real_task_items_count():
    text = (
        "## Format\n\n- [P] means parallel\n\n```\n- [ ] Sample\n```\n\n<!--\n- [ ] Dropped\n-->\n\n"
        "## One\n\n- [X] Loose\n\n- [ ] List\n  - [x] Nested\n\n### Tests\n\n1. [ ] Numbered\n\n"
        "## Two\n\n*\u00a0[x]\u00a0Star\n"
    )
    found = phases(parse_document("tasks.md", text.encode()))
    assert [(phase.title, *phase.progress) for phase in found] == [("One", 2, 4), ("Two", 1, 1)]


def test_facts_are_read_one_to_a_line_and_only_from_the_opening():
    text = "# S\n\n**Feature Branch**: `a`  \n**Created**: 2026-03-09\n**Status:** Draft\n\n## Keys\n\nVersion: 2\n"
    assert facts(parse_document("spec.md", text.encode())) == {"created": "2026-03-09", "status": "Draft"}


def test_a_specs_folder_alone_claims_nothing(project):
    assert claim(project({"specs/001-a/spec.md": "# A\n", "AGENTS.md": "# A\n"})) is None
