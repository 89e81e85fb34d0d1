"""House rules from a file: its moves, its guards and their expressions. docs/house-rules.md has the format."""
