"""Runs MkDocs for our own `build` and `serve`, with or without a mkdocs.yml."""

import errno
import json
import logging
import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from mkdocs.commands import build as mkdocs_build
from mkdocs.commands import serve as mkdocs_serve
from mkdocs.config import load_config
from mkdocs.exceptions import MkDocsException

from agentfs_wiki.config_file import PLUGIN_NAME, Configuration, site_name
from agentfs_wiki.model.errors import UsageError
from agentfs_wiki.plugin.invocation import INVOCATION, Invocation
from agentfs_wiki.report.terminal import printable_lines
from agentfs_wiki.site.output import replacing, require_apart_from_workspace


def build(configuration: Configuration, invocation: Invocation, folder: Path | None) -> Path:
    with _mkdocs(configuration, invocation) as config_file:
        config = load_config(config_file)
        default = config.site_dir if configuration.file else configuration.settings.root / "site"
        folder = Path(os.path.realpath(folder or default))
        require_apart_from_workspace(folder, configuration.settings)
        with replacing(folder) as staging:
            config.site_dir = str(staging)
            config.plugins.on_startup(command="build", dirty=False)
            try:
                mkdocs_build.build(config)
            finally:
                config.plugins.on_shutdown()
    return folder


def serve(configuration: Configuration, invocation: Invocation, address: str | None, *, open_browser: bool) -> None:
    with _mkdocs(configuration, invocation) as config_file:
        logging.getLogger("mkdocs.livereload").setLevel(logging.INFO)
        try:
            mkdocs_serve.serve(config_file, dev_addr=address, open_in_browser=open_browser)
        except OSError as error:
            if error.errno not in (errno.EADDRINUSE, errno.EADDRNOTAVAIL, errno.EACCES) or error.filename:
                raise
            raise UsageError(f"Cannot listen there: {error.strerror}. Choose another with -a HOST:PORT.") from error


@contextmanager
def _mkdocs(configuration: Configuration, invocation: Invocation) -> Iterator[str]:
    """Yields the configuration file to use, with logging and the plugin's orders in place."""
    os.environ.setdefault("NO_MKDOCS_2_WARNING", "1")
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(_Formatter())
    logging.getLogger("mkdocs").addHandler(handler)
    logging.getLogger("mkdocs.plugins.agentfs_wiki").setLevel(logging.INFO)
    token = INVOCATION.set(replace(invocation, overrides=tuple(configuration.overrides.items())))
    try:
        with tempfile.TemporaryDirectory(prefix="agentfs-wiki-") as scratch:
            yield str(configuration.file or _default_config(configuration, Path(scratch)))
    except MkDocsException as error:
        raise UsageError(f"MkDocs stopped: {error}") from error
    finally:
        INVOCATION.reset(token)
        logging.getLogger("mkdocs").removeHandler(handler)


def _default_config(configuration: Configuration, scratch: Path) -> Path:
    (scratch / "docs").mkdir()
    config = {"site_name": site_name(configuration.settings.root), "theme": "material", "plugins": [PLUGIN_NAME]}
    (scratch / "mkdocs.yml").write_text(json.dumps(config, ensure_ascii=False), "utf-8")
    return scratch / "mkdocs.yml"


class _Formatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        level = f"{record.levelname.lower()}: " if record.levelno > logging.INFO else ""
        return level + printable_lines(super().format(record))
