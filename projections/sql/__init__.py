"""Tables for `sql` and `export sqlite`. Their names and columns are documented, and so cannot change."""
