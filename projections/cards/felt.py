"""How the cards of each unfinished game lie now. The live table and the chronicle both draw from this."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from ledger.engine.view import View
from ledger.registry import games
from projections.documents.layouts import Layout
from projections.documents.text import Words
from projections.engine.failing import or_else
from projections.engine.formatting import Formatter
from projections.engine.views import cards_of


class InPlay(NamedTuple):
    # The entry that began it.
    entry: int
    title: Words
    layout: Layout
    # What its cards do not say, such as the score.
    remarks: Sequence[Words] = ()


def games_in_play(view: View, *, gm: bool) -> list[InPlay]:
    """In the order that they began. A face-down card has a name only for the GM."""
    formatter = Formatter.of(view, gm=gm)

    def in_play(part: str, lying: Callable[[View, Formatter], Iterable[InPlay]]) -> list[InPlay]:
        return or_else(
            f"the {part} in play",
            lambda: list(lying(view, formatter)),
            lambda apology: [InPlay(view.head.number, part.capitalize(), [], [apology])],
        )

    played = (f"games.{name}" for name, game in games() if any(map(view.has_played, game.parts)))
    found = (
        game._replace(layout=[row for row in game.layout if row["cards"]])
        for subject in played
        for part, lying in cards_of(subject).in_play.items()
        if view.has_played(part)
        for game in in_play(part, lying)
    )
    return sorted(found, key=lambda game: game.entry)
