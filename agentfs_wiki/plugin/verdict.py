"""What a build says of its findings and of what it withholds, and whether it may go on."""

import logging

from agentfs_wiki import gate
from agentfs_wiki.model.errors import BuildRefused
from agentfs_wiki.pipeline import Loaded
from agentfs_wiki.report.text import summary, text_report

log = logging.getLogger("mkdocs.plugins.agentfs_wiki")


def judge_build(loaded: Loaded, *, include_private: bool) -> None:
    workspace = loaded.workspace
    findings = gate.findings_for_build(loaded, include_private=include_private)
    if failing := gate.failing(findings, workspace.settings.fail_on):
        raise BuildRefused(
            f"{text_report(failing, workspace)}\nThe site was not built. Mend these, or build anyway with "
            "`agentfs-wiki build --no-fail` or the setting `fail_on: never`."
        )
    if findings:
        log.info("%s `agentfs-wiki check` lists them.", summary(findings, len(workspace.documents)))
    if withheld := 0 if include_private else len(workspace.private):
        log.info("Private files withheld: %d.", withheld)


def report_to_server_log(loaded: Loaded) -> None:
    log.info("%s", summary(loaded.findings, len(loaded.workspace.documents)))
