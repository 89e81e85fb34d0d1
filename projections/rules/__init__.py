"""Rule files and their moves."""
