"""Faction play in words."""
