"""Failures that end a run with a message rather than a traceback."""


class UsageError(Exception):
    """Wrong settings or arguments, or nothing to read. The message says what to do."""


class BuildRefused(Exception):
    """The workspace has findings that forbid building the site."""
