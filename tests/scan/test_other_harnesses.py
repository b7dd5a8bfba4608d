"""The files of harnesses that have no entry of their own, and those collected outside any harness's folder."""

from support import skill

AGENT = "---\nname: a\ndescription: Helps.\ntools: Read\n---\nHelp.\n"
RULE = "---\nglobs: src/*.ts\n---\nKeep `src/api/client.ts` small.\n"


def kinds(work, **settings):
    wiki = work.load(**settings).everything
    assert not any(wiki.harnesses(file) for file in wiki.workspace.documents if file != "AGENTS.md")
    return {file: wiki.kind(file) for file in wiki.workspace.documents}


def test_a_dot_folder_that_is_laid_out_like_a_harness_is_read(project):
    expected = {
        ".newtool/rules/deep/a.md": "rule",
        "web/.newtool/agents/a.md": "subagent",
        ".newtool/prompts/a.md": "command",
        ".agent/workflows/a.md": "command",
        ".agent/notes/a.md": "page",
        ".github/commands/a.toml": "command",
        "QWEN.md": "instructions",
        ".specify/specs/a/plan.md": "page",
    }
    unread = (".newtool/a.md", ".newtool/agents/a/USER.md", ".github/workflows/a.md", "examples/a/.newtool/rules/a.md")
    work = project(dict.fromkeys((*expected, *unread), 'prompt = "Go"\n'))
    assert kinds(work) == expected
    assert kinds(work, harnesses=["other"]) == expected
    assert list(kinds(work, harnesses=["claude"])) == [".specify/specs/a/plan.md"]
    assert list(kinds(work.write({"AGENTS.md": "Go."}), harnesses=[])) == ["AGENTS.md"]


def test_their_memories_and_configuration_are_not_published(project):
    memories = (".qwen/memories/a.md", ".agent/memory/a.md", ".kilocode/rules/memory-bank/context.md")
    work = project({**dict.fromkeys(memories, "Noted."), ".kilocode/rules/a.md": "A", ".kilocode/mcp.json": "{}"})
    assert set(memories) < set(kinds(work))
    published = work.load(include=(".kilocode/**",)).publication(include_private=False).published
    assert list(published) == [".kilocode/rules/a.md"]


def test_their_sessions_and_summaries_are_memories(project):
    notes = (
        *(".qwen/PROJECT_SUMMARY.md", ".factory/memories.md", ".agent/memory-bank/a.md", ".agent/sessions/a.md"),
        *(".qoder/agent-memory/a/MEMORY.md", ".codebuddy/agent-memory-local/a/b.md", ".pi/agent/MEMORY.md"),
        *(".unknown/agents/MEMORY.md", ".unknown/agents/pilot/memory/a.md"),
    )
    public = {".agent/rules/sessions/a.md", ".qwen/commands/project_summary.md"}
    work = project(dict.fromkeys((*notes, *public), "Noted."))
    assert set(work.load().publication(include_private=False).published) == public


def test_a_collection_is_told_from_a_website_by_its_frontmatter(project):
    collected = {"all/a.mdc": RULE, "rules/b.md": RULE, "team/agents/web/a.md": AGENT, "kit/a.agent.md": "Help."}
    collected["commands/a.md"] = "---\ndescription: Ships.\nargument-hint: version\n---\n"
    others = {
        "docs/rules/no-eval.md": "---\ndescription: Forbids eval.\n---\n",
        "docs/agents/a.md": AGENT.replace("name:", "title:"),
        "src/a.prompt.md": "The product's own prompt.",
        "tests/fixtures/agents/a.md": AGENT,
    }
    work = project(collected | others)
    assert kinds(work) == dict(zip(collected, ("rule", "rule", "subagent", "subagent", "command"), strict=True))
    assert work.findings() == []
    assert "1 file in samples, fixtures or dist/: tests/fixtures/agents/a.md" in work.load().coverage()


def test_a_collection_of_workflows_holds_commands(project):
    flow = "---\ndescription: Ships.\nglobs: src\n---\n"
    work = project({"workflows/a.md": flow, "rules/workflows/b.md": RULE, "docs/workflows/c.md": AGENT})
    assert kinds(work) == {"workflows/a.md": "command", "rules/workflows/b.md": "rule"}


def test_files_of_a_skill_a_scope_or_a_known_harness_keep_their_kinds(project):
    files = {"lib/skills/a/rules/a.mdc": "reference", ".agents/rules/a.md": "page", ".claude/prompts/a.md": "page"}
    work = project({"lib/skills/a/SKILL.md": skill("a"), **dict.fromkeys(files, "---\npaths: src\n---\n")})
    assert kinds(work) == {"lib/skills/a/SKILL.md": "skill", **files}


def test_a_system_prompt_of_roo_is_shown_as_code(project):
    work = project({"config/.roo/system-prompt-code": "format:\n  rule: Answer with [name](some/file.py:3).\n"})
    assert kinds(work) == {"config/.roo/system-prompt-code": "rule"}
    assert work.findings() == []


def test_context_does_not_pass_over_a_harness_whose_loading_is_unknown(project):
    work = project({".roo/rules/a.md": "Be brief."})
    assert "also has files for Roo Code. What loads there is not known." in work.run("context").stdout
    assert "Roo Code" not in work.run("context", "--harness", "codex").stdout


def test_spec_kits_constitution_is_no_memory(project):
    files = {".specify/memory/constitution.md": "Be kind.", ".specify/specs/a/plan.md": "Plan."}
    assert set(project(files).load().publication(include_private=False).published) == set(files)


def test_check_says_that_a_frameworks_notes_are_left_out(project):
    notes = {
        "memory-bank/progress.md": "Done.",
        ".serena/memories/tides.md": "High.",
        "templates/memory-bank/a.md": "A",
    }
    work = project({"AGENTS.md": "Be brief.", **notes})
    said = "of a framework's notes (`include` reads and publishes them): "
    assert f"2 files {said}.serena/memories/tides.md, memory-bank/progress.md\n" in work.run("check").stdout
    work.write({"mkdocs.yml": "site_name: A\nplugins:\n  - agentfs-wiki:\n      include: [memory-bank/]\n"})
    assert f"1 file {said}.serena/memories/tides.md\n" in work.run("check").stdout


def test_a_deleted_note_that_git_still_lists_is_not_said_to_be_left_out(project):
    work = project({"AGENTS.md": "Be brief.", "memory-bank/progress.md": "Done."})
    work.commit()
    work.path("memory-bank/progress.md").unlink()
    assert "memory-bank" not in work.run("check").stdout


def test_deleted_settings_that_git_still_lists_are_not_said_to_be_left_out(project):
    work = project({"AGENTS.md": "Be brief.", ".claude/settings.json": "{}"})
    work.commit()
    assert "settings.json" in work.run("check").stdout
    work.path(".claude/settings.json").unlink()
    assert "settings.json" not in work.run("check").stdout
