"""C1 to C3: journeys through a tarot deck, and the bells that ward them."""
