"""`report`, `sql` and `chronicle`. Each report's code is imported only when it is run."""

from commands.reporting import chronicle, core, games, sql
from commands.reporting.declaring import commands

__all__ = ["chronicle", "commands", "core", "games", "sql"]
