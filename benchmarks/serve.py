"""Drive a plain `mkdocs serve` on loopback."""

import json
import socket
import subprocess
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from urllib.parse import quote, unquote

from benchmarks.process import Command, Failed, Running, find, start
from benchmarks.results import US
from benchmarks.tools import material_settings

HOST = "127.0.0.1"
POLL_INTERVAL = 0.01
START_LIMIT = 900
EDIT_LIMIT = 300
SETTLE_LIMIT = 30
QUIET_PERCENT = 5
# Longer than the pause after an edit at which our server starts to index for search.
QUIET_SECONDS = 2


@dataclass(frozen=True)
class Server:
    name: str
    settings: str
    # The URL of each page, by its file's path from the project.
    urls: Callable[[Path], dict[str, str]]
    program: str


def _our_urls(project: Path) -> dict[str, str]:
    command = [find(US) or US, "export", "--no-user", "--format", "json"]
    export = subprocess.run(command, cwd=project, capture_output=True, text=True, check=False)
    if export.returncode:
        raise Failed(f"export: exit {export.returncode}: {export.stderr.strip()[-300:]}")
    return {document["file"]: document["url"] for document in json.loads(export.stdout)["documents"]}


def _mkdocs_urls(project: Path) -> dict[str, str]:
    files = (file.relative_to(project).as_posix() for file in (project / ".agents").rglob("*.md"))
    return {file: file.removeprefix(".agents/").removesuffix(".md") + "/" for file in files}


OUR_SERVER = Server(
    US, "site_name: Benchmark\ndocs_dir: .agents\nplugins:\n  - agentfs-wiki: {user: false}\n", _our_urls, US
)
SERVERS = (OUR_SERVER, Server("material-serve", material_settings(".agents", prune=True), _mkdocs_urls, "mkdocs"))


@dataclass(frozen=True)
class Serving:
    running: Running
    port: int

    def await_text(self, url: str, text: str, limit: float) -> None:
        deadline = time.perf_counter() + limit
        while text not in self._fetch(url, limit):
            if self.running.process.poll() is not None:
                raise self.running.failure("the server stopped")
            if time.perf_counter() > deadline:
                raise self.running.failure(f"/{url} did not show {text!r} within {limit} s")
            time.sleep(POLL_INTERVAL)

    def seconds_to_show_edit(self, file: Path, url: str) -> float:
        token = f"edit{uuid.uuid4().hex[:8]}"
        content = file.read_bytes() + f"\n\nA new paragraph, {token}.\n".encode()
        saved = time.perf_counter()
        file.write_bytes(content)
        self.await_text(url, token, EDIT_LIMIT)
        return time.perf_counter() - saved

    def cpu_percent(self, seconds: float) -> float:
        before = self.running.cpu_seconds()
        time.sleep(seconds)
        return 100 * (self.running.cpu_seconds() - before) / seconds

    def settle(self) -> None:
        """Let background work, such as indexing, end. A server that polls may never fall quiet."""
        deadline = time.perf_counter() + SETTLE_LIMIT
        while self.cpu_percent(QUIET_SECONDS) > QUIET_PERCENT and time.perf_counter() < deadline:
            pass

    def _fetch(self, url: str, limit: float) -> str:
        try:
            with closing(HTTPConnection(HOST, self.port, timeout=limit)) as connection:
                connection.request("GET", "/" + quote(unquote(url)))
                response = connection.getresponse()
                return response.read().decode(errors="replace") if response.status == 200 else ""
        except (OSError, HTTPException):
            return ""


@contextmanager
def serving(server: Server, project: Path) -> Iterator[Serving]:
    (project / "mkdocs.yml").write_text(server.settings)
    with socket.socket() as probe:
        probe.bind((HOST, 0))
        port = probe.getsockname()[1]
    with start(Command([find("mkdocs") or "mkdocs", "serve", "-a", f"{HOST}:{port}"], project)) as running:
        yield Serving(running, port)


def pages_to_edit(urls: dict[str, str], count: int) -> list[str]:
    """Ordinary pages from all over the site. MkDocs renames or drops the others."""
    ordinary = [file for file in urls if file.endswith(".md") and "/." not in file]
    files = sorted(file for file in ordinary if not file.endswith(("/index.md", "/README.md")))
    if not files:
        raise Failed("the workspace has no page to edit but indexes")
    return [files[(2 * number + 1) * len(files) // (2 * count)] for number in range(count)]
