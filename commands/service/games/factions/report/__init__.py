"""This game's verbs of `report`."""
