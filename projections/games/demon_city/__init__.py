"""Demon City in words."""
