"""T1 to T4: a character from sixteen tarot cards."""
