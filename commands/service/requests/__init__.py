"""G19: asking for a change, weighing it and granting it."""
