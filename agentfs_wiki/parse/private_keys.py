"""Whether a page's keys ask for it to be left out, even if they do not parse."""

import json
import re
import tomllib
from collections.abc import Mapping

import yaml

from agentfs_wiki.model import Frontmatter
from agentfs_wiki.parse.split import apparent_block
from agentfs_wiki.parse.yaml_block import OTHER_LINE_ENDS, TooLarge, load_block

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


def claims_privacy(frontmatter: Frontmatter, text: str, *, has_conflict: bool) -> bool:
    if has_mark(frontmatter.values):
        return True
    if has_conflict or text.startswith(("=======", "|||||||")):
        # Each side may have frontmatter of its own, so there is no telling where it ends.
        return _MARK.search(text) is not None
    parsed_whole = frontmatter.raw is not None and frontmatter.valid
    is_unclear = not parsed_whole or _may_repeat_a_key(frontmatter.values, frontmatter.raw or "")
    return is_unclear and _MARK.search(apparent_block(text)) is not None


def data_claims_privacy(text: str, language: str) -> bool:
    """The same for a file of data, by its top-level keys. Where those are unclear, a key at any depth counts."""
    try:
        if language == "json":
            tops = [json.loads(text)]
        elif language == "toml":
            tops = [tomllib.loads(text)]
        elif language in ("yaml", "yml"):
            documents = re.split(r"(?m)^---(?=\s)", OTHER_LINE_ENDS.sub(" ", text))
            tops = [load_block(document).value for document in documents]
        else:
            return False
    except (ValueError, RecursionError, yaml.YAMLError, TooLarge):
        return _MARK.search(text) is not None
    if any(isinstance(top, dict) and has_mark(top) for top in tops):
        return True
    is_unclear = any(not isinstance(top, dict) or _may_repeat_a_key(top, text) for top in tops if top)
    return is_unclear and _MARK.search(text) is not None


def _may_repeat_a_key(values: Mapping[str, object], text: str) -> bool:
    """A parser keeps only the last value of a key, which may hide a mark."""
    keys = (*_PRIVATE_KEYS, *_PUBLISH_KEYS, "metadata")
    return any(key in map(str.lower, values) and text.lower().count(key) > 1 for key in keys)


def has_mark(values: Mapping[str, object]) -> bool:
    """Whether one of these keys, or of those under `metadata`, keeps the page from readers."""
    metadata = values.get("metadata")
    pairs = (*values.items(), *(metadata.items() if isinstance(metadata, dict) else ()))
    return any(_is_mark(key.lower(), value) for key, value in pairs)


def _is_mark(key: str, value: object) -> bool:
    word = "" if isinstance(value, dict | list) else str(value).strip().lower()
    return word != "false" if key in _PRIVATE_KEYS else key in _PUBLISH_KEYS and word in FALSE
