"""Who and where: names, characters, parties, places, days, game sessions and settings."""
