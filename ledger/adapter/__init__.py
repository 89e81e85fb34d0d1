"""All that leans on the insides of eventsourcing, which an upgrade may change without notice.

Each assumption has a test in tests/ledger/adapter. There are three modules so that a command loads only what it needs.
"""
