"""Things, and who has them."""
