"""Sizes past which a file, or the run, is refused. All lie well above real use."""

MB = 1024 * 1024

PAGE_BYTES = 5 * MB
FRONTMATTER_CHARACTERS = 100_000
FRONTMATTER_VALUES = 20_000
FRONTMATTER_DEPTH = 32
ATTACHMENT_BYTES = 50 * MB
FILES = 100_000
