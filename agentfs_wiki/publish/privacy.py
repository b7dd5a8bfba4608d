"""Which files are private, and why."""

import os
import re
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import cache, cached_property

from agentfs_wiki.catalog import OWNERS, SKILL_FILES, entries_for
from agentfs_wiki.catalog.memories import is_memory
from agentfs_wiki.model import Document, Memo, Settings, names
from agentfs_wiki.model.workspace import ONLY_NAMED, ONLY_PRIVATELY_USED
from agentfs_wiki.parse.secrets import secrets_in
from agentfs_wiki.publish.doubts import Doubts
from agentfs_wiki.publish.marks import Marks
from agentfs_wiki.source.git import repository_top
from agentfs_wiki.source.globs import matcher
from agentfs_wiki.source.scan import Scan
from agentfs_wiki.source.skipping import SKIPPED_FOLDERS

IN_USER_SCOPE = "in the USER scope"
MEMORY = "an agent's memory"
PRIVATE_PLACE = "in a place that its harness keeps private"
IGNORED = "ignored by git"
LIFTED_BY_PUBLISH = (IN_USER_SCOPE, MEMORY, PRIVATE_PLACE)

_LOCAL = re.compile(r"(?i)(?:^|/)\.env|\.local\.[^/]*$|\.local\.[^/]*/")
_ENVIRONMENT = re.compile(
    r"(?i)(?:\.(?:env|envrc|dotenv|flaskenv|renviron|dev\.vars)(?:[._-][^/]*)?"
    r"|(?:^|/)(?:dot)?env(?:[._-](?:local|dev|development|test|stage|staging|prod|production|secrets?))*)$"
)
_HARNESS_HOMES = [owner.home.path.removeprefix("~/") for owner in OWNERS if owner.home]


class Privacy:
    """Says why a file is private, whether it was scanned or is only linked to."""

    def __init__(
        self, settings: Settings, scan: Scan, read: Callable[[str], Document | None], marks: Marks, memo: Memo
    ) -> None:
        self._scan, self._memo = scan, memo
        self._read = read
        self._home = _PersonalFiles(scan)
        self.doubts = Doubts(settings, scan.tree)
        self.marks = marks
        self._is_listed_private = matcher(settings.private)
        self._is_listed_public = matcher(settings.publish)
        # Each of these is asked several times about one name.
        self._spellings = cache(self._find_spellings)
        self._own_reason = cache(self._find_own_reason)
        self._is_private_skill = cache(self._has_private_skill_file)
        self._is_in_private_skill = cache(self._is_at_or_below_private_skill)

    def reason(self, name: str) -> str | None:
        if reason := self._own_reason(name):
            return reason
        if any(self._is_in_private_skill(names.parent(each)) for each in self._spellings(name) if not _is_root(each)):
            return "part of a private skill"
        return None if self._is_listed_public(name) else self.default_reason(name)

    def why_unpublished(self, name: str) -> str | None:
        """For a scanned file. Beside the private ones, those that no public page loads are not published."""
        if reason := self.reason(name):
            return reason
        if name in self._scan.named:
            return ONLY_NAMED
        return ONLY_PRIVATELY_USED if name in self._scan.importers and name not in self._publicly_used else None

    @cached_property
    def _publicly_used(self) -> set[str]:
        importers = self._scan.importers
        used: dict[str, list[str]] = {}
        for name, users in importers.items():
            for user in users:
                used.setdefault(user, []).append(name)
        pending = [name for name in used if name not in importers]
        found: set[str] = set()
        while pending:
            name = pending.pop()
            if name not in found and not self.reason(name):
                found.add(name)
                pending += used.get(name, ())
        return found

    def default_reason(self, name: str) -> str | None:
        """Why a file is private unless `publish` names it."""
        spellings = self._spellings(name)
        if any(map(self._is_memory, spellings)) or self._is_linked_as_memory(name):
            return MEMORY
        if any(self._memo(_is_in_private_place, each) for each in spellings):
            return PRIVATE_PLACE
        return IN_USER_SCOPE if names.scope_of(name) == "user" or self._home.is_user_scope(name) else None

    def covers_deleted(self, document: Document) -> bool:
        """Whether a file that is gone would be private, or stop the build, if it were put back."""
        name = document.file
        return bool(
            self._marked(name, document)
            or secrets_in(document)
            or _is_local(name)
            or self._is_listed_private(name)
            or self._is_memory(name)
            or _is_in_private_place(name)
            or self._home.is_user_scope(name)
            or self._home.is_dotfile(name)
            or self._scan.tree.would_ignore(name)
            or any(map(self._is_private_skill, names.ancestors(name)))
        )

    def covers_site_file(self, path: str) -> bool:
        """Whether a file in an existing site's `docs_dir` is private. Such a site may publish what git ignores."""
        real = os.path.realpath(path)
        name = self._scan.tree.scanned.get(real) or self._scan.tree.name_of(real)
        if name is None:
            return False
        if name in self._scan.named and self.reason(name) == IGNORED:
            return bool(self.default_reason(name) or self._content_reason(name))
        is_ours = real in self._scan.tree.scanned or name.startswith(names.PROJECT_AGENTS + "/")
        return self.reason(name) is not None if is_ours or self.default_reason(name) else self._is_listed_private(name)

    def _find_spellings(self, name: str) -> tuple[str, ...]:
        real = self._scan.tree.real_name(name)
        return (name,) if real is None or real == name else (name, real)

    def _find_own_reason(self, name: str) -> str | None:
        """The reasons that `publish` does not lift."""
        tree, spellings = self._scan.tree, self._spellings(name)
        if names.is_in_harness_home(name):
            return "in a harness's home folder"
        if names.scope_of(name) == "project" and tree.leaves_workspace(name):
            return "a symlink that leaves the project"
        if names.scope_of(name) == "project" and self._home.is_dotfile(name):
            return "part of the home folder's own set-up"
        if any(self._memo(_is_local, each) for each in spellings):
            return "named as a local file"
        if any(map(self._is_listed_private, spellings)):
            return "matches the `private` setting"
        in_skipped_folder = not SKIPPED_FOLDERS.isdisjoint(spellings[-1].split("/"))
        if in_skipped_folder or tree.is_ignored(name) or self._is_ignored_elsewhere(name):
            return IGNORED
        return self._content_reason(name)

    def _content_reason(self, name: str) -> str | None:
        if not self._scan.is_page(name):
            return self.marks.reason(name, None)
        document = self._read(name)
        if document is None or (document.claims_privacy and not document.source):
            return "could not be read"
        return self._marked(name, document)

    def _marked(self, name: str, document: Document) -> str | None:
        # A comment may stand before the frontmatter.
        if document.claims_privacy or self.marks.shown(document).claims_privacy:
            return "marked private or draft"
        return self.marks.reason(name, document)

    def _is_ignored_elsewhere(self, name: str) -> bool:
        """A USER folder is often a symlink into a team's repository, which has ignore rules of its own."""
        tree = self._scan.tree
        if tree.real_name(name) is not None or not (top := repository_top(path := tree.real_path(name))):
            return False
        return tree.project.at(top).is_ignored(os.path.relpath(path, top).replace(os.sep, "/"))

    def _is_at_or_below_private_skill(self, folder: str) -> bool:
        return any(map(self._is_private_skill, (folder, *names.ancestors(folder))))

    def _has_private_skill_file(self, folder: str) -> bool:
        skills = (names.child(folder, entry) for entry in SKILL_FILES)
        return any(self._own_reason(skill) for skill in skills if self._scan.tree.kind(skill) == "file")

    def _is_linked_as_memory(self, name: str) -> bool:
        return bool(self._memory_targets) and self._scan.tree.real_path(name).startswith(self._memory_targets)

    @cached_property
    def _memory_targets(self) -> tuple[str, ...]:
        """Where a memory folder that is a symlink leads, as when profiles share one."""
        return tuple(
            os.path.join(self._scan.tree.real_path(link), "")
            for link in self._scan.linked_folders
            if self._is_memory(link + "/") and not self._is_memory(link)
        )

    def _is_memory(self, name: str) -> bool:
        # A `memory/` at ROOT may be source code. What an agent imports from it is not.
        return self._memo(_is_memory, name, self._scan.is_library or name in self._scan.importers)


class _PersonalFiles:
    """Tells a person's own set-up from a project that holds it. A folder that is or holds ROOT is the project's."""

    def __init__(self, scan: Scan) -> None:
        self._scan = scan
        home = os.path.realpath(os.path.expanduser("~"))
        self._user_scope = self._prefixes(_folder(home, ".agents"))
        self._dotfiles = self._prefixes(os.path.join(home, "."), *(_folder(home, name) for name in _HARNESS_HOMES))

    def is_user_scope(self, name: str) -> bool:
        """Whether a file lies in `~/.agents`, whatever the `user` setting says."""
        return self._is_under(name, self._user_scope)

    def is_dotfile(self, name: str) -> bool:
        return self._is_under(name, self._dotfiles) and not self.is_user_scope(name)

    def _prefixes(self, *starts: str) -> tuple[str, ...]:
        tree = self._scan.tree
        root = os.path.normcase(os.path.join(tree.root, ""))
        own = tuple(start for start in map(os.path.normcase, starts) if not root.startswith(start))
        linked = (link for link in self._scan.linked_folders if names.scope_of(link) == "project")
        links = (link for link in linked if self._is_under(link, own))
        targets = (os.path.normcase(_folder(tree.real_path(link))) for link in links)
        return (*own, *(target for target in targets if not root.startswith(target)))

    def _is_under(self, name: str, prefixes: tuple[str, ...]) -> bool:
        tree = self._scan.tree
        paths = {tree.path(name), tree.real_path(name)}
        return any(os.path.normcase(path + os.sep).startswith(prefixes) for path in paths)


def _folder(*parts: str) -> str:
    return os.path.join(os.path.realpath(os.path.join(*parts)), "")


class PrivateFiles(Mapping[str, str]):
    """Why each private file is private. Judging every file is slow, and `check` asks about few."""

    def __init__(self, files: Collection[str], privacy: Privacy) -> None:
        self._files = files
        self._reason = cache(privacy.why_unpublished)

    def __getitem__(self, name: str) -> str:
        if name in self._files and (reason := self._reason(name)):
            return reason
        raise KeyError(name)

    def __contains__(self, name: object) -> bool:
        # `Mapping` would raise and catch a KeyError for each public file.
        return isinstance(name, str) and name in self._files and self._reason(name) is not None

    def __iter__(self) -> Iterator[str]:
        return (name for name in self._files if name in self)

    def __len__(self) -> int:
        return sum(1 for _ in self)


def _is_root(name: str) -> bool:
    return name == names.root_of(name)


def _is_memory(name: str, at_root: bool) -> bool:
    return is_memory(name, at_root=at_root)


def _is_in_private_place(name: str) -> bool:
    return any(place.private for _, place in entries_for(name))


def _is_local(name: str) -> bool:
    """Whether it is a `*.local.*` or an environment file. A page such as `process.env.md` is neither."""
    return bool(_LOCAL.search(name) or (_ENVIRONMENT.search(name) and not names.is_markdown(name)))
