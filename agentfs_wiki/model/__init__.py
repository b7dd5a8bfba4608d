"""The data that flows between stages. Nothing here reads a file or knows of MkDocs."""
