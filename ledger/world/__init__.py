"""The ground that every subject stands on: names, settings, sheets, parties, places and the calendar."""
