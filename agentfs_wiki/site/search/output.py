"""The index in the site: a folder for each shard, and a manifest that names the current ones."""

import json
import os
import shutil
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Literal

from agentfs_wiki.site.search.indexing import Shard

# No URL of a file's page, and not `search/`, which MkDocs' own search uses.
_FOLDER = "search-index"

State = Literal["ready", "indexing", "unavailable"]


def write_index(wiki_root: str, shards: Sequence[Shard], state: State, keep: Collection[str] = ()) -> None:
    """The manifest comes last and in one step. `keep` names old shards that an open page may still be reading."""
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
