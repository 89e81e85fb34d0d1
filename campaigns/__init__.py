"""Example campaigns, as command files."""
