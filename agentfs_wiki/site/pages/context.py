"""The Context page. It holds the root's chains; each other folder has a small page that its picker fetches."""

from collections.abc import Iterable, Iterator
from itertools import groupby, islice
from operator import itemgetter
from typing import NamedTuple

from agentfs_wiki.harnesses.activation import Activation
from agentfs_wiki.harnesses.chain import Chain, Section
from agentfs_wiki.harnesses.harness import Harness
from agentfs_wiki.harnesses.survey import Survey
from agentfs_wiki.model import names
from agentfs_wiki.model.segments import fingerprint, unique_segments
from agentfs_wiki.site.feature import Feature
from agentfs_wiki.site.view import View

CONTEXT_URL = "context/"
_MAX_ELSEWHERE = 6
_MAX_REPEATED = 20
# Stands for any folder that has no set-up of its own.
_ANY = "*"


class FolderChains(NamedTuple):
    name: str
    files: tuple[str, ...]
    """Its own instructions and rules."""
    chains: tuple[Chain, ...]


class Inherited(NamedTuple):
    """One row for a long run of files that the page of a folder above has in the same list."""

    folder: str
    url: str
    files: int
    tokens: int
    cost: int


class ContextPage(Feature):
    def pages(self) -> Iterator[View]:
        survey = self.site.survey
        available = survey.available()
        profiles = [chain for harness in available if harness.has_profiles for chain in harness.context("")]
        root, *others = folders = list(_folders(survey, [each for each in available if not each.has_profiles]))
        if not profiles and not any(each.files or any(chain.listing for chain in each.chains) for each in folders):
            return
        segments = unique_segments(folder.name for folder in others)
        urls = {"": CONTEXT_URL} | {name: f"{CONTEXT_URL}{segment}/" for name, segment in segments.items()}
        by_name = {folder.name: folder for folder in folders}
        keys = _rule_keys(section for folder in folders for chain in folder.chains for section in chain.sections)
        data = {
            **_folder_data(survey, root),
            "chains": (*profiles, *root.chains),
            "lists": [_lists(chain) for chain in (*profiles, *root.chains)],
            "first": available[0].owner.name,
            "folders": tuple(folders),
            "urls": urls,
            "with_home": survey.files.is_local,
            "patterns": {key: self.workspace.memo(_regex, rule) for rule, key in keys.items()},
            "rule_keys": keys,
        }
        yield View(CONTEXT_URL, "Context", "context.html", data, "agents", nav=50, wide=True)
        for folder in others:
            above = next(by_name[name] for name in names.ancestors(folder.name) if name in by_name)
            pairs = zip(folder.chains, above.chains, strict=True)
            lists = [_without_repeats(own, upper, above.name, urls[above.name]) for own, upper in pairs]
            shown = (row for each in lists for rows in each.values() for row in rows if isinstance(row, Section))
            data = {**_folder_data(survey, folder, root), "lists": lists, "rule_keys": _rule_keys(shown)}
            yield View(
                urls[folder.name], f"Context in {folder.name}/", "context-folder.html", data, "agents", wide=True
            )


def _folders(survey: Survey, harnesses: list[Harness]) -> Iterator[FolderChains]:
    """Each folder with a set-up of its own, and after it any folder below, if an agent gets something else there."""
    for name, files in survey.folders.items():
        own = tuple(chain for harness in harnesses for chain in harness.context(name))
        yield FolderChains(name, files, own)
        below = names.child(name, _ANY)
        pairs = zip(harnesses, own, strict=True)
        differs = (_loaded(chain) != _loaded(each.chains_in(below)[0]) for each, chain in pairs)
        if below not in survey.folders and any(differs):
            yield FolderChains(below, (), tuple(chain for harness in harnesses for chain in harness.context(below)))


def _loaded(chain: Chain) -> list[tuple[str, str]]:
    return [(section.file, section.state) for section in chain.sections if section.loaded_bytes]


def _lists(chain: Chain) -> dict[str, list[Section]]:
    idle = [section for section in chain.sections if not section.loaded_bytes]
    return {
        "loading": [section for section in chain.sections if section.loaded_bytes],
        "waiting": [section for section in idle if section.rules],
        "passed": [section for section in idle if not section.rules],
        "outside": list(chain.outside),
    }


def _without_repeats(chain: Chain, above: Chain, folder: str, url: str) -> dict[str, list[Section | Inherited]]:
    """Otherwise the site would grow as the folders times the rules, or as the square of the depth."""
    lists: dict[str, list[Section | Inherited]] = {}
    for (name, own), upper in zip(_lists(chain).items(), _lists(above).values(), strict=True):
        rows, known = lists.setdefault(name, []), set(map(_outcome, upper))
        for is_known, pairs in groupby(((_outcome(each) in known, each) for each in own), key=itemgetter(0)):
            run = [section for _, section in pairs]
            # The file picker puts all the waiting rules of the folder above in the row's place.
            if is_known and len(run) > _MAX_REPEATED and (name != "waiting" or run == upper):
                tokens, cost = sum(each.tokens for each in run), sum(each.cost for each in run)
                rows.append(Inherited(folder, url, len(run), tokens, cost))
            else:
                rows += run
    return lists


def _outcome(section: Section) -> Section:
    """Hermes heads a file that loads with its path from the working folder, which the reason and the cost include."""
    return section._replace(reason="", cost=0) if section.state == "loaded" else section


def _rule_keys(sections: Iterable[Section]) -> dict[Activation, str]:
    """Names each rule's globs, so that only the root's page has to spell out their patterns."""
    rules = dict.fromkeys(rule for section in sections for rule in section.rules if rule.globs)
    return {rule: fingerprint(repr((rule.harness, rule.folder, rule.globs))) for rule in rules}


def _regex(rule: Activation) -> str:
    return rule.regex


def _folder_data(survey: Survey, folder: FolderChains, root: FolderChains | None = None) -> dict[str, object]:
    others = tuple(islice(survey.elsewhere(folder.name), _MAX_ELSEWHERE + 1))
    at_root = {chain.harness: {*chain.listing, *chain.unusable} for chain in root.chains} if root else {}
    return {
        "folder": folder.name,
        "chains": folder.chains,
        "in_use": tuple(harness.owner.name for harness in survey.shown(folder.name)),
        # A folder's page does not repeat the root's long list of skills.
        "listed": {
            chain.harness: tuple(each for each in chain.listing if each not in at_root.get(chain.harness, ()))
            for chain in folder.chains
        },
        "unusable": {
            chain.harness: tuple(each for each in chain.unusable if each not in at_root.get(chain.harness, ()))
            for chain in folder.chains
        },
        "elsewhere": others[:_MAX_ELSEWHERE],
        "pages": {file: survey.files.workspace.tree.canonical(file) for file, _ in others},
        "has_more": len(others) > _MAX_ELSEWHERE,
        "notes": {name: harness.notes for name, harness in survey.harnesses.items()},
        "published": survey.files.workspace.published,
    }
