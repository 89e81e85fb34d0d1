"""Amendments, and what stands now of the entries that they amend."""
