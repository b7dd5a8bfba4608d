"""Bytes to Document: encoding, frontmatter, Markdown, anchors and links."""
