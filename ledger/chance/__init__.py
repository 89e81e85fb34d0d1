"""Cards and dice, from the table or from a committed seed."""
