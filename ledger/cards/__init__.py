"""Cards, piles and the GM's own decks."""
