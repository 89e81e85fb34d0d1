"""Exploration in words."""
