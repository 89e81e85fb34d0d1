"""The campaign file and its caches."""
