"""Each part's moves, and its share of `status`. See `commands.service.moves`."""
