import pytest

from support import skill

DEAD = {".agents/a.md": "[x](gone.md)\n"}


def settings(rules):
    return {"mkdocs.yml": f"site_name: Wiki\nplugins:\n  - agentfs-wiki:\n      rules: {rules}\n"}


@pytest.mark.parametrize(
    ("level", "severities", "code"),
    [("error", ["error"], 1), ("warning", ["warning"], 0), ("info", ["info"], 0), ("off", [], 0)],
)
def test_the_setting_changes_a_severity_and_the_exit_code(project, level, severities, code):
    workspace = project(DEAD | settings(f"{{broken-link: {level}}}"))
    assert [finding.severity for finding in workspace.findings(rules={"broken-link": level})] == severities
    assert workspace.run("check").returncode == code


def test_a_raised_warning_fails_the_check(project):
    workspace = project({".agents/skills/a/SKILL.md": skill("b")})
    assert workspace.run("check").returncode == 0
    assert workspace.write(settings("{skill-name-mismatch: error}")).run("check").returncode == 1


def test_other_rules_keep_their_severity(project):
    findings = project(DEAD).findings(rules={"broken-anchor": "off"})
    assert [(finding.rule, finding.severity) for finding in findings] == [("broken-link", "error")]


@pytest.mark.parametrize(("level", "severity"), [("error", "warning"), ("info", "info")])
def test_a_lowered_finding_is_not_raised_again(project, level, severity):
    [finding] = project({".agents/log.md": "[x](gone.md)\n"}).findings(rules={"broken-link": level})
    assert finding.severity == severity


@pytest.mark.parametrize(
    ("rules", "said"), [("{brokn-link: off}", "'broken-link'"), ("{broken-link: fatal}", "error, warning, info, off")]
)
def test_a_wrong_name_or_level_is_refused(project, rules, said):
    done = project(DEAD | settings(rules)).run("check")
    assert done.returncode == 2
    assert said in done.stderr
