"""What the GM has prepared in secret."""
