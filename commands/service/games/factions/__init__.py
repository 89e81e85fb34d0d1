"""Faction play's commands."""
