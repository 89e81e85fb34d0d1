"""How the cards of each game lie now. The live table and the chronicle both draw from this."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from ledger.engine.view import View
from ledger.journal.steps import Step
from ledger.registry import games, part_of
from ledger.world.names import everyone
from ledger.world.parties import Sitting
from ledger.world.session import Session
from projections.documents.layouts import Layout
from projections.documents.text import Words
from projections.engine.failing import or_else
from projections.engine.formatting import Formatter
from projections.engine.views import cards_of

MOST_RESULTS = 8


class InPlay(NamedTuple):
    # The entry that began it.
    entry: int
    title: Words
    layout: Layout
    # What its cards do not say, such as the score.
    remarks: Sequence[Words] = ()
    # The entry that last played it. By default, the last that is within the first.
    latest: int = 0
    # The entry that dealt the cards in view, if the first did not.
    deal: int = 0
    # The steps that led to a result.
    reasons: Sequence[Words] = ()
    # Whether it tells all that its last entry does.
    is_its_ending: bool = False
    # The felt fills this in.
    part: str = ""


def _standing(view: View, entries: Iterable[int]) -> Iterator[int]:
    """Those that are neither undone nor undos, the last first."""
    for number in sorted(entries, reverse=True):
        if view.undone_by(number) is None and view.entry(number).header.undoes is None:
            yield number


def latest_within(view: View, entry: int) -> int:
    """The last entry that stands, of the game that began at this one."""
    return next(_standing(view, view.linked("within", entry)), entry)


def last_touching(view: View, aggregate_id: str, since: int) -> int:
    """The last entry that stands, of those that read or changed an aggregate."""
    return next(_standing(view, view.timeline.touching(aggregate_id, since)), since)


def steps_touching(view: View, aggregate_id: str, since: int) -> Iterator[tuple[int, Step]]:
    """The steps of all such entries, the last first."""
    for number in _standing(view, view.timeline.touching(aggregate_id, since)):
        yield from ((number, step) for step in reversed(view.entry(number).steps))


def ending(view: View, formatter: Formatter, entry: int, keys: Sequence[str], last: int = 0) -> InPlay:
    """A result in the words of its last entry, headed by the step that has one of these keys. It has no cards yet."""
    last = last or latest_within(view, entry)
    steps = view.entry(last).steps
    head = next((step for step in steps if step.key in keys), steps[0])
    rest = [step for step in steps if step is not head]
    # What is still to come of it matters more than how it came about.
    told = [
        step for step in steps[steps.index(head) + 1 :] if step.main or part_of(step.key) == "consequence"
    ]
    reasons = [formatter.tell(step) for step in rest if step not in told]
    return InPlay(
        entry,
        formatter.tell(head),
        [],
        list(map(formatter.tell, told)),
        last,
        reasons=reasons,
        is_its_ending=True,
    )


def _lying(view: View, gm: bool, *, results: bool) -> list[InPlay]:
    formatter = Formatter.of(view, gm=gm)

    def of_part(part: str, lying: Callable[[View, Formatter], Iterable[InPlay]]) -> list[InPlay]:
        return or_else(
            f"the {part} in play",
            lambda: list(lying(view, formatter)),
            lambda apology: [InPlay(view.head.number, part.capitalize(), [], [apology])],
        )

    played = (f"games.{name}" for name, game in games() if any(map(view.has_played, game.parts)))
    return [
        game._replace(part=part, layout=[row for row in game.layout if row["cards"]])
        for subject in ("cards", *played)
        for part, lying in (cards_of(subject).results if results else cards_of(subject).in_play).items()
        if subject == "cards" or view.has_played(part)
        for game in of_part(part, lying)
    ]


def games_in_play(view: View, *, gm: bool) -> list[InPlay]:
    """In the order that they began. A face-down card has a name only for the GM."""
    return sorted(_lying(view, gm, results=False), key=lambda game: game.entry)


def results(view: View, *, gm: bool) -> list[InPlay]:
    """The latest, first. The end of a game session clears the table of them."""
    cleared = max((_last_rose(view, party.key) for party in everyone(view, "party")), default=0)
    found = (dated(view, each) for each in _lying(view, gm, results=True))
    return sorted((each for each in found if each.latest > cleared), key=lambda each: -each.latest)[
        :MOST_RESULTS
    ]


def dated(view: View, game: InPlay) -> InPlay:
    return game._replace(latest=game.latest or latest_within(view, game.entry), deal=game.deal or game.entry)


def _last_rose(view: View, party: str) -> int:
    """The entry that ended the party's latest game session, or if that is under way the one before it."""
    number = view.load(Sitting, party).last
    if number is None:
        return 0
    if ended := view.load(Session, str(number)).last_entry:
        return ended
    return view.load(Session, str(number - 1)).last_entry or 0
