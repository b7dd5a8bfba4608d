"""Whether a page's frontmatter asks for it to be left out, even if that frontmatter does not parse."""

import re
from collections.abc import Mapping

from agentfs_wiki.model import Frontmatter
from agentfs_wiki.parse.split import apparent_block

FALSE = ("false", "no", "off", "0")

_PRIVATE_KEYS = ("private", "draft")
_PUBLISH_KEYS = ("publish", "published")
_MARK = re.compile(
    rf"""(?:^[ \t>-]*+|[{{,][ \t]*+)["']?(?:
        (?:{"|".join(_PRIVATE_KEYS)})["']?[ \t\xa0]*+[:=\uff1a](?![ \t]*+["']?false["']?[ \t]*+(?:[,}}\#]|$))
      | (?:{"|".join(_PUBLISH_KEYS)})["']?[ \t\xa0]*+[:=\uff1a]\s*+["']?(?:{"|".join(FALSE)})\b
    )""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_KEY_LINE = re.compile(r"""(?m)^([ \t]*+)(\{?[ \t]*+["']?[\w-]++["']?[ \t]*+[:=].*+)""")


def claims_privacy(frontmatter: Frontmatter, text: str, *, has_conflict: bool) -> bool:
    if has_mark(frontmatter.values):
        return True
    if has_conflict or text.startswith(("=======", "|||||||")):
        # Each side may have frontmatter of its own, so there is no telling where it ends.
        return _MARK.search(text) is not None
    parsed_whole = frontmatter.raw is not None and frontmatter.valid
    repeats_a_key = parsed_whole and any(
        (frontmatter.raw or "").lower().count(key) > 1 and key in map(str.lower, frontmatter.values)
        for key in (*_PRIVATE_KEYS, *_PUBLISH_KEYS, "metadata")
    )
    return (repeats_a_key or not parsed_whole) and _MARK.search(apparent_block(text)) is not None


def data_claims_privacy(text: str) -> bool:
    """The same for a file of YAML, JSON or TOML, which is not parsed. Only its outermost keys count."""
    keys = _KEY_LINE.findall(text)
    outermost = min((len(indent) for indent, _ in keys), default=0)
    return any(len(indent) == outermost and _MARK.search(line) for indent, line in keys)


def has_mark(values: Mapping[str, object]) -> bool:
    """Whether one of these keys, or of those under `metadata`, keeps the page from readers."""
    metadata = values.get("metadata")
    pairs = (*values.items(), *(metadata.items() if isinstance(metadata, dict) else ()))
    return any(_is_mark(key.lower(), str(value).strip().lower()) for key, value in pairs)


def _is_mark(key: str, value: str) -> bool:
    return value != "false" if key in _PRIVATE_KEYS else key in _PUBLISH_KEYS and value in FALSE
