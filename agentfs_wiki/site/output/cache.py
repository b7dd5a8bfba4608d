"""Keeps pages, their Markdown and search shards between builds, each under a hash of all that it was made from.

So a build can only be given what it would have made itself, and a private build leaves nothing for a public one.
"""

import hashlib
import io
import pickle
import zlib
from collections.abc import Sequence
from dataclasses import fields
from typing import Any

from agentfs_wiki.model import Document, Settings, SourceFile, per_document
from agentfs_wiki.parse.cache import code_version
from agentfs_wiki.publish.contents import source_text
from agentfs_wiki.system import store
from agentfs_wiki.system.cache_folder import private_file

_BYTES_HELD_BACK = 1_000_000


class SiteCache:
    """Without settings, it keeps nothing."""

    def __init__(self, settings: Settings | None = None) -> None:
        self._file = None
        if settings and settings.cache:
            self._file = private_file("site.sqlite", filter(None, (settings.root, settings.user)))
        self._unsaved: dict[bytes, bytes] = {}
        self._unsaved_bytes = 0

    def key(self, *inputs: object) -> bytes | None:
        """None if nothing is kept. Inputs that differ have different keys, and equal ones nearly always the same."""
        if not self._file:
            return None
        try:
            return _digest((code_version(), inputs))
        except (pickle.PicklingError, TypeError, AttributeError, ValueError, RecursionError):
            return None

    def get(self, keys: Sequence[bytes | None]) -> list[Any]:
        """What was kept under each key, or None. A forked worker may ask too."""
        found = dict(store.read(self._file, filter(None, keys))) if self._file and any(keys) else {}
        return [pickle.loads(zlib.decompress(found[key])) if key in found else None for key in keys]

    def add(self, entries: dict[bytes, bytes]) -> None:
        """Takes what `cache_entry` gives."""
        self._unsaved |= entries
        self._unsaved_bytes += sum(map(len, entries.values()))
        if self._unsaved_bytes > _BYTES_HELD_BACK:
            self.save()

    def save(self) -> None:
        if self._file and self._unsaved:
            store.write(self._file, self._unsaved.items())
        self._unsaved, self._unsaved_bytes = {}, 0


def cache_entry(key: bytes | None, value: object, *, compress: bool = True) -> dict[bytes, bytes]:
    """A value as it is kept. A worker does this part, and hands it to the process that writes."""
    return {key: zlib.compress(pickle.dumps(value), 1 if compress else 0)} if key else {}


def _digest(value: object) -> bytes:
    pickled = io.BytesIO()
    pickler = pickle.Pickler(pickled)
    pickler.dispatch_table = {Document: _document_content, SourceFile: _source_content}
    # `fast` writes equal objects alike, whether or not they are one object.
    pickler.fast = True
    pickler.dump(value)
    return hashlib.sha256(pickled.getvalue()).digest()


@per_document
def _document_content(document: Document) -> Any:
    """`derived` follows from the rest, and a set would be pickled in another order by each process."""
    plain = (getattr(document, each.name) for each in fields(document) if each.name not in ("derived", "anchors"))
    return list, ([_digest([*plain, sorted(document.anchors)])],)


def _source_content(file: SourceFile) -> Any:
    return list, ([file.name, file.size, source_text(file)],)
