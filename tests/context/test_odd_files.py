"""Files as people save them, and worse, through both commands."""

import json

import pytest

TEXT = "# Règles\n\n@AGENTS.md\n\n## 2026-03-09 12:00\n\n- Never run `src/a.py`.\n\n```bash\necho 'a\n```\n" * 240


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"\0" * 50_000,
        TEXT.encode("utf-16"),
        TEXT.encode("cp1252"),
        TEXT.replace("\n", "\r").encode(),
        *(piece.encode() * 30_000 for piece in ("<!--", "`` ", "a/", "@a", "cat ", "never ", "a.", "\n<!--", '"')),
    ],
    ids=range(14),
)
def test_no_file_stops_context_or_eval(project, data):
    files = ("AGENTS.md", "CLAUDE.md", "p/.hermes.md", ".claude/rules/r.md", ".codex/config.toml")
    more = (".claude/settings.json", ".agents/log.md", ".agents/memories/MEMORY.md", ".agents/skills/s/SKILL.md")
    made = project({**dict.fromkeys((*files, *more), data), ".agents/index.md": "# .agents — Directory Index"})
    for harness in ("agentfs", "claude", "codex", "hermes"):
        done = made.run("context", "--dir", "p", "--harness", harness, "--format", "json")
        sections = json.loads(done.stdout)["sections"]
        assert sections and all(
            0 <= each["loaded_bytes"] <= each["bytes"] == len(data) for each in sections if each["file"][-1] != "/"
        )
    assert len(json.loads(made.run("eval", "--format", "json").stdout)["checks"]) == 16


def test_dangling_and_looping_links_are_passed_over(project, states):
    made = project({"AGENTS.md": "a", ".claude/rules/r.md": "r"})
    made.symlink("CLAUDE.md", "gone.md").symlink(".claude/rules/loop", ".")
    assert states(made, "claude") == [("AGENTS.md", "loaded"), (".claude/rules/r.md", "loaded")]
