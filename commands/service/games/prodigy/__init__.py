"""Prodigy's commands."""
