"""G16: what the GM prepares in secret, of any kind."""
