"""The stored form of an entry, and its hashes."""
