"""`persuade`."""

from typing import Annotated

from typer import Argument, Option

from commands.framework.arguments import Pc, Why, names_of
from commands.framework.desk import Desk
from commands.framework.verbs import Noun
from ledger.cards.reading import PLAYING, phrases
from ledger.engine.action import Action
from ledger.errors import BadInput
from ledger.games.prodigy.cardplay.bout import Bout
from ledger.games.prodigy.cardplay.moves import open_bout
from ledger.games.prodigy.cardplay.opening import noun_for, resistance_of
from ledger.games.prodigy.persuasion import actions
from ledger.games.prodigy.persuasion.actions import NOUN
from ledger.world.names import PEOPLE
from ledger.world.parties import party_playing
from projections.games.prodigy.cardplay import advice_report, next_moves
from projections.games.prodigy.persuasion import attempt_report
from projections.report import Report

commands = Noun()
persuade = commands.noun(NOUN, "Persuade an NPC with cards (Prodigy).", default="show")

Addressed = Annotated[
    list[str],
    Argument(metavar="NPC", help="Those addressed. The first one draws.", autocompletion=names_of("npc")),
]
Asked = Annotated[str, Option("--request", metavar="TEXT", help="What is asked for.")]
Card = Annotated[str, Argument(metavar="CARD", help="A played card, by the name that it was dealt with.")]
DISCARD = Option(metavar="CARD", help="Any other card of the hand, played or not.")


def _party(desk: Desk) -> str:
    def is_playing(party: str) -> bool:
        bout = desk.view.glance(Bout, party)
        return bout.is_open and noun_for(bout) == NOUN

    return party_playing(desk.view, desk.party, is_playing, "an attempt")


def _move(desk: Desk, action: Action, party: str | None) -> Report:
    report = desk.do(action, party)
    bout = desk.view.glance(Bout, desk.view.entry(report.data["entry"]).header.party)
    if desk.gm and bout.is_open:
        report.data["against"] = resistance_of(desk.view, bout)
    return report.add(next_moves(desk.view, bout))


def _npcs(desk: Desk, names: list[str]) -> tuple[str, ...]:
    return tuple(desk.find(name, "npc") for name in names)


def _people(desk: Desk, names: list[str] | None) -> tuple[str, ...]:
    return tuple(desk.find(name, *PEOPLE) for name in names or ())


def _pairs(typed: list[str] | None) -> tuple[tuple[str, str], ...]:
    found = []
    for pair in phrases(",".join(typed or ())):
        if pair.count("=") != 1:
            raise BadInput(
                f'"{pair}" is not one pair of cards.', "Write --beat THEIRS=YOURS, such as --beat 5H=7H."
            )
        theirs, yours = pair.split("=")
        found.append((PLAYING.card(theirs), PLAYING.card(yours)))
    return tuple(found)


@persuade.change("start", chance=True)
def start(
    desk: Desk,
    pc: Pc,
    addressed: Addressed,
    request: Asked = "",
    companions: Annotated[
        list[str] | None, Option("--with", metavar="NAME", help="A companion of the PC. Repeat for more.")
    ] = None,
    opposing: Annotated[
        int | None,
        Option("--companions", metavar="N", help="How many stand with the first NPC this time, in all."),
    ] = None,
) -> Report:
    """Deal an attempt. With --cards, the NPC's come first, then the PC's hand."""
    attempt = actions.Start(
        desk.find(pc, "pc"), _npcs(desk, addressed), request, _people(desk, companions), opposing
    )
    return _move(desk, attempt, None)


@persuade.change("play")
def play(desk: Desk, played: Annotated[list[str], Argument(metavar="CARD")]) -> Report:
    """Play as many cards as the NPC holds. The NPC's are then turned up."""
    return _move(desk, actions.Play(tuple(PLAYING.cards(" ".join(played)))), _party(desk))


@persuade.change("change")
def change(desk: Desk, card: Card, discard: Annotated[str, DISCARD]) -> Report:
    """Discard a card to change another's suit within its colour."""
    return _move(desk, actions.Change(PLAYING.card(card), PLAYING.card(discard)), _party(desk))


@persuade.change("raise")
def raise_(
    desk: Desk,
    card: Card,
    by: Annotated[int, Option(metavar="N", help="How many points.")] = 1,
    discard: Annotated[str | None, DISCARD] = None,
    using: Annotated[
        list[str] | None, Option("--with", metavar="NAME", help="Which companion steps up.")
    ] = None,
) -> Report:
    """Raise a diamond with money or a club with companions. A heart or a spade needs --discard too."""
    discarded = None if discard is None else PLAYING.card(discard)
    return _move(desk, actions.Raise(PLAYING.card(card), by, discarded, _people(desk, using)), _party(desk))


@persuade.read("advise")
def advise(desk: Desk) -> Report:
    """The cheapest way to win with the cards played, or else the mildest loss."""
    from ledger.games.prodigy.persuasion.advice import advice_for

    bout = open_bout(desk.view, _party(desk), NOUN)
    return advice_report(desk.view, bout, advice_for(desk.view, bout))


@persuade.change("resolve", chance=True)
def resolve(
    desk: Desk,
    beat: Annotated[
        list[str] | None, Option(metavar="THEIRS=YOURS", help="Set a pair yourself. Repeat for more.")
    ] = None,
    lose: Annotated[
        list[str] | None, Option(metavar="CARD", help="A card that you would rather lose to a spade.")
    ] = None,
) -> Report:
    """Set the cards against each other, pay any bribes, and record the consequences."""
    return _move(desk, actions.Resolve(_pairs(beat), tuple(PLAYING.cards(*lose or ()))), _party(desk))


@persuade.change("abandon")
def abandon(desk: Desk, why: Why) -> Report:
    """Drop the attempt. It has no consequence, but the party must wait for a new day."""
    return _move(desk, actions.Abandon(why), _party(desk))


@persuade.change("record", chance=True)
def record(
    desk: Desk,
    pc: Pc,
    addressed: Addressed,
    won: Annotated[bool, Option("--won", help="The NPC agreed.")] = False,
    lost: Annotated[bool, Option("--lost", help="The NPC did not.")] = False,
    undefeated: Annotated[
        list[str] | None, Option(metavar="CARDS", help="The NPC's cards that stood.")
    ] = None,
    paid: Annotated[str | None, Option(metavar="AMOUNT", help="Bribes that were paid.")] = None,
    request: Asked = "",
) -> Report:
    """Declare an attempt by its outcome, when the notes lack the cards."""
    if won == lost:
        raise BadInput("Say how it ended, with either --won or --lost.")
    cards, bribe = tuple(PLAYING.cards(*undefeated or ())), 0 if paid is None else desk.money(paid)
    return desk.do(actions.Record(desk.find(pc, "pc"), _npcs(desk, addressed), won, cards, bribe, request))


@persuade.read("show")
def show(desk: Desk) -> Report:
    """The attempt in progress, and what can be done next."""
    return attempt_report(desk.view, open_bout(desk.view, _party(desk), NOUN), gm=desk.gm)
