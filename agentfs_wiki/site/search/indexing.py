"""Runs Pagefind, on one shard of the entries at a time.

Pagefind needs some fifty times as much memory as it is given text. Shards bound that, and let `serve` or a later
build index only the shard that an edit touches. The browser merges them.
"""

import hashlib
import json
import os
import shutil
import tempfile
import zlib
from collections.abc import Collection, Generator, Sequence
from contextlib import closing
from pathlib import Path
from subprocess import DEVNULL, Popen, TimeoutExpired
from typing import Literal, NamedTuple

from pagefind_bin import get_executable

from agentfs_wiki.model import grouped
from agentfs_wiki.site.output.cache import SiteCache, cache_entry
from agentfs_wiki.site.search.entries import SearchEntry
from agentfs_wiki.site.search.stripped import stripped

_SHARD_BYTES = 1_600_000
_MAX_SHARDS = 32
_TIMEOUT_SECONDS = 600
_ARGUMENTS = ("--site", "in", "--output-path", "out", "--force-language", "en", "--max-fragments", "64", "--silent")
_RUNTIME = ("pagefind.js", "pagefind-worker.js", "wasm.en.pagefind")
# No URL of a file's page, and not `search/`, which MkDocs' own search uses.
_FOLDER = "search-index"

State = Literal["ready", "indexing", "unavailable"]


class SearchUnavailable(Exception):
    """Pagefind failed. The site is whole without it."""


class Shard(NamedTuple):
    entries: list[SearchEntry]
    name: str
    """Changes with the content, so that no cache mixes two builds."""
    files: dict[str, bytes]


class Indexing:
    """One run over all shards. It uses no thread, since a process with threads cannot fork to render pages."""

    def __init__(
        self, entries: Sequence[SearchEntry], known: Sequence[Shard] = (), cache: SiteCache | None = None
    ) -> None:
        self._cache = cache or SiteCache()
        self._shards: list[Shard] = []
        self._failure: SearchUnavailable | None = None
        self._process: Popen[bytes] | None = None
        self._steps = self._run(entries, known)

    def advance(self, timeout: float = 0) -> bool:
        """Starts on the next shard if the last one ends within `timeout` seconds. False when all are done."""
        try:
            if self._process:
                self._process.wait(timeout)
            self._process = next(self._steps, None)
        except TimeoutExpired:
            return True
        except (SearchUnavailable, OSError) as error:
            self._failure, self._process = SearchUnavailable(str(error)), None
        return self._process is not None

    def finish(self) -> list[Shard]:
        with closing(self._steps):
            awaited = self._process
            while self.advance(_TIMEOUT_SECONDS):
                if self._process is awaited:
                    raise SearchUnavailable(f"Pagefind did not finish in {_TIMEOUT_SECONDS} seconds")
                awaited = self._process
        if self._failure:
            raise self._failure
        return self._shards

    def cancel(self) -> None:
        self._steps.close()

    def _run(self, entries: Sequence[SearchEntry], known: Sequence[Shard]) -> Generator[Popen[bytes], None, None]:
        groups = _groups(entries)
        keys = [self._cache.key(group, number == 0) for number, group in enumerate(groups)]
        for number, (group, key, kept) in enumerate(zip(groups, keys, self._cache.get(keys), strict=True)):
            if number < len(known) and known[number].entries == group:
                self._shards.append(known[number])
                continue
            if kept:
                self._shards.append(Shard(group, *kept))
                continue
            with tempfile.TemporaryDirectory(prefix="agentfs-wiki-search-") as scratch:
                process = _start(group, Path(scratch))
                try:
                    yield process
                finally:
                    process.kill()
                    process.wait()
                shard = _collect(group, Path(scratch), process.returncode, with_runtime=number == 0)
            self._shards.append(shard)
            # Pagefind has compressed the files.
            self._cache.add(cache_entry(key, (shard.name, shard.files), compress=False))


def _groups(entries: Sequence[SearchEntry]) -> list[list[SearchEntry]]:
    """Divides the entries into shards by a hash of their URL, so that scores from different shards compare."""
    count, size = 1, sum(entry.size for entry in entries)
    while count < _MAX_SHARDS and count * _SHARD_BYTES < size:
        count *= 2
    groups = grouped((zlib.crc32(entry.url.encode()) % count, entry) for entry in entries)
    return [groups[number] for number in sorted(groups)]


def _start(group: Sequence[SearchEntry], scratch: Path) -> Popen[bytes]:
    (scratch / "in").mkdir()
    for number, entry in enumerate(group):
        (scratch / "in" / f"{number:06}.html").write_bytes(stripped(entry))
    # Pagefind takes settings from the environment and from its folder; those would be meant for another site.
    environment = {key: value for key, value in os.environ.items() if not key.upper().startswith("PAGEFIND")}
    with (scratch / "log").open("wb") as log:
        command = [str(get_executable()), *_ARGUMENTS]
        return Popen(command, cwd=scratch, env=environment, stdin=DEVNULL, stdout=log, stderr=log)


def _collect(group: list[SearchEntry], scratch: Path, exit_code: int, *, with_runtime: bool) -> Shard:
    out = scratch / "out"
    if exit_code or not (out / "pagefind-entry.json").exists():
        said = " ".join((scratch / "log").read_text("utf-8", "replace").split())[-200:]
        raise SearchUnavailable(f"Pagefind ended with code {exit_code}" + (f" ({said})" if said else ""))
    wanted = [out / "pagefind-entry.json", *out.rglob("*.pf_*"), *(out / name for name in _RUNTIME if with_runtime)]
    files = {path.relative_to(out).as_posix(): path.read_bytes() for path in wanted}
    digest = hashlib.sha256(b"".join(path.encode() + files[path] for path in sorted(files)))
    return Shard(group, digest.hexdigest()[:10], files)


def write_index(wiki_root: str, shards: Sequence[Shard], state: State, keep: Collection[str] = ()) -> None:
    """Writes a folder for each shard and then, in one step, a manifest that names them.

    `keep` names old shards that an open page may still be reading.
    """
    folder = Path(wiki_root, _FOLDER)
    folder.mkdir(parents=True, exist_ok=True)
    for shard in shards:
        for name, data in shard.files.items():
            if not (path := folder / shard.name / name).exists():
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(data)
    current = [shard.name for shard in shards]
    (folder / "manifest.json~").write_text(json.dumps({"state": state, "shards": current}))
    os.replace(folder / "manifest.json~", folder / "manifest.json")
    for path in folder.iterdir():
        if path.is_dir() and path.name not in (*current, *keep):
            shutil.rmtree(path, ignore_errors=True)
