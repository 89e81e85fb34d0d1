"""P1 to P9: a hand of cards played against face-down resistance, whatever the skill."""
