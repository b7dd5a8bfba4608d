"""A wiki and a checker for the Markdown that coding agents keep."""
