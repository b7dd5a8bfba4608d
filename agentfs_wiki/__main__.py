from agentfs_wiki.cli import main

main()
