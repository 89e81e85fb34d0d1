"""The read model: SQLite tables that follow the journal, built from what the players can see."""
