"""What is still to come, who cannot be approached, and who bears a grudge."""
