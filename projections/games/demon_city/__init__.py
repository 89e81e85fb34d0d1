"""demon_city in words."""
