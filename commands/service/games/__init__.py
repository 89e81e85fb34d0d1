"""Each game's commands, laid out as the core's are, with its moves and the words of its remedies."""
