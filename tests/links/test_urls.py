"""No two files share a URL, on any disk."""

import posixpath
import re
import unicodedata

from hypothesis import example, given
from hypothesis import strategies as st

from agentfs_wiki.site.urls import assign_urls

WORDS = [
    "a",
    "A",
    "a b",
    "a-b",
    ".a",
    "dot-a",
    "a.",
    "a.md",
    "index",
    "README",
    "index.html",
    "é",
    "e\u0301",
    "ß",
    "ss",
]
WORDS += ["a-folder", "nul", "?#%", "a\\b", "\udcff", "x" * 200, "x" * 201, "", "σ", "ς"]
FOLDERS = st.builds(
    lambda top, parts: top + "".join(part + "/" for part in parts),
    st.sampled_from(["", ".agents/", "~/.agents/"]),
    st.lists(st.sampled_from([word for word in WORDS if word]), max_size=2),
)


def file_names(*endings):
    return st.sets(st.tuples(FOLDERS, st.sampled_from(WORDS), st.sampled_from(endings)).map("".join), max_size=25)


@given(file_names(".md", ".MD", ".py"), file_names(".png", ".PNG"))
@example({"a.md", "a/index.md", "a/README.md", "A.md", "a-folder.md"}, {"a.png", "a.png/b.png", "A.PNG/b.png"})
@example(set(), {"a b.png", "a-b.png/c.png"})
def test_every_file_and_folder_has_a_place_of_its_own(pages, images):
    urls = assign_urls(pages, images)
    assert (set(urls.pages), set(urls.attachments)) == (pages, images)
    listings = [url for folder, url in urls.folders.items() if folder not in urls.fronts]
    paths = [url + "index.html" for url in (*urls.pages.values(), *listings)] + list(urls.attachments.values())
    folded = [unicodedata.normalize("NFD", path).casefold() for path in paths]
    assert len(set(folded)) == len(folded)
    assert not set(folded) & set(map(posixpath.dirname, folded))
    for segment in {segment for path in paths for segment in path.split("/")}:
        assert not re.search(r'(?i)^$|^\.|\.$|[\s<>:"\\|?*#%]|^nul(\.|$)', segment)
        assert len(segment.encode()) < 255


@given(file_names(".md"))
def test_a_url_does_not_depend_on_other_files(others):
    name = ".agents/skills/tides/SKILL.md"
    assert assign_urls({name, *others}).pages[name] == "project/skills/tides/SKILL/"
    assert assign_urls(sorted(others)) == assign_urls(sorted(others, reverse=True))


def test_index_is_a_folders_front_page_before_readme():
    assert assign_urls(["~/.agents/a/README.md", "~/.agents/a/index.md", ".github/README.md"]).pages == {
        "~/.agents/a/index.md": "user/a/",
        "~/.agents/a/README.md": "user/a/README/",
        ".github/README.md": "repo/dot-github/",
    }
