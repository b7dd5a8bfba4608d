"""A stretch of a body as the words that a reader sees, for titles, summaries and quotations."""

from agentfs_wiki.parse.links import WIKILINK
from agentfs_wiki.parse.raw_html import text_of


def shown_text(html: str) -> str:
    """A wikilink that has words of its own gives only those: the name behind them may be a withheld file's."""
    text = text_of(html)
    return WIKILINK.sub(lambda match: match[2] or match[0], text) if "[[" in text else text
