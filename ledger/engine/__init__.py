"""What every change is made of: aggregates, actions, decisions, and the chance that they are given."""
