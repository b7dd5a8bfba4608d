"""Commands and subagents in TOML, and rules in XML."""

import pytest

from agentfs_wiki.parse.document import parse_document

FILE = ".gemini/commands/a.toml"


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ('description = "D"\nprompt = """\n# Sow\n\n[a](b.md)\n"""\n', 5),
        ("# Note\r\nprompt = '''# Sow\r\n\r\n[a](b.md)'''\r\ndescription = 'D'", 4),
        (
            'o = [\n"]", #]\n]\n"prompt" = "# Sow\\n\\n[a](b.md) \\"\\"\\"" # x\ndescription = "D"\n[t]\nprompt = 1',
            6,
        ),
    ],
)
def test_the_prompt_is_the_body_and_keeps_its_lines(text, line):
    document = parse_document(FILE, text.encode())
    assert (document.frontmatter.values, document.headings[0].text) == ({"description": "D"}, "Sow")
    assert [(link.target, link.line) for link in document.links] == [("b.md", line)]
    assert parse_document(FILE, document.source).markup == document.markup


def test_invalid_toml_is_reported_at_its_line_and_withheld():
    document = parse_document(FILE, b'description = "D"\nprompt = "\\d"\n')
    assert [(each.rule, each.line) for each in document.problems] == [("invalid-frontmatter", 2)]
    assert document.claims_privacy


def test_a_rule_in_xml_is_code():
    document = parse_document(".roo/rules/a.xml", b"<step>\n```\n[a](b.md)\n</step>\n")
    assert document.links == () and "&lt;step&gt;" in document.html


@pytest.mark.parametrize(
    ("name", "text", "is_private"),
    [
        ("a.yaml", "name: A\nprivate: true\nsteps:\n  - Go\n", True),
        ("a.yml", "# Mine\n\npublish: no\n", True),
        ("a.json", '{\n  "name": "A",\n  "draft": true\n}\n', True),
        ("a.json", '{"name": "A", "private": true}', True),
        ("a.toml", 'name = "A"\nprivate = true\n', True),
        ("a.json", '{"$schema": "s", "private": true}', True),
        ("a.json", '{ "name": "A",\n  "private": true,\n  "steps": [] }', True),
        ("a.json", '// Not strict JSON.\n{"private": true,}', True),
        ("a.yaml", "publish:\n  false\n", True),
        ("a.yaml", "metadata:\n  private: true\n", True),
        ("a.yaml", "---\nprivate: true\n---\nname: A\n", True),
        ("a.yaml", "name: Not: valid\nprivate: true\n", True),
        ("a.yaml", "private: true\nname: A\nprivate: false\n", True),
        ("a.json", '{"private": true, "private": false}', True),
        ("a.json", '[{"private": true}]', True),
        ("a.yaml", "private:true\nSome prose\n", True),
        ("a.yaml", "private:\xa0true\n", True),
        ("a.xml", "---\nprivate: true\n---\n<step/>\n", True),
        ("a.xml", "<sample>\ndraft: true\n</sample>\n", False),
        ("a.toml", 'name = "A"\n[pull_request]\ndraft = true\n', False),
        ("a.yaml", "pull_request: {draft: true}\n", False),
        ("a.yaml", 'description: "By visibility, private: with an underscore"\n', False),
        ("a.json", '{"name": "A", "pr": {"draft": true}}', False),
        ("a.yaml", "name: 'A\u2028\u2028\u2028B'\nsteps: {go: now}", False),
        ("a.yaml", "- Go\n", False),
        ("a.yaml", "", False),
        ("a.yaml", "name: A\nprivate: false\n", False),
        ("a.yaml", "name: A\npackage:\n  private: true\n", False),
        ("a.json", '{\n  "package": {\n    "private": true\n  }\n}\n', False),
    ],
)
def test_a_rule_shown_as_code_is_private_by_its_outermost_keys(name, text, is_private):
    assert parse_document(f".roo/rules/{name}", text.encode()).claims_privacy == is_private


@pytest.mark.parametrize("name", [".roo/rules/a.toml", ".gemini/commands/a.toml"])
def test_toml_keys_that_nest_very_deeply_do_not_hide_a_mark(name):
    text = "name = {" + "a." * 2000 + "a = 1}\nprivate = true\n"
    assert parse_document(name, text.encode()).claims_privacy
