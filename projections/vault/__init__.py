"""The campaign as a folder of linked Markdown pages, for Obsidian."""
