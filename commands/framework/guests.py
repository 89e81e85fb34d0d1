"""Words that a program passes on from someone else, such as a chat. They may play, and no more.

The terms are held in a context variable so that they also cover a command inside a command, as in `whatif`.
"""

from collections.abc import Sequence
from contextvars import ContextVar
from typing import NamedTuple

from commands.framework.options import Options
from ledger.errors import BadInput

HELP = ("--help", "-h")
# Though they only read or change the campaign, these reach files or the terminal, or can run without end.
OFF_LIMITS = ("import", "export", "chronicle", "sql", "audit", "report rebuild")


class HelpWanted(Exception):
    """Carries the text that the command line would have printed."""


class Guest(NamedTuple):
    gm: bool

    def check_words(self, words: Sequence[str]) -> None:
        if any("\0" in word for word in words):
            raise BadInput("A command cannot hold a NUL character.")
        if words and words[0].startswith("-") and not (len(words) == 1 and words[0] in HELP):
            raise BadInput("Start with a command, not with an option.")

    def check_command(self, name: str, shared: Options, *, uses_files: bool) -> None:
        if uses_files or any(f"{name} ".startswith(f"{barred} ") for barred in OFF_LIMITS):
            raise BadInput(f"`{name}` can be used like that only on the command line.")
        given = {
            "--gm": shared.gm and not self.gm,
            "--author": shared.author is not None,
            "--ask": shared.ask,
        }
        if flag := next((flag for flag, used in given.items() if used), None):
            raise BadInput(f"{flag} cannot be used here.")


GUEST: ContextVar[Guest | None] = ContextVar("guest", default=None)
