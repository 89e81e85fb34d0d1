"""What players ask of the GM."""
