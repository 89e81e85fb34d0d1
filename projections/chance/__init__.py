"""Rolls and seeds in words, and each player's luck."""
