"""The pages that gather every subject: `status`, sheets, dossiers, and the GM's page before a game."""
