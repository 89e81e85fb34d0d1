"""The service, and the front doors to it."""
