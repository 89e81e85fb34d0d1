"""Double entry in whole coins."""
