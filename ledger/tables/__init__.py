"""Lookup tables: the GM's own rows, over a game's house default."""
