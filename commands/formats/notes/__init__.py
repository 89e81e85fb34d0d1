"""A folder of Markdown notes, such as an Obsidian vault."""
