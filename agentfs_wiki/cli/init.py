"""`agentfs-wiki init`."""

import os
from pathlib import Path

import click

from agentfs_wiki.model.errors import UsageError
from agentfs_wiki.report.terminal import printable_lines

_AS_A_GUEST = """\
To put the wiki inside that site, add this to it (list `search` too if it had no `plugins`):

plugins:
  - search
  - agentfs-wiki:
      mount: agents"""


@click.command()
@click.argument("root", required=False, type=click.Path(path_type=Path, exists=True, file_okay=False))
@click.option("--workflow", is_flag=True, help="Also write a GitHub workflow that checks and deploys to Pages.")
@click.option(
    "--knowledge-repo", metavar="OWNER/NAME", help="The repository that the workflow checks out as the USER scope."
)
@click.option(
    "--install-from", metavar="URL", help="The git URL of agentfs-wiki for the workflow.  [default: this copy's]"
)
def init(root: Path | None, workflow: bool, knowledge_repo: str | None, install_from: str | None) -> None:
    """Write a mkdocs.yml, so that plain `mkdocs` works too. Overwrites nothing."""
    from agentfs_wiki.config_file import FILE_NAMES, configure
    from agentfs_wiki.scan.git import repository_top
    from agentfs_wiki.settings import default_root
    from agentfs_wiki.starter import workflow as github
    from agentfs_wiki.starter.config import config_files

    root = root.resolve() if root else default_root(Path.cwd().resolve())
    configured = configure(root, {})
    files: dict[Path, str] = {}
    notes = []
    if existing := next((root / name for name in FILE_NAMES if os.path.lexists(root / name)), configured.file):
        notes.append(f"{existing} exists, and is left as it is. {'' if configured.file else _AS_A_GUEST}".rstrip())
    else:
        written = config_files(root, is_user_scope=configured.settings.user == root)
        files = {root / name: text for name, text in written.items() if not os.path.lexists(root / name)}
        notes.append("Next: `mkdocs serve` to read, `agentfs-wiki check` to check. Add `site/` to .gitignore.")
    if workflow or knowledge_repo or install_from:
        top, source = Path(repository_top(str(root)) or root), github.install_source(install_from)
        path = top / github.WORKFLOW
        if os.path.lexists(path):
            notes.append(f"{path} exists, and is left as it is.")
        else:
            files[path] = github.workflow(top, root, configured.settings, source, knowledge_repo)
            if not knowledge_repo and any(glob.startswith("~") for glob in configured.settings.publish):
                notes.append("`publish` names USER files, which CI lacks. --knowledge-repo checks them out there.")
            if source == github.PLACEHOLDER:
                notes.append(f"This copy did not come from a git URL. In the workflow, replace {source}.")
    if not files:
        raise UsageError("\n".join(notes))
    for path, text in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("x", encoding="utf-8", newline="\n") as file:
            file.write(text)
    click.echo(printable_lines("\n".join((*(f"Wrote {path}" for path in files), *notes))), err=True)
