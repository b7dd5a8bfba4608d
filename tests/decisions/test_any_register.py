"""What holds for every register, however it is written and however large."""

import sys

from decisions.deciding import REGISTER, chain, read, relations
from hypothesis import given, settings
from hypothesis import strategies as st

from agentfs_wiki.conventions.decisions.register_file import read_register
from agentfs_wiki.parse.document import parse_document

SHAPES = (
    "## {n}. {title}\n\n{said}\n",
    "### D-{n:03}: {title}\n\n{said}\n",
    "## Decision {n} — {title}\n\n- Status: in force\n- {said}\n",
    "{n}. **{title}.** {said}\n",
    "- **ADR-{n:04}: {title}.** {said}\n",
)
WORDING = {">": ("**Supersedes:** {}.", "This supersedes decision {}."), "~": ("Amends: {}", "It refines decision {}.")}
NOISE = ("Plain words.", "This does not supersede decision 1.", "Write `SUPERSEDED by 1`.", "Café ☕ 决定.")
PIECES = (
    *(
        "## ",
        "1. ",
        "- ",
        "| ",
        "|-|-|\n",
        "\n",
        "\n\n",
        "**",
        "~~",
        "`",
        "(",
        ")",
        "[",
        "](#a)",
        ": ",
        " — ",
        '"',
        "<a>",
    ),
    *("D1", "ADR-002", "decisions 1 and ", "2", "Status", "Date", "2026-03-09", "superseded by ", "Supersedes", "部分"),
)


@st.composite
def registers(draw):
    shape, count = draw(st.sampled_from(SHAPES)), draw(st.integers(2, 7))
    entries, expected = [], []
    for n in range(1, count + 1):
        said = draw(st.sampled_from(NOISE))
        if n > 1 and (kind := draw(st.sampled_from((">", "~", "")))):
            older = draw(st.integers(1, n - 1))
            said = draw(st.sampled_from(WORDING[kind])).format(older)
            expected.append(f"{n}{kind}{older}")
        entries.append(shape.format(n=n, title=f"Rule {'abcdefgh'[n]}", said=said))
    if draw(st.booleans()):
        entries.reverse()
    text = ("# Decisions\n\n" + "\n".join(entries)).replace("\n", draw(st.sampled_from(("\n", "\r\n"))))
    return text.encode(draw(st.sampled_from(("utf-8", "utf-8-sig", "utf-16")))), count, " ".join(sorted(expected))


@settings(max_examples=80)
@given(registers())
def test_what_was_written_is_what_is_read(project, register):
    text, count, expected = register
    found = read(project, text)
    assert sorted(each.number for each in found.by_id.values()) == [str(n + 1) for n in range(count)]
    assert relations(found) == expected
    assert not (found.cycles or found.duplicates or found.dangling)
    assert not any(found.citations.dangling_in(each.file) for each in found.by_id.values())
    assert all(found.by_id[end].status != "superseded" for ends in found.current.values() for end in ends)


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_any_text_gives_entries_in_order_within_the_file(text):
    last = 0
    for entry in read_register(parse_document(REGISTER, text.encode())).entries:
        assert last < entry.line <= entry.end_line <= text.count("\n") + 1
        last = entry.end_line


def test_a_chain_longer_than_the_stack_is_followed_to_its_end(project):
    length = 5000
    assert length > sys.getrecursionlimit()
    found = read(project, chain(length))
    assert len(found.by_id) == length
    assert set(found.current.values()) == {(f"{REGISTER}#decision-{length}",)}


def test_a_circle_longer_than_the_stack_is_one_short_error(project):
    text = chain(1500).replace("The first.", "Supersedes: 1500")
    (error,) = project({REGISTER: text}, git=False).findings("supersession-cycle")
    assert len(error.message) < 200
