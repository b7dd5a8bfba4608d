"""AgentFS: identity, skills, knowledge and memories, each in its own place."""
