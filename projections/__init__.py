"""Read models and reports. Nothing here writes an event."""
