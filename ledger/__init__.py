"""Events, aggregates, rules and the store. Nothing here prints."""

__version__ = "0.3.0"
