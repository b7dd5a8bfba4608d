"""`agentfs-wiki check`."""

from pathlib import Path

import click

from agentfs_wiki.cli.options import configuration, workspace_options


@click.command()
@workspace_options
@click.option("--format", "output", type=click.Choice(["text", "json"]), default="text", show_default=True)
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
def check(root: Path | None, user: str | None, no_user: bool, output: str, strict: bool) -> int:
    """Report dead links and other faults in both scopes. Exits 1 on an error."""
    from agentfs_wiki import gate, pipeline
    from agentfs_wiki.report.json_report import json_report
    from agentfs_wiki.report.text import text_report

    settings = configuration(root, user, no_user, fail_on="warning" if strict else None).settings
    loaded = pipeline.load(settings)
    click.echo(json_report(loaded.findings) if output == "json" else text_report(loaded.findings, loaded.workspace))
    return int(bool(gate.failing(loaded.findings, settings.fail_on)))
