"""The earlier home of these two, until `projections.model` imports them from `parallel`."""

from ledger.history.parallel import other_process, worth_sharing

__all__ = ["other_process", "worth_sharing"]
