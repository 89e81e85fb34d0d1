"""exploration in words."""
