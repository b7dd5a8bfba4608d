"""Faults of skills: those against the open specification, then those against AgentFS's schema."""

from agentfs_wiki.model.diagnostic import Rule

MISSING_DESCRIPTION = Rule(
    "skill-missing-description",
    "error",
    "A skill has no `description`.",
    "An agent chooses a skill by its description, and skips one that has none.",
    bad="---\nname: renew-certificates\n---",
    good="---\nname: renew-certificates\ndescription: Renews TLS certificates. Use when one is about to expire.\n---",
    published=True,
)
MISSING_NAME = Rule(
    "skill-missing-name",
    "warning",
    "A skill has no `name`.",
    "The Agent Skills specification requires it. Some agents fall back on the folder's name, as the wiki does.",
    bad="---\ndescription: Renews TLS certificates.\n---",
    good="---\nname: renew-certificates\ndescription: Renews TLS certificates.\n---",
    published=True,
)
INVALID_NAME = Rule(
    "skill-invalid-name",
    "warning",
    "A skill's name is not in the form that the specification allows.",
    "A name has at most 64 characters: lowercase letters and digits of any script, with single hyphens between them.",
    bad="name: Renew_Certificates",
    good="name: renew-certificates",
    published=True,
)
NAME_MISMATCH = Rule(
    "skill-name-mismatch",
    "warning",
    "A skill's name differs from its folder's.",
    "Some agents go by the one and some by the other, and strict ones refuse the skill.",
    bad="# skills/renew-certificates/SKILL.md\nname: certificates",
    good="# skills/renew-certificates/SKILL.md\nname: renew-certificates",
    published=True,
)
INVALID_FIELD = Rule(
    "skill-invalid-field",
    "warning",
    "A key of the specification has a value that is too long or of the wrong shape.",
    "`description` has at most 1,024 characters, `compatibility` is text of at most 500, and `metadata` is a mapping. "
    "Keys that the specification does not define, and any keys under `metadata`, are fine.",
    bad="compatibility:\n  - git\n  - docker",
    good="compatibility: Needs git and docker.",
    published=True,
)
MISNAMED_FILE = Rule(
    "skill-misnamed-file",
    "warning",
    "A skill's file is not called exactly `SKILL.md`.",
    "On a disk that tells letter case apart, most agents will not find it.",
    bad="skills/renew-certificates/skill.md",
    good="skills/renew-certificates/SKILL.md",
    published=True,
)
TOO_LONG = Rule(
    "skill-too-long",
    "info",
    "A SKILL.md has more than 500 lines.",
    "All of it enters the context whenever the skill is used. The specification advises moving detail to files that "
    "are read on demand.",
    bad="SKILL.md  900 lines",
    good="SKILL.md  200 lines\nreferences/errors.md  700 lines",
    published=True,
)
DUPLICATE = Rule(
    "duplicate-skill",
    "warning",
    "Two skills under one `skills/` folder have the same name.",
    "An agent loads only one of them, and which one depends on the agent.",
    bad="skills/web/deploy/SKILL.md  name: deploy\nskills/api/deploy/SKILL.md  name: deploy",
    good="skills/web/deploy-web/SKILL.md  name: deploy-web\nskills/api/deploy-api/SKILL.md  name: deploy-api",
)
SHADOWED = Rule(
    "shadowed-skill",
    "info",
    "A project skill hides a user skill of the same name.",
    "In this project agents load the project's. That is often meant; the skill's page shows how the two differ.",
    bad=".agents/skills/deploy/\n~/.agents/skills/deploy/",
    good=".agents/skills/deploy-staging/\n~/.agents/skills/deploy/",
)
SHARED_TRIGGER = Rule(
    "shared-trigger",
    "info",
    "Two skills claim the same trigger phrase.",
    "An agent that hears the phrase has to guess which is meant.",
    bad="description: ship release, roll back\ndescription: migrate schema, roll back",
    good="description: ship release, undo release\ndescription: migrate schema, undo migration",
)

_OTHERS_SKILLS = (
    " It applies only in an AgentFS scope. A skill that an installer put there is exempt, and one that shows no "
    "sign of AgentFS's schema gets only info."
)
MISSING_TAGS = Rule(
    "skill-missing-tags",
    "warning",
    "An AgentFS skill has no `metadata.tags`.",
    "AgentFS builds its skills index from them." + _OTHERS_SKILLS,
    bad='metadata:\n  version: "1.0.0"',
    good='metadata:\n  version: "1.0.0"\n  tags: [tls, operations]',
)
MISSING_VERSION = Rule(
    "skill-missing-version",
    "warning",
    "An AgentFS skill has no `metadata.version`.",
    "AgentFS raises it with every change to the skill." + _OTHERS_SKILLS,
    bad="metadata:\n  tags: [tls]",
    good='metadata:\n  version: "1.0.0"\n  tags: [tls]',
)
VERSION_MISMATCH = Rule(
    "skill-version-mismatch",
    "warning",
    "An AgentFS skill's version is not the newest in its changelog.",
    "One of the two was forgotten in the last change. `1.4` and `1.4.0` are the same version." + _OTHERS_SKILLS,
    bad='version: "1.1.0"\n\n| 2026-05-04 09:30 | v1.2.0 — Renews wildcards |',
    good='version: "1.2.0"\n\n| 2026-05-04 09:30 | v1.2.0 — Renews wildcards |',
)
MISSING_OPENING = Rule(
    "skill-missing-opening",
    "warning",
    "An AgentFS skill has no paragraph directly under its title.",
    "Its description holds only trigger phrases, so this paragraph has to say what the skill does, why and when."
    + _OTHERS_SKILLS,
    bad="# Renew certificates\n\n## Steps",
    good="# Renew certificates\n\nReplaces a certificate in its last month, before clients refuse it.\n\n## Steps",
)
OBSOLETE_KEY = Rule(
    "skill-obsolete-key",
    "warning",
    "An AgentFS skill has a key that the schema has removed.",
    "`metadata.signals` moved to `description`, a top-level `version` to `metadata.version`, and `changelog` to "
    "CHANGELOG.md." + _OTHERS_SKILLS,
    bad="description: Renews certificates.\nmetadata:\n  signals: [renew certificate, certificate expiry]",
    good="description: >\n  renew certificate, certificate expiry",
)

RULES = (
    MISSING_DESCRIPTION,
    MISSING_NAME,
    INVALID_NAME,
    NAME_MISMATCH,
    INVALID_FIELD,
    MISNAMED_FILE,
    TOO_LONG,
    DUPLICATE,
    SHADOWED,
    SHARED_TRIGGER,
    MISSING_TAGS,
    MISSING_VERSION,
    VERSION_MISMATCH,
    MISSING_OPENING,
    OBSOLETE_KEY,
)
