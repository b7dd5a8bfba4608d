"""What the plugin writes to MkDocs' log. Notes are info, since a warning fails `mkdocs build --strict`."""

import logging
from ipaddress import ip_address

from agentfs_wiki.checks.baseline import BaselineResult, apply_baseline
from agentfs_wiki.model import UsageError
from agentfs_wiki.parse.summary import plural
from agentfs_wiki.publish.gate import Verdict
from agentfs_wiki.report import publishing, text
from agentfs_wiki.report.progress import working
from agentfs_wiki.report.terminal import printable, printable_lines
from agentfs_wiki.session import Snapshot

log = logging.getLogger("mkdocs.plugins.agentfs_wiki")


def verdict(judged: Verdict) -> None:
    for note in publishing.notes(judged):
        log.info("%s", note)
    for warning in publishing.warnings(judged):
        log.warning("%s", warning)


def caveat(loaded: Snapshot) -> None:
    if warning := loaded.caveat:
        log.info("%s", printable_lines(warning))


def summary(loaded: Snapshot) -> None:
    try:
        with working("Checking"):
            new, accepted, mended = apply_baseline(loaded.findings, loaded.workspace)
    except UsageError as error:  # A damaged baseline is no reason not to read the wiki.
        log.info("%s", printable(str(error)))
        new, accepted, mended = BaselineResult(loaded.findings)
    log.info("%s", text.summary(new, len(loaded.workspace.documents), accepted, len(mended)))


def server_started(loaded: Snapshot, host: str, *, include_private: bool) -> None:
    """`serve --published` says what a build would, and goes on."""
    summary(loaded)
    if not include_private:
        verdict(judged := loaded.verdict(include_private=False))
        for secret in judged.secrets:
            log.warning("%s", printable(f"{secret.file}:{secret.line}: {secret.message} A build would stop here."))
    elif not _is_loopback(host) and loaded.workspace.private:
        log.warning(
            "Anyone who can reach %s can read %s, with no password. Listen on 127.0.0.1, or show only the public "
            "site with `agentfs-wiki serve --published`.",
            printable(host),
            plural(len(loaded.workspace.private), "private file"),
        )


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host.lower() == "localhost"
