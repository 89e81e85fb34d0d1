"""The one path for every change: aggregates, actions and the unit of work."""
