"""factions in words."""
