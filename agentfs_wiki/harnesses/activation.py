"""When a rule applies, as each harness reads its place and its frontmatter."""

import re
from collections.abc import Callable
from typing import Literal, NamedTuple

from agentfs_wiki.harnesses.globs import NOTHING, expression, matches, split_globs
from agentfs_wiki.model import Document, Frontmatter, names

Mode = Literal["always", "glob", "on-request", "manual", "never"]


class Activation(NamedTuple):
    mode: Mode
    reason: str
    """One sentence for the reader."""
    globs: tuple[str, ...] = ()
    """As written. Empty unless the mode is `glob`."""
    key: str = ""
    """The frontmatter key that decides it."""
    remedy: str = ""
    """What to do if it never applies, or seems to be manual by mistake."""
    description: str = ""
    """What the agent is told of a rule that it may ask for."""
    harness: str = ""
    folder: str = ""
    """The folder that it is for: `api` for `api/.cursor/rules/a.mdc`."""

    @property
    def regex(self) -> str:
        """Matches the names of the files that bring the rule in. It is slow to make, so keep it for many paths."""
        if not self.globs:
            return NOTHING
        globs = [from_root(glob) for glob in self.globs]
        if self.harness == "copilot":
            globs = [glob if glob.startswith("**/") else f"**/{glob}" for glob in globs]
        if self.harness == "cursor" and self.folder:
            # Cursor's documentation does not say where a nested rule's globs start, so both readings count.
            globs += [glob.removeprefix(self.folder + "/") for glob in globs if names.is_under(glob, self.folder)]
        return expression(globs, self.folder)

    def matches(self, path: str) -> bool:
        """Whether its globs cover a path from ROOT, which need not exist."""
        return matches(self.regex, path)


def from_root(glob: str) -> str:
    """A glob without a leading `./` or `/`. One that ends in a slash means all that is in the folder."""
    return glob.removeprefix("./").lstrip("/") + ("**" if glob.endswith("/") else "")


def _globs(frontmatter: Frontmatter, key: str) -> tuple[str, ...]:
    written = frontmatter.text(key)
    # A list that YAML refused, such as `[**/*.ts, *.js]`, is left as text.
    parts = [written[1:-1] if written[:1] + written[-1:] == "[]" else written] if written else frontmatter.strings(key)
    return tuple(dict.fromkeys(glob for part in parts for glob in split_globs(part)))


def _by_glob(frontmatter: Frontmatter, key: str) -> Activation | None:
    globs = _globs(frontmatter, key)
    return Activation("glob", "It loads with a file that matches its globs.", globs, key) if globs else None


def _on_request(frontmatter: Frontmatter) -> Activation | None:
    reason = "The agent is given its description, and fetches the rest if that seems useful."
    description = " ".join(frontmatter.text("description").split())
    return Activation("on-request", reason, key="description", description=description) if description else None


def _lacks(key: str, beside: str) -> Activation:
    return Activation("never", f"Its `{beside}` needs `{key}`, which is missing.", (), beside, f"Add `{key}`.")


def _claude(frontmatter: Frontmatter) -> Activation:
    return _by_glob(frontmatter, "paths") or Activation("always", "It has no `paths`, so it always loads.")


def _cursor(frontmatter: Frontmatter) -> Activation:
    if frontmatter.text("alwaysApply").lower() == "true":
        return Activation("always", "It has `alwaysApply: true`.", key="alwaysApply")
    reason = "It has no `alwaysApply: true`, `globs` or `description`, so it loads only when someone names it with @."
    remedy = "" if frontmatter.text("alwaysApply") else "Add one of them, or `alwaysApply: false` if that is meant."
    return _by_glob(frontmatter, "globs") or _on_request(frontmatter) or Activation("manual", reason, remedy=remedy)


def _copilot(frontmatter: Frontmatter) -> Activation:
    if not {"*", "**", "**/*"}.isdisjoint(_globs(frontmatter, "applyTo")):
        return Activation("always", "Its `applyTo` covers every file.", key="applyTo")
    reason = "It has no `applyTo` or `description`, so it loads only when someone attaches it."
    manual = Activation("manual", reason, remedy='Add `applyTo: "**"`, a narrower glob, or a `description`.')
    return _by_glob(frontmatter, "applyTo") or _on_request(frontmatter) or manual


def _cline(frontmatter: Frontmatter) -> Activation:
    paths = frontmatter.get("paths")
    if paths is None:
        return Activation("always", "It has no `paths`, so it always loads.")
    if not frontmatter.valid or not isinstance(paths, list):
        return Activation("always", "Its `paths` is not a valid YAML list, so it always loads.", key="paths")
    never = Activation("never", "Its `paths` is an empty list.", (), "paths", "Add a glob, or remove `paths`.")
    return _by_glob(frontmatter, "paths") or never


def _roo(frontmatter: Frontmatter) -> Activation:
    return Activation("always", "Every file in this folder loads.")


def _roo_mode(frontmatter: Frontmatter) -> Activation:
    return Activation("manual", "It loads in the mode that its folder names.")


def _windsurf(frontmatter: Frontmatter) -> Activation:
    match frontmatter.text("trigger"):
        case "always_on":
            return Activation("always", "It has `trigger: always_on`.", key="trigger")
        case "glob":
            return _by_glob(frontmatter, "globs") or _lacks("globs", "trigger")
        case "model_decision":
            return _on_request(frontmatter) or _lacks("description", "trigger")
    return Activation("manual", "No `trigger` brings it in, so it loads when someone names it with @.", key="trigger")


def _kiro(frontmatter: Frontmatter) -> Activation:
    match frontmatter.text("inclusion"):
        case "fileMatch":
            return _by_glob(frontmatter, "fileMatchPattern") or _lacks("fileMatchPattern", "inclusion")
        case "auto":
            return _on_request(frontmatter) or _lacks("description", "inclusion")
        case "manual":
            return Activation("manual", "It loads only when someone names it with #.", key="inclusion")
    return Activation("always", "Its `inclusion` is `always`, which is the default.", key="inclusion")


class RuleFolder(NamedTuple):
    harness: str
    pattern: str
    """A regular expression for the folder's path."""
    suffixes: tuple[str, ...]
    read: Callable[[Frontmatter], Activation]


# Codex, Gemini CLI and OpenCode have no rules. A folder's own harness comes first.
_FOLDERS = (
    RuleFolder("claude", r"\.claude/rules/", (".md",), _claude),
    RuleFolder("cursor", r"\.cursor/rules/", (".mdc",), _cursor),
    RuleFolder("copilot", r"\.(?:github|copilot)/instructions/", (".instructions.md",), _copilot),
    RuleFolder("copilot", r"\.claude/rules/(?=.*\.md$)", (".md",), _claude),
    RuleFolder("cline", r"\.clinerules/(?!workflows/|skills/|hooks/)", (".md", ".markdown", ".txt"), _cline),
    RuleFolder("cline", r"(?:\.cline/rules|Documents/Cline/Rules)/", (".md", ".markdown", ".txt"), _cline),
    RuleFolder("roo", r"\.roo/rules/", ("",), _roo),
    RuleFolder("roo", r"\.roo/rules-[^/]+/", ("",), _roo_mode),
    RuleFolder("windsurf", r"\.(?:windsurf|devin)/rules/", (".md",), _windsurf),
    RuleFolder("kiro", r"\.kiro/steering/", (".md",), _kiro),
)
_ANY_FOLDER = re.compile("|".join(place.pattern for place in _FOLDERS))


def activations(document: Document, name: str = "") -> list[Activation]:
    """How each harness that has this file in a folder of rules applies it; empty if there is none.

    `name` is the path by which it is found, if that is a symlink.
    """
    name, found = name or document.file, []
    for place in _FOLDERS if _ANY_FOLDER.search(name) else ():
        if start := re.search(f"(?:^|/){place.pattern}", name):
            activation = place.read(document.frontmatter) if name.endswith(place.suffixes) else _misnamed(name, place)
            folder = name[: start.start()] if not name.startswith(("~/", "../", "/")) else ""
            found.append(activation._replace(harness=place.harness, folder=folder))
    return found


def _misnamed(name: str, place: RuleFolder) -> Activation:
    wanted = place.suffixes[0]
    better = re.sub(r"[._-]instructions?$", "", names.stem(name)) + wanted
    return Activation("never", f"Only files that end in `{wanted}` are read here.", remedy=f"Rename it to {better}.")
