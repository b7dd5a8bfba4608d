"""Keeps a served site current: an edit rewrites the pages that depend on it, and the browser reloads."""

import os
import threading
from collections.abc import Callable, Iterable
from types import SimpleNamespace
from typing import Any
from urllib.parse import quote

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.livereload import LiveReloadServer
from watchdog.events import FileModifiedEvent

from agentfs_wiki.model import UsageError
from agentfs_wiki.plugin.build import Build
from agentfs_wiki.plugin.messages import log
from agentfs_wiki.plugin.moved_pages import MovedPages
from agentfs_wiki.publish.gate import BuildRefused
from agentfs_wiki.report.publishing import error_text
from agentfs_wiki.source.watching import Watcher

_Response = tuple[str, list[tuple[str, str]], bytes]


class LiveSite:
    """Updates the site on a thread of its own. While the server's builder runs, it answers no request."""

    def __init__(
        self, server: LiveReloadServer, config: MkDocsConfig, current: Callable[[], Build], *, published: bool
    ) -> None:
        self._current = current
        self._published = published
        self._refusal: str | None = None
        """Shown in place of a published site that could not be updated, and so may hold what is now private."""
        self._serve_request, self._site_path = server.serve_request, server.mount_path
        self._moved = MovedPages()
        self._note_pages()
        server.set_app(self._answer)
        self._config_file = config.config_file_path
        self._config_stamp = self._stamp()
        self._lock = threading.Lock()
        self._reload_only = self._has_failed = False
        self._full_build, server.builder = server.builder, self._build
        if current().writes_pages:
            # The server would wait a tenth of a second for more changes, as our watcher has already done.
            server.build_delay = 0.01
        self._wake_server = _alarm(server, config.site_dir)
        self._watcher = Watcher(lambda: current().loaded.scan, lambda: self._shown, self._update, ask_git=published)
        self._watcher.start()

    def stop(self) -> None:
        self._watcher.stop()

    def _note_pages(self) -> None:
        """Other threads read these, and cannot ask a build that has only begun."""
        plan = self._current().plan
        self._moved, self._shown = self._moved.after(plan), plan.other_paths()

    def _answer(self, environ: dict[str, Any], start_response: Callable[..., object]) -> Iterable[bytes]:
        path = environ["PATH_INFO"]
        if (refusal := self._refusal) is None and path.endswith(("/", ".html")):
            status, headers, body = self._page(environ)
            start_response(status, headers)
            return [body]
        if refusal is None or path.startswith("/livereload/"):
            return self._serve_request(environ, start_response)
        start_response("503 Service Unavailable", [("Content-Type", "text/plain; charset=utf-8"), ("Refresh", "2")])
        return [refusal.encode(errors="replace")]

    def _page(self, environ: dict[str, Any]) -> _Response:
        """A missing page leads to its new URL, or else waits for its file. MkDocs' own 404 has no live reload."""
        if (found := self._ask(environ))[0].startswith("404"):
            status, headers, body = self._ask({**environ, "PATH_INFO": self._site_path + "404.html"})
            # That page reloads for later changes only, and this one may have come in between.
            if (found := self._ask(environ))[0].startswith("404"):
                root = self._site_path + self._current().loaded.workspace.settings.mount
                # WSGI gives the path's bytes as Latin-1.
                path = environ["PATH_INFO"].encode("latin-1").decode(errors="replace")
                url, page_name, _ = path.removeprefix(root).partition("index.html")
                if moved := self._moved.new_url(url):
                    return "302 Found", [("Location", quote(root + moved + page_name))], b""
                return status.replace("200 OK", "404 Not Found"), headers, body
        return found

    def _ask(self, environ: dict[str, Any]) -> _Response:
        started: list[Any] = []
        body = self._serve_request(environ, lambda *arguments: started.extend(arguments))
        return started[0], started[1], b"".join(body)

    def _fail(self, error: Exception) -> None:
        log.error("%s", error_text(error))
        if self._published:
            # The cause may name a private file, so it goes only to the terminal.
            self._refusal = "The published site cannot be built now. The terminal that runs `serve` says why."

    def _update(self) -> None:
        try:
            with self._lock:
                if self._bring_up_to_date():
                    self._wake_server()
        except (UsageError, BuildRefused) as error:
            self._fail(error)
        except Exception:
            log.exception(
                "The wiki could not be updated. This is a bug in agentfs-wiki; the last site is still served."
            )

    def _bring_up_to_date(self) -> bool:
        build = self._current()
        if not build.is_finished or self._refusal or self._has_failed:
            return True
        if has_changed := build.update():
            self._note_pages()
        self._reload_only |= has_changed and build.writes_pages
        return has_changed

    def _build(self) -> None:
        """Called by the server, for our alarm or for a change to something that MkDocs itself watches."""
        if self._reload_only and not self._refusal and self._stamp() == self._config_stamp:
            self._reload_only = False
            return
        with self._lock:
            self._reload_only, self._config_stamp = False, self._stamp()
            try:
                self._has_failed = True
                self._full_build()
                self._note_pages()
                self._refusal, self._has_failed = None, False
            except (UsageError, BuildRefused) as error:
                self._fail(error)

    def _stamp(self) -> int | None:
        return os.stat(self._config_file).st_mtime_ns if os.path.exists(self._config_file or "") else None


def _alarm(server: LiveReloadServer, path: str) -> Callable[[], None]:
    """A function that tells the server of a change at once; its own watcher would have to poll for it."""
    handlers: list[Any] = []
    collector: Any = SimpleNamespace(schedule=lambda handler, path, recursive: handlers.append(handler))
    observer, server.observer = server.observer, collector
    try:
        server.watch(path)
    finally:
        server.observer = observer
    return lambda: handlers[0].on_any_event(FileModifiedEvent(path))
