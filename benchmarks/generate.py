"""An invented workspace of 220 pages and about 1 MB: skills heavy in shell code, and knowledge bundles."""

from itertools import accumulate, product
from random import Random

from benchmarks.corpus import Corpus

SKILLS = 52
BUNDLES = 8
CONCEPTS_PER_BUNDLE = 9
SKILLS_WITH_REFERENCE = 24
SYLLABLES = ("ba", "con", "de", "fi", "gor", "ka", "lu", "men", "no", "pra", "ri", "sta", "ter", "vo")


def generate(seed: int = 0) -> Corpus:
    writer = _Writer(seed)
    names = writer.names(SKILLS + BUNDLES)
    skills, bundles = names[:SKILLS], names[SKILLS:]
    files = {
        "index.md": _index(".agents — Directory Index", ["skills/index.md", "knowledge/index.md", "log.md"]),
        "log.md": writer.log(60),
        "skills/index.md": _index("Skills Index", [f"{name}/SKILL.md" for name in skills]),
        "knowledge/index.md": _index("Knowledge", [f"{name}/index.md" for name in bundles]),
    }
    for position, name in enumerate(skills):
        links = ["CHANGELOG.md", f"../{skills[position - 1]}/SKILL.md#overview"]
        if position < SKILLS_WITH_REFERENCE:
            links.append("references/guide.md")
            files[f"skills/{name}/references/guide.md"] = writer.body(["../SKILL.md"], sections=6)
        metadata = f'metadata:\n  version: "1.0.0"\n  tags: [{", ".join(writer.names(3))}]\n'
        frontmatter = f"---\nname: {name}\ndescription: {writer.sentence()}\n{metadata}---\n\n"
        files[f"skills/{name}/SKILL.md"] = frontmatter + writer.body(links, sections=13)
        files[f"skills/{name}/CHANGELOG.md"] = writer.log(4)
    for bundle in bundles:
        concepts = [f"{name}.md" for name in writer.names(CONCEPTS_PER_BUNDLE)]
        files[f"knowledge/{bundle}/index.md"] = _index(writer.title(), [*concepts, "log.md"])
        files[f"knowledge/{bundle}/log.md"] = writer.log(4)
        for position, concept in enumerate(concepts):
            frontmatter = f"---\ntype: Reference\ntitle: {writer.title()}\ndescription: {writer.sentence()}\n---\n\n"
            body = writer.body([f"{concepts[position - 1]}#overview"], sections=6)
            files[f"knowledge/{bundle}/{concept}"] = frontmatter + body
    return {path: text.encode() for path, text in files.items()}


def _index(title: str, links: list[str]) -> str:
    return f"# {title}\n\n" + "".join(f"* [{link.split('/')[0]}]({link})\n" for link in links)


class _Writer:
    def __init__(self, seed: int) -> None:
        self.random = Random(seed)
        self.vocabulary = ["".join(parts) for length in (2, 3) for parts in product(SYLLABLES, repeat=length)]
        # Zipf's law, so that a search index sees a few common words and many rare ones.
        self.weights = list(accumulate(1 / rank for rank in range(1, len(self.vocabulary) + 1)))

    def words(self, count: int) -> list[str]:
        return self.random.choices(self.vocabulary, cum_weights=self.weights, k=count)

    def names(self, count: int) -> list[str]:
        return self.random.sample(self.vocabulary, count)

    def title(self) -> str:
        return " ".join(self.names(3)).capitalize()

    def sentence(self) -> str:
        return " ".join(self.words(self.random.randint(6, 16))).capitalize() + "."

    def log(self, entries: int) -> str:
        days = (f"2025-{1 + day // 28:02}-{1 + day % 28:02}" for day in reversed(range(entries)))
        return "# Update Log\n" + "".join(f"\n## {day}\n\n- {self.sentence()}\n- {self.sentence()}\n" for day in days)

    def body(self, links: list[str], sections: int) -> str:
        blocks = [f"# {self.title()}", "## Overview", self._paragraph()]
        blocks += [f"See [{self.title()}]({link})." for link in links]
        for _ in range(self.random.randint(sections // 2, sections * 3 // 2)):
            detail = self.random.choices([self._shell, self._yaml, self._table, self._list], weights=[7, 1, 4, 4])[0]
            blocks += [f"## {self.title()}", self._paragraph(), detail()]
        return "\n\n".join(blocks) + "\n"

    def _paragraph(self) -> str:
        markup = "Run `{} --{}` on the **{}** first.".format(*self.words(3))
        return "\n".join([*(self.sentence() for _ in range(4)), markup])

    def _shell(self) -> str:
        lines = ('{} {} --{} "${{{}}}" | grep -v {}\n'.format(*self.words(5)) for _ in range(self.random.randint(2, 9)))
        return f"```bash\n# {self.sentence()}\n{''.join(lines)}```"

    def _yaml(self) -> str:
        return "```yaml\n" + "".join("{}:\n  {}: [{}, {}]\n".format(*self.words(4)) for _ in range(5)) + "```"

    def _table(self) -> str:
        rows = (f"| `{name}` | {self.sentence()} |" for name in self.names(4))
        return "\n".join(["| Name | Meaning |", "|---|---|", *rows])

    def _list(self) -> str:
        return "\n".join(f"- {self.sentence()}" for _ in range(4))
