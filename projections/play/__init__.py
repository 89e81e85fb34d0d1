"""Characters, game sessions and settings."""
