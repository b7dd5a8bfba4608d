"""Keeps a served site current: an edit rewrites the pages that depend on it, and the browser reloads."""

import logging
import os
import threading
from collections.abc import Callable
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.livereload import LiveReloadServer
from watchdog.events import FileModifiedEvent

from agentfs_wiki.model.errors import BuildRefused, UsageError
from agentfs_wiki.plugin.build import Build
from agentfs_wiki.plugin.verdict import report_to_server_log
from agentfs_wiki.report.terminal import printable_lines
from agentfs_wiki.scan.watching import Watcher

log = logging.getLogger("mkdocs.plugins.agentfs_wiki")


class LiveSite:
    """Updates happen beside the server rather than in its builder, during which it answers no request."""

    def __init__(self, server: LiveReloadServer, config: MkDocsConfig, current: Callable[[], Build]) -> None:
        self._current = current
        self._config_file = config.config_file_path
        self._config_stamp = self._stamp()
        self._lock = threading.Lock()
        self._reload_only = False
        self._full_build, server.builder = server.builder, self._build
        self._wake_server = _alarm(server, config.site_dir)
        self._watcher = Watcher(lambda: self._current().loaded.scan, self._update)
        self._watcher.start()

    def stop(self) -> None:
        self._watcher.stop()

    def _update(self) -> None:
        try:
            with self._lock:
                if self._bring_up_to_date():
                    self._wake_server()
        except (UsageError, BuildRefused) as error:
            log.error("%s", printable_lines(str(error)))
        except Exception:
            log.exception(
                "The wiki could not be updated. This is a bug in agentfs-wiki; the last site is still served."
            )

    def _bring_up_to_date(self) -> bool:
        build = self._current()
        if not build.is_finished:
            return True
        build.read_again()
        changes = build.writer.changes(build.plan)
        if changes.any and build.frame and not build.needs_mkdocs:
            build.writer.apply(build.plan, changes, build.frame)
            build.update_search()
            self._reload_only = True
            report_to_server_log(build.loaded)
        return changes.any

    def _build(self) -> None:
        """Called by the server, for our alarm or for a change to something that MkDocs itself watches."""
        if self._reload_only and self._stamp() == self._config_stamp:
            self._reload_only = False
            return
        with self._lock:
            self._reload_only, self._config_stamp = False, self._stamp()
            try:
                self._full_build()
            except (UsageError, BuildRefused) as error:
                log.error("%s", printable_lines(str(error)))

    def _stamp(self) -> int | None:
        return os.stat(self._config_file).st_mtime_ns if os.path.exists(self._config_file or "") else None


def _alarm(server: LiveReloadServer, path: str) -> Callable[[], None]:
    """A function that tells the server of a change at once; its own watcher would have to poll for it."""
    handlers: list[Any] = []

    class Collector:
        def schedule(self, handler: Any, path: str, recursive: bool) -> None:
            handlers.append(handler)

    observer, server.observer = server.observer, Collector()  # type: ignore[assignment]
    try:
        server.watch(path)
    finally:
        server.observer = observer
    return lambda: handlers[0].on_any_event(FileModifiedEvent(path))
