"""The checker: one offline page that checks an exported journal, as docs/verify_journal.py does."""
