"""Parties, places, notes and the calendar."""
