"""G13: whole numbers that characters, parties and the world keep, and clocks."""
