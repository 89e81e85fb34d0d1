"""Copies, backups and salvage. Each new campaign is verified before it is given its name."""
