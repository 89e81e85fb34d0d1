"""Demon City's commands."""
