"""Every page says when it last changed, wherever that can be known."""

import os
from datetime import UTC, datetime

from support import Project

PAGES = {".agents/old.md": "# Old\n", ".agents/new.md": "# New\n"}


def touch(workspace, name, day):
    seconds = datetime.fromisoformat(f"{day}T12:00").replace(tzinfo=UTC).timestamp()
    os.utime(workspace.path(name), (seconds, seconds))


def header(site, url):
    return " ".join(site.page(url).css_first(".afw-header").text().split())


def with_two_commits(project):
    workspace = project(PAGES).commit(when="2026-01-05T12:00:00Z")
    return workspace.write({".agents/new.md": "# Newer\n"}).commit(when="2026-02-06T23:30:00-08:00")


def test_a_page_shows_the_day_of_its_last_commit_where_its_author_was(project):
    site = with_two_commits(project).build()
    assert "Changed 2026-01-05" in header(site, "project/old/")
    assert "Changed 2026-02-06" in header(site, "project/new/")


def test_edited_staged_untracked_and_ignored_files_take_their_own_time(project):
    workspace = with_two_commits(project)
    files = [f".agents/{name}.md" for name in ("new", "staged", "untracked", "ignored")]
    workspace.write({".gitignore": "ignored.md\n", **dict.fromkeys(files, "# Edited\n")})
    workspace.git("add", ".agents/staged.md")
    for name in (*files, ".agents/old.md"):
        touch(workspace, name, "2026-04-01")
    history = workspace.load().workspace.history
    assert history.changed == {".agents/old.md": "2026-01-05", **dict.fromkeys(files, "2026-04-01")}
    assert history.uncommitted == set(files)


def test_without_git_or_without_a_commit_files_take_their_own_time(project):
    for workspace in (project(PAGES, git=False), project(PAGES)):
        touch(workspace, ".agents/old.md", "2025-07-04")
        assert workspace.load().workspace.history.changed[".agents/old.md"] == "2025-07-04"


def test_a_file_of_a_nested_repository_is_dated(project):
    workspace = project({**PAGES, ".agents/shared/note.md": "# Note\n"})
    for arguments in (("init", "-q"), ("add", "-A"), ("commit", "-qm", "Note")):
        workspace.git(*arguments, folder=workspace.path(".agents/shared"))
    touch(workspace.commit(), ".agents/shared/note.md", "2025-07-04")
    assert workspace.load().workspace.history.changed[".agents/shared/note.md"] == "2025-07-04"


def test_a_shallow_clone_gives_a_bound_and_no_false_date(project, tmp_path):
    origin = with_two_commits(project).write({".agents/last.md": "# Last\n"}).commit(when="2026-03-07T12:00:00Z")
    clone = Project(tmp_path / "clone", git=False)
    clone.git("clone", "-q", "--depth=2", origin.root.as_uri(), ".")
    site = clone.build()
    assert "Changed 2026-03-07" in header(site, "project/last/")
    assert "Changed on or before 2026-02-06" in header(site, "project/old/")


def test_a_root_below_the_top_of_its_repository(project):
    workspace = project({f"app/{name}": text for name, text in PAGES.items()}).commit(when="2026-01-05T12:00:00Z")
    touch(workspace.write({"app/.agents/new.md": "# Edited\n"}), "app/.agents/new.md", "2026-04-01")
    changed = workspace.load(root="app").workspace.history.changed
    assert changed == {".agents/old.md": "2026-01-05", ".agents/new.md": "2026-04-01"}


def test_authors_and_coauthors_lose_their_addresses(project):
    workspace = project(PAGES)
    workspace.git("add", "-A")
    message = "Add\n\nCo-Authored-By: Claude <bot@example.invalid>\nCo-authored-by: helper@example.invalid"
    workspace.git("commit", "-qm", message, "--author=dev@example.invalid <dev@example.invalid>")
    (commit,) = workspace.load().workspace.history.commits
    assert (commit.author, commit.coauthors, len(commit.changes)) == ("dev", ("Claude", "helper"), 2)


def test_a_commit_dated_past_the_calendar_is_passed_over(project):
    workspace = project(PAGES).commit(when="@999999999999 +0000")
    assert "Changed" in header(workspace.build(), "project/old/")
