"""Success and failure levels in words."""
