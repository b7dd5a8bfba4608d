"""What our own command tells the plugin, which MkDocs constructs out of its reach."""

from contextvars import ContextVar
from dataclasses import dataclass


@dataclass(frozen=True)
class Invocation:
    """The defaults are what plain `mkdocs` does."""

    overrides: "tuple[tuple[str, object], ...]" = ()
    """Settings given as flags."""
    include_private: bool | None = None
    """None shows private files when serving and withholds them when building."""


INVOCATION: ContextVar[Invocation | None] = ContextVar("invocation", default=None)
