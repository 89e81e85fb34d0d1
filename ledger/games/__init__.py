"""The rules of each game in `ledger.registry.GAMES`."""
