# Serves the invented workspace in examples/.
site_name: Slipway wiki
# MkDocs demands a folder here. The plugin reads the workspace itself, and publishes nothing from it unasked.
docs_dir: examples/project/.agents
theme: material
plugins:
  - agentfs-wiki:
      root: examples/project
      user: examples/user
