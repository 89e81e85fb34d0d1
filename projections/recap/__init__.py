"""A game session, told for the group's chat."""
