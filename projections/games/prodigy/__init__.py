"""Prodigy in words."""
