"""The verbs that `persuade` and `contest` share."""

from collections.abc import Callable, Mapping
from typing import Annotated, Any, NamedTuple

from commands.service.arguments import MONEY, PERSON, PLAYING_CARD, Why, some_cards
from commands.service.context import Context, Recorded
from commands.service.declaring import Group, any_player
from commands.service.games.prodigy._attempt_moves import next_in
from commands.service.games.prodigy._progress import next_report
from commands.service.parameters import Argument, Option, ValueType
from commands.service.suggestions import suggest
from ledger.cards.card_parser import PLAYING, phrases
from ledger.consequences.consequence import consequence_numbered
from ledger.engine.action import Action
from ledger.engine.view import View
from ledger.errors import BadInput
from ledger.games.prodigy.cardplay.actions import Change, Play, Raise
from ledger.games.prodigy.cardplay.attempt import Attempt
from ledger.games.prodigy.cardplay.opening import resistance_of
from ledger.games.prodigy.cardplay.outcomes import Ended, Played
from ledger.games.prodigy.cardplay.plays import check_could_end, open_attempt
from ledger.world.parties import party_playing
from projections.documents.answer import Answer
from projections.documents.blocks import next_up
from projections.documents.templates import say
from projections.games.prodigy.cardplay import open_attempts

Pairs = tuple[tuple[str, str], ...]


def _read_pairs(view: View, typed: str) -> Pairs:
    found = []
    for pair in phrases(typed):
        if pair.count("=") != 1:
            raise BadInput(
                f'"{pair}" is not one pair of cards.',
                say("Write `--beat THEIRS=YOURS`, such as `--beat 5H=7H`."),
            )
        theirs, yours = pair.split("=")
        found.append((PLAYING.card(theirs), PLAYING.card(yours)))
    return tuple(found)


CARDS, PAIRS = some_cards(PLAYING), ValueType("pairs of cards", _read_pairs)
DISCARD = Option(metavar="CARD", type=PLAYING_CARD, help="Any other card of the hand, played or not.")

Card = Annotated[str, Argument("CARD", PLAYING_CARD, "A played card, by the name that it was dealt with.")]
Companions = Annotated[
    list[str] | None,
    Option("--with", metavar="NAME", type=PERSON, help="A companion of the PC."),
]
Beat = Annotated[
    Pairs | None,
    Option(metavar="THEIRS=YOURS", type=PAIRS, joined=",", help="Set a pair yourself."),
]
Won = Annotated[bool, Option("--won", help="It succeeded.")]
Lost = Annotated[bool, Option("--lost", help="It failed.")]
Undefeated = Annotated[
    tuple[str, ...] | None,
    Option(metavar="CARDS", type=CARDS, joined=",", help="The resisting cards that stood."),
]
Paid = Annotated[int | None, Option(metavar="AMOUNT", type=MONEY, help="Bribes that were paid.")]


class Against(NamedTuple):
    against: list[str]


class Variant(NamedTuple):
    """Persuasion or contests: its part, its actions, and how it shows an attempt."""

    part: str
    play: type[Play]
    change: type[Change]
    raise_: type[Raise]
    abandon: Callable[[str], Action]
    with_next_moves: Callable[[Context, Attempt], Answer]

    def party(self, context: Context) -> str:
        """The party that a command is meant for. A player's own attempt goes before any other."""
        attempts = open_attempts(context.view, self.part)
        own = [each for each in attempts if context.seat and each.pc in context.seat.pcs]
        playing = [each.key for each in own or attempts]
        return party_playing(context.view, context.party, lambda party: party in playing, "an attempt")

    def attempt(self, context: Context) -> Attempt:
        return open_attempt(context.view, self.party(context), self.part)

    def its_player(self, context: Context, arguments: Mapping[str, Any]) -> None:
        """G11: the choices in an attempt are for the player of the PC who makes it."""
        context.require_own(self.attempt(context).pc)


def after_ending(view: View, ended: Ended | None) -> Answer:
    """The prompt once an attempt is over."""
    if not (ended and any(consequence_numbered(view, each.id).open_until() for each in ended.consequences)):
        return next_report([])
    listing = suggest("consequence list")
    return next_report([listing], next_up(say("Next: {} says how each consequence is settled.", listing)))


def with_next(context: Context, recorded: Recorded[object], ended: Ended | None = None) -> Answer:
    """The report of an action in an attempt, and what follows it."""
    report, attempt = recorded.report, context.view.load(Attempt, recorded.entry.header.party)
    if not attempt.is_open:
        return report.add(after_ending(context.view, ended))
    # The outcome of playing has these cards already.
    if context.gm and not isinstance(recorded.outcome, Played):
        report.add(Answer(Against(resistance_of(context.view, attempt))))
    return report.add(next_in(context, attempt))


def was_won(won: bool, lost: bool) -> bool:
    """Exactly one of the two flags must be given."""
    if won == lost:
        raise BadInput(say("Say how it ended, with either --won or --lost."))
    return won


def add_plays(verbs: Group, variant: Variant) -> None:
    """Add `play`, `change`, `raise` and `advise`."""

    @verbs.change("play", players=variant.its_player, chance=True)
    def play(
        context: Context,
        played: Annotated[tuple[str, ...] | None, Argument("CARD", CARDS, joined=" ")] = None,
    ) -> Answer:
        """Play as many cards as resist, which are then turned up. With none named, play the whole hand."""
        attempt = variant.attempt(context)
        check_could_end(context.view, attempt)
        recorded = context.perform(variant.play(played or tuple(attempt.hand)), attempt.key)
        return with_next(context, recorded, recorded.outcome.ended)

    @verbs.change("change", players=variant.its_player)
    def change(context: Context, card: Card, discard: Annotated[str, DISCARD]) -> Answer:
        """Discard a card to change another's suit within its colour."""
        return with_next(context, context.perform(variant.change(card, discard), variant.party(context)))

    @verbs.change("raise", players=variant.its_player)
    def raise_(
        context: Context,
        card: Card,
        by: Annotated[int, Option(metavar="N", help="How many points.")] = 1,
        discard: Annotated[str | None, DISCARD] = None,
        using: Annotated[
            list[str] | None, Option("--with", metavar="NAME", type=PERSON, help="Which companion steps up.")
        ] = None,
    ) -> Answer:
        """Raise a diamond with money or a club with companions. A heart or a spade needs --discard too."""
        raised = variant.raise_(card, by, discard, tuple(using or ()))
        return with_next(context, context.perform(raised, variant.party(context)))

    @verbs.read("advise", players=any_player)
    def advise(context: Context) -> Answer:
        """Which cards to play. Once they are played, the cheapest win, or else the mildest loss."""
        # No other verb needs the search for advice.
        from commands.service.games.prodigy._advice import advice_on

        return advice_on(context.view, variant.attempt(context))


def add_closing(verbs: Group, variant: Variant) -> None:
    """Add `abandon` and `show`, which come last in the help."""

    @verbs.change("abandon")
    def abandon(context: Context, why: Why) -> Answer:
        """Drop the attempt. Its cards go back, and it has no consequence."""
        return with_next(context, context.perform(variant.abandon(why), variant.party(context)))

    @verbs.read("show", players=any_player)
    def show(context: Context) -> Answer:
        """The attempt in progress, and what can be done next."""
        return variant.with_next_moves(context, variant.attempt(context))
