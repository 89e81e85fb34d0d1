"""Purses, accounts, statements, and files for other programs."""
