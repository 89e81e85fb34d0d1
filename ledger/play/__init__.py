"""Running a campaign, which uses every subject: founding it, characters, days, game sessions and settings."""
