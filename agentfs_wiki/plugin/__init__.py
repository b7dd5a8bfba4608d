"""The only code that imports MkDocs."""

from agentfs_wiki.plugin.hooks import WikiPlugin

__all__ = ["WikiPlugin"]
