"""What the service needs from the front door that runs it."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, TypeVar

from commands.service.actors import Actor
from commands.service.folder import Folder
from commands.service.options import Options
from projections.documents.answer import Answer

T = TypeVar("T")
# The same each time, so that the links on the players' phones go on working.
USUAL_PORT = 8420


class Request(NamedTuple):
    """A command by its name, such as "deck draw", with the arguments that were given, as they were typed."""

    command: str
    arguments: dict[str, Any]
    options: Options = Options()


class Serving(NamedTuple):
    """How to open the live table."""

    folder: Folder
    actor: Actor
    options: Options
    port: int = USUAL_PORT
    lan: bool = False
    address: str | None = None
    browser: bool = True
    # To be told first. With one, the table opens only if there is a terminal to stop it from, and a browser.
    greeting: Answer | None = None
    # Such as "https://example.org", where a proxy or a tunnel leads to the table.
    public: str | None = None
    public_gm: bool = False


def _quietly(items: Iterable[T], length: int, label: str) -> Iterable[T]:
    return items


class Host(NamedTuple):
    # Reads the words of a command inside a command: a line of a command file, or of a what-if.
    parse: Callable[[Sequence[str]], Request]
    # Whether its user is at this computer, so that commands may read and write files there.
    local: bool = False

    show_progress: Callable[[Iterable[Any], int, str], Iterable[Any]] = _quietly
    # Runs the live table until it is stopped, and says whether it ran.
    serve: Callable[[Serving], bool] | None = None
    # Runs the Discord bot until it is stopped. The last says whether to set it up afresh.
    run_bot: Callable[[Folder, Actor, Options, bool], None] | None = None

    # Reads so many bytes of standard input. Unless it is told to wait, it gives None where that is a keyboard.
    piped: Callable[[int, bool], bytes | None] | None = None

    def progress(self, label: str) -> Callable[[Iterable[T], int], Iterable[T]]:
        """Passes items through, showing how far it has got if there are many."""
        return lambda items, length: self.show_progress(items, length, label)
