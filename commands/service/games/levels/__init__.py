"""The commands of T13's success and failure levels."""
