"""Bonuses and bars."""
