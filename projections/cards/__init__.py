"""The GM's own decks, where each card has been, and the games in progress as they lie."""
