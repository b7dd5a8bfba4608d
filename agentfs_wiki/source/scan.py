"""Where to read: the two scopes, what lies beside them in the repository, and the harnesses' home folders."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from agentfs_wiki.catalog import MEMORY_FOLDERS, OWNERS, decisions, detection, place_of, released
from agentfs_wiki.catalog.common import is_framework_note
from agentfs_wiki.catalog.lookup import READ_EVEN_IF_IGNORED, SET_UP_FOLDERS
from agentfs_wiki.catalog.samples import is_fixture, is_in_tests, is_sample
from agentfs_wiki.model import PROJECT_AGENTS, USER_ROOT, Settings, SourceFile, names
from agentfs_wiki.source.globs import matcher
from agentfs_wiki.source.homes import Homes
from agentfs_wiki.source.selection import CONFIGURATION, TURNED_OFF, Selection, files_below, with_linked_files
from agentfs_wiki.source.skipping import is_skipped
from agentfs_wiki.source.tree import DiskTree
from agentfs_wiki.source.walker import Walker

BESIDE_SKILLS = "beside the skills (`include` reads them)"
FRAMEWORK_NOTES = "of a framework's notes (`include` reads and publishes them)"
IGNORED = "that git ignores"


class Scan:
    """The files of one reading. Those that a page imports or names join them once it is parsed: see `follow`."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        user = settings.user if settings.user and settings.user.is_dir() else None
        self.homes = Homes(settings)
        self.tree = tree = DiskTree(str(settings.root), self.homes.roots | ({USER_ROOT: str(user)} if user else {}))
        self._is_excluded = matcher(settings.exclude)
        self._walker = walker = Walker(tree, self._is_excluded)
        self.folders = walker.folders
        """The folders that were walked whole."""
        self.linked_folders = walker.linked_folders
        """The symlinks that lead to a folder, whose files may be known by another name."""
        self.problems = walker.problems
        self.importers: dict[str, set[str]] = {}
        """The files that are read only because others import or bundle them, each with those others."""
        self.named: set[str] = set()
        """The files that are read only because a page links to them or names them."""
        self._pages: set[str] = set()
        self._skipped = {"": False}
        self._library = "whole" if user == settings.root else detection.library(tree, tree.project.files)
        self.is_library = self._library is not None

        # In this order, so that a file that is reached twice has the name that it always had.
        self._take_scopes_and_released_places()
        self._selection = Selection(tree, with_linked_files(tree, tree.project.files), settings.harnesses or None)
        if self.reads_harnesses or self.is_library:
            self._take_selection()
        if self.homes.roots:
            self._take_homes()

    @property
    def reads_harnesses(self) -> bool:
        return self._settings.harnesses != ()

    @property
    def files(self) -> dict[str, SourceFile]:
        return dict(sorted(self._walker.files.items()))

    def homes_on_disk(self) -> set[str]:
        """The folders outside the project that a scan would read now."""
        user = self._settings.user
        return {*Homes(self._settings).roots, *([USER_ROOT] if user and user.is_dir() else [])}

    def is_page(self, name: str) -> bool:
        return names.is_markdown(name) or name in self._pages

    def follow(self, name: str) -> str | None:
        """Takes one more file of the project. Returns its name, unless it is read already or must not be."""
        real = self.tree.real_name(name)
        if real is None or names.scope_of(real) == "user" or real.startswith("../") or real in self._walker.files:
            return None
        if self.tree.kind(real) == "file" and not self._is_in_skipped_folder(real):
            self._walker.add(real)
        return real if real in self._walker.files else None

    @cached_property
    def aliases(self) -> dict[str, tuple[str, ...]]:
        """The other names under which symlinks give a page."""
        tree, files = self.tree, self._walker.files
        below = (name for link in self.linked_folders for name in files_below(tree, link) if self.is_page(name))
        real_names = (tree.name_of(file.path) for file in files.values())
        found: dict[str, list[str]] = {}
        others = {*below, *self._selection.pages, *self._walker.linked_files, *filter(None, real_names)}
        for name in sorted(others.difference(files)):
            if (file := tree.canonical(name)) in files and self.is_page(file):
                found.setdefault(file, []).append(name)
        return {file: tuple(each) for file, each in found.items()}

    def left_out(self) -> dict[str, str]:
        """The files that are recognised and not read, each with the reason."""
        selection, tree = self._selection, self.tree
        reasons = dict.fromkeys(() if self.reads_harnesses else selection.pages, TURNED_OFF) | selection.left_out
        reasons |= dict.fromkeys(self._ignored_set_up(), IGNORED)
        if self.reads_harnesses:
            listed = filter(is_framework_note, tree.project.files)
            notes = (name for name in listed if not is_sample(names.parent(name)))
            reasons = dict.fromkeys(notes, FRAMEWORK_NOTES) | reasons
        if self._library == "skills":
            reasons = dict.fromkeys(filter(names.is_markdown, tree.project.files), BESIDE_SKILLS) | reasons
        return {
            name: reason
            for name, reason in sorted(reasons.items())
            if tree.real_path(name) not in tree.scanned and not self._is_in_skipped_folder(name)
            if not self._is_excluded(name) and not (reason == CONFIGURATION and is_fixture(name))
            if tree.kind(name)  # Git still lists a file whose deletion is not staged.
        }

    def _ignored_set_up(self) -> Iterator[str]:
        """Rules, skills, subagents and commands at ROOT that agents load here, and that a clone does not have."""
        tree = self.tree
        for folder in filter(tree.kind, SET_UP_FOLDERS):
            for name in set(files_below(tree, folder)).difference(self._walker.files):
                if (place := place_of(name)) and place.kind and tree.is_ignored(name):
                    yield name

    def _take_scopes_and_released_places(self) -> None:
        tree, walker = self.tree, self._walker
        # Memory folders are walked like a scope, because git often ignores them.
        memories = MEMORY_FOLDERS if self._allows("claude") else released.MEMORY_FOLDERS
        for folder in (PROJECT_AGENTS, *(each for each in memories if not names.is_under(each, PROJECT_AGENTS))):
            if tree.kind(folder) != "file":
                walker.add(folder)
        listed = tree.project.files
        if self._library == "skills":
            self._add(filter(detection.is_part_of_library, listed))
        self._add(listed if self._library == "whole" else _beside(tree, self._settings))
        if self._library == "skills":
            return  # Its symlinks wait for the skills that they lead to.
        self._finish_with_user_scope()

    def _take_selection(self) -> None:
        tree, selection = self.tree, self._selection
        if self.reads_harnesses:
            self._pages |= selection.pages
        listed = set(tree.project.files)
        chosen = []
        for name in sorted(selection.pages | selection.bundled):
            # All files of a skill are named from one folder, also where a symlink gives more of them.
            real = tree.real_name(name) or name
            is_whole = self.is_library or not selection.skills.keys().isdisjoint(list(names.ancestors(real))[:-1])
            chosen.append(real if real in listed and is_whole else name)
        self._add(sorted(selection.scopes))
        if not self.is_library:
            beside = selection.beside_skills.items()
            self.importers |= {name: set(skills) for name, skills in beside if name not in self._walker.files}
        self._add(chosen)
        self._add(name for name in listed.difference(selection.left_out) if self._is_dangling_set_up(name))
        self._finish_with_user_scope()

    def _is_dangling_set_up(self, name: str) -> bool:
        """A symlink to a skill that is gone is taken too, so that it is reported."""
        is_skill = names.basename(names.parent(name)) == "skills" and place_of(name + "/SKILL.md")
        return bool(is_skill and self.tree.kind(name) is None and not is_fixture(name))

    def _take_homes(self) -> None:
        selection = Selection(self.tree, self.homes.files(self.tree), self._settings.harnesses)
        self._pages |= selection.pages
        for name in sorted(selection.pages | selection.bundled):
            self._walker.add(name)
        self._walker.finish()

    def _finish_with_user_scope(self) -> None:
        if self.tree.user not in (None, self.tree.root):
            self._walker.add(USER_ROOT)
        self._walker.finish()

    def _allows(self, harness: str) -> bool:
        return self._settings.harnesses is None or harness in self._settings.harnesses

    def _add(self, listed: Iterable[str]) -> None:
        for name in listed:
            is_own = names.scope_of(self.tree.name_of(self.tree.path(name)) or "") == "project"
            if is_own and not self._is_in_skipped_folder(name):
                self._walker.add(name)

    def _is_in_skipped_folder(self, name: str) -> bool:
        """Git lists a folder such as `node_modules` if it is not ignored."""
        skipped = self._skipped
        if names.parent(name) not in skipped:
            for folder in reversed(list(names.ancestors(name))):
                if folder not in skipped:
                    skipped[folder] = skipped[names.parent(folder)] or is_skipped(folder, self.tree.listing(folder))
        return skipped[names.parent(name)]


def _beside(tree: DiskTree, settings: Settings) -> Iterator[str]:
    """Instructions, decisions, the conventions' folders, and the files that the settings name."""
    listed = tree.project.files
    markdown = [name for name in listed if names.is_markdown(name) and not is_fixture(name)]
    instructions = list(filter(released.is_instructions, markdown))
    yield from instructions
    for folder in sorted({"", *map(names.parent, instructions)}):
        yield from (names.child(folder, entry) for entry in READ_EVEN_IF_IGNORED)
    yield from filter(released.is_role_definition, markdown)

    candidates = [name for name in decisions.candidates(listed) if not is_fixture(name) and not is_in_tests(name)]
    yield from filter(decisions.is_decision_place, candidates)
    folders = list(decisions.declared_folders(candidates, tree))
    for owner in OWNERS:
        if settings.conventions.get(owner.name, owner.detect(tree)):
            folders += owner.folders
    if prefixes := tuple(folder + "/" for folder in folders):
        yield from (name for name in listed if name.startswith(prefixes) and names.is_markdown(name))
    if named := settings.include + settings.decisions:
        yield from filter(matcher(named), listed)
