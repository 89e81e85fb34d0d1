"""The verbs that `persuade` and `contest` share."""

from collections.abc import Callable
from importlib import import_module
from types import ModuleType
from typing import Annotated

from commands.service.arguments import Why, names_of
from commands.service.context import Context
from commands.service.declaring import Group, any_player
from commands.service.parameters import Argument, Option
from ledger.cards.reading import PLAYING, phrases
from ledger.engine.action import Action
from ledger.engine.view import View
from ledger.errors import BadInput
from ledger.games.prodigy.cardplay.bout import Bout
from ledger.games.prodigy.cardplay.moves import open_bout
from ledger.games.prodigy.cardplay.opening import noun_for, resistance_of
from ledger.world.names import PEOPLE
from ledger.world.parties import party_playing
from projections.games.prodigy.cardplay import after_ending, next_moves
from projections.report import Report

Card = Annotated[str, Argument(metavar="CARD", help="A played card, by the name that it was dealt with.")]
DISCARD = Option(metavar="CARD", help="Any other card of the hand, played or not.")
Companions = Annotated[
    list[str] | None,
    Option(
        "--with",
        metavar="NAME",
        help="A companion of the PC. Repeat for more.",
        type=names_of(*PEOPLE),
    ),
]
Beat = Annotated[
    list[str] | None, Option(metavar="THEIRS=YOURS", help="Set a pair yourself. Repeat for more.")
]
Won = Annotated[bool, Option("--won", help="It succeeded.")]
Lost = Annotated[bool, Option("--lost", help="It failed.")]
Undefeated = Annotated[list[str] | None, Option(metavar="CARDS", help="The resisting cards that stood.")]
Paid = Annotated[str | None, Option(metavar="AMOUNT", help="Bribes that were paid.")]


def party_in(context: Context, noun: str) -> str:
    def is_playing(party: str) -> bool:
        bout = context.view.load(Bout, party)
        return bout.is_open and noun_for(bout) == noun

    return party_playing(context.view, context.party, is_playing, "an attempt")


def move(context: Context, action: Action, party: str | None) -> Report:
    report = context.do(action, party)
    bout = context.view.load(Bout, context.view.entry(report.data["entry"]).header.party)
    if not bout.is_open:
        return report.add(after_ending(report.data))
    if context.gm:
        report.data["against"] = resistance_of(context.view, bout)
    return report.add(next_moves(context.view, bout))


def people(context: Context, names: list[str] | None) -> tuple[str, ...]:
    return tuple(context.find(name, *PEOPLE) for name in names or ())


def pairs(typed: list[str] | None) -> tuple[tuple[str, str], ...]:
    found = []
    for pair in phrases(",".join(typed or ())):
        if pair.count("=") != 1:
            raise BadInput(
                f'"{pair}" is not one pair of cards.', "Write --beat THEIRS=YOURS, such as --beat 5H=7H."
            )
        theirs, yours = pair.split("=")
        found.append((PLAYING.card(theirs), PLAYING.card(yours)))
    return tuple(found)


def declared(
    context: Context, won: bool, lost: bool, undefeated: list[str] | None, paid: str | None
) -> tuple[bool, tuple[str, ...], int]:
    if won == lost:
        raise BadInput("Say how it ended, with either --won or --lost.")
    return won, tuple(PLAYING.cards(*undefeated or ())), 0 if paid is None else context.money(paid)


def add_moves(verbs: Group, actions: ModuleType) -> None:
    """`actions` is a skill's module of actions. Beside it is its `advice`."""
    noun = actions.NOUN

    @verbs.change("play", chance=True)
    def play(
        context: Context, played: Annotated[list[str] | None, Argument(metavar="CARD")] = None
    ) -> Report:
        """Play as many cards as resist, which are then turned up. With none named, play the whole hand."""
        party = party_in(context, noun)
        cards = PLAYING.cards(" ".join(played)) if played else open_bout(context.view, party, noun).hand
        return move(context, actions.Play(tuple(cards)), party)

    @verbs.change("change")
    def change(context: Context, card: Card, discard: Annotated[str, DISCARD]) -> Report:
        """Discard a card to change another's suit within its colour."""
        return move(
            context, actions.Change(PLAYING.card(card), PLAYING.card(discard)), party_in(context, noun)
        )

    @verbs.change("raise")
    def raise_(
        context: Context,
        card: Card,
        by: Annotated[int, Option(metavar="N", help="How many points.")] = 1,
        discard: Annotated[str | None, DISCARD] = None,
        using: Annotated[
            list[str] | None, Option("--with", metavar="NAME", help="Which companion steps up.")
        ] = None,
    ) -> Report:
        """Raise a diamond with money or a club with companions. A heart or a spade needs --discard too."""
        discarded = None if discard is None else PLAYING.card(discard)
        raised = actions.Raise(PLAYING.card(card), by, discarded, people(context, using))
        return move(context, raised, party_in(context, noun))

    @verbs.read("advise", players=any_player)
    def advise(context: Context) -> Report:
        """Which cards to play. Once they are played, the cheapest win, or else the mildest loss."""
        from ledger.games.prodigy.cardplay import odds, sight
        from projections.games.prodigy.advice import advice_report, odds_report

        view = context.view
        bout = open_bout(view, party_in(context, noun), noun)
        if not bout.played:
            return odds_report(view, bout, odds.odds(sight.before_play(view, bout)))
        advice_for = import_module(f"{actions.__package__}.advice").advice_for
        return advice_report(view, bout, advice_for(view, sight.after_play(view, bout)))


def add_closing(verbs: Group, actions: ModuleType, report: Callable[[View, Bout, bool], Report]) -> None:
    noun = actions.NOUN

    @verbs.change("abandon")
    def abandon(context: Context, why: Why) -> Report:
        """Drop the attempt. Its cards go back, and it has no consequence."""
        return move(context, actions.Abandon(why), party_in(context, noun))

    @verbs.read("show", players=any_player)
    def show(context: Context) -> Report:
        """The attempt in progress, and what can be done next."""
        return report(context.view, open_bout(context.view, party_in(context, noun), noun), context.gm)
