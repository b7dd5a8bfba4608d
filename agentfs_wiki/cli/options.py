"""What every command that reads a workspace shares: its argument and flags, and the reading itself."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from agentfs_wiki.config.mkdocs_file import Configuration, configure
from agentfs_wiki.model import Settings
from agentfs_wiki.report.progress import working
from agentfs_wiki.report.terminal import printable_lines
from agentfs_wiki.session import Session, Snapshot

F = TypeVar("F", bound=Callable[..., Any])

_NO_CACHE = "agentfs_wiki.no_cache"


def workspace_options(command: F) -> F:
    """Adds `root`, `user` and `no_user`, to be passed on to `configuration`, which finds `--no-cache` by itself."""
    return click.argument("root", required=False, type=click.Path(path_type=Path))(_scope_options(command))


def question_options(command: F) -> F:
    """The same for a command whose argument is a question, so that the root is `--root`."""
    root = click.option("--root", type=click.Path(path_type=Path), help="The project.  [default: this one]")
    return root(_scope_options(command))


def _scope_options(command: F) -> F:
    command = click.option(
        "--no-cache",
        is_flag=True,
        expose_value=False,
        callback=lambda context, option, value: context.meta.update({_NO_CACHE: value}),
        help="Parse every file again, and keep nothing for the next run.",
    )(command)
    command = click.option("--no-user", is_flag=True, help="Leave the USER scope out.")(command)
    own = "The USER scope: your own skills and knowledge.  [default: ~/.agents]"
    return click.option("--user", metavar="DIR", help=own)(command)


def configuration(root: Path | None, user: str | None, no_user: bool, **flags: object) -> Configuration:
    """The settings for this command. `flags` are settings too; one that is None or empty was not given."""
    if user == "":
        raise click.UsageError("--user is empty. Name a folder, or use --no-user.")
    if user and no_user:
        raise click.UsageError("Give --user or --no-user, not both.")
    given = {key: value for key, value in flags.items() if value}
    if user or no_user:
        given["user"] = Path(user).expanduser().absolute() if user else False
    if click.get_current_context().meta[_NO_CACHE]:
        given["cache"] = False
    return configure(root, given)


def load(settings: Settings, *, allow_empty: bool = False, warn: bool = True) -> Snapshot:
    """Reads the workspace, and warns if it is not clear what is private. The cache is saved when the command ends."""
    with working("Reading files"):
        loaded = Session(settings).load(allow_empty=allow_empty)
    click.get_current_context().call_on_close(loaded.cache.save)
    if warn and (caveat := loaded.caveat):
        click.echo(printable_lines(f"warning: {caveat}"), err=True)
    return loaded
