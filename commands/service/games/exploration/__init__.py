"""Exploration's commands."""
