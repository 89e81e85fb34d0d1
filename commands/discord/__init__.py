"""The Discord bot. `desk` and `feed` turn the service's answers into plain values, and `bot` sends those."""
