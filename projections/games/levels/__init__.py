"""levels in words."""
