"""The moves of the core's parts."""
