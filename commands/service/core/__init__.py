"""The commands of every campaign. Each public module declares the command of its own name."""
