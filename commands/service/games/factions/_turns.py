"""The verbs of a faction turn."""

from collections.abc import Callable, Sequence
from typing import Annotated, TypeVar

from commands.service.arguments import PLAYING_CARD, Why, names_of, some_cards
from commands.service.context import Context, Recorded
from commands.service.declaring import Group
from commands.service.games.factions._choosing import (
    A_FACTION,
    AN_NPC_FACTION,
    Name,
    Which,
    before_any_turn,
    faction_meant,
    faction_playing,
)
from commands.service.games.factions._faction_moves import what_next
from commands.service.games.factions._seats import may_play, may_reverse, may_swap
from commands.service.moves import prompts
from commands.service.parameters import Argument, Option
from commands.service.suggestions import suggest
from ledger.cards.card_parser import PLAYING
from ledger.cards.playing import read_playing
from ledger.cards.tarot import read_tarot
from ledger.errors import BadInput, choose
from ledger.games.factions.assets import ASSET
from ledger.games.factions.feud import Feud
from ledger.games.factions.opening import Reverse, ReverseOnTrust, Swap, TakeTurn
from ledger.games.factions.play import Abandon, Auto, Play, Played, PlayOnTrust
from ledger.games.factions.rules import GM
from ledger.games.factions.turn import Unexplained, pile_of, turn_of
from ledger.world.names import WORLD
from projections.documents.answer import Answer
from projections.documents.spans import Blank
from projections.documents.templates import say

T = TypeVar("T")


def _and_next(context: Context, faction: str, report: Answer) -> Answer:
    return report.add(what_next(context, turn_of(context.view, faction)))


def _against_the_gms_hand(
    context: Context, faction: str, perform: Callable[[], Recorded[T]], on_trust: Callable[[], Recorded[T]]
) -> Recorded[T]:
    """Perform what may need a card of the GM's. In a command file, a refusal for want of it waits for the last line."""
    hand = list(pile_of(context.view, turn_of(context.view, faction)).zone(GM))
    try:
        done = perform()
    except Unexplained as refusal:
        # This raises it, unless a command file takes on doing so.
        context.rests_on(hand, refusal.in_full if context.gm else refusal)
        return on_trust()
    context.rests_on(done.entry.header.opens or ())
    return done


def _receipt(context: Context, faction: str, played: Recorded[Played]) -> Answer:
    unnamed = (each.asset.name for each in played.outcome.assumed if not each.named)
    for way in prompts(
        context, (suggest("faction asset rename", {"old": name, "new": Blank("NAME")}) for name in unnamed)
    ):
        played.report.say(say("Name the new Asset with {}.", way))
    return _and_next(context, faction, played.report)


def turn(
    context: Context,
    name: Name = None,
    which: Which = None,
    against: Annotated[
        str | None,
        Option(metavar="FACTION", help="The NPC faction that is the GM's side.", type=AN_NPC_FACTION),
    ] = None,
    automatic: Annotated[bool, Option("--auto", help="The ledger plays the GM's side.")] = False,
) -> Answer:
    """Roll for the hand, pay the ante and deal.

    With --cards, the faction's whole hand comes first, then the GM's. With --dice, the faction's come first,
    then the GM's if they roll, then a d22 for each Trump.
    """
    faction = faction_meant(context, name or which)
    return _and_next(context, faction, context.do(TakeTurn(faction, against or WORLD, automatic)))


def feud(
    context: Context,
    faction: Annotated[
        str, Argument("FACTION", A_FACTION, "It takes the turn: it leads, and pays the ante.")
    ],
    rival: Annotated[str, Argument("RIVAL", A_FACTION)],
) -> Answer:
    """Play a whole turn between two NPC factions. The ledger plays both hands.

    With --cards and --dice, the first faction's come first, then the rival's, then a d22 for each Trump.
    """
    entry, outcome, report = context.perform(Feud(faction, rival))
    return _receipt(context, faction, Recorded(entry, outcome.played, report))


def swap(context: Context, which: Which = None) -> Answer:
    """With both Jokers in one hand, swap which Trump is Reversed."""
    faction = faction_playing(context, which)
    return _and_next(context, faction, context.do(Swap(faction)))


def _trump_number(context: Context, faction: str, typed: str | None) -> int | None:
    names = [trump.card for trump in turn_of(context.view, faction).trump_cards]
    if typed is None or not names:
        return None
    if typed.strip() in ("1", "2"):
        return int(typed)
    return names.index(choose(read_tarot(typed) or typed, dict.fromkeys(names), "Trump")) + 1


def reverse(
    context: Context,
    ace: Annotated[str, Argument("ACE", PLAYING_CARD, "From either side's hand.")],
    trump: Annotated[
        str | None, Option("--trump", metavar="TRUMP", help="Which of two: its name, or 1 or 2.")
    ] = None,
    which: Which = None,
) -> Answer:
    """Before the first lead, give up an ace to flip a Trump."""
    faction = faction_playing(context, which)
    terms = faction, ace, _trump_number(context, faction, trump)
    flipped = _against_the_gms_hand(
        context,
        faction,
        lambda: context.perform(Reverse(*terms)),
        lambda: context.perform(ReverseOnTrust(*terms)),
    )
    return _and_next(context, faction, flipped.report)


def _riders(context: Context, cards: Sequence[str], typed: list[str]) -> dict[str, str]:
    """The Asset that rides on each card that has one."""
    riders: dict[str, str] = {}
    for each in typed:
        before, equals, after = each.partition("=")
        card, name = read_playing(before) if equals else None, after
        if card is None:
            if len(cards) != 1:
                hint = say("Write `--asset {}={}`.", cards[0], each) if cards else None
                raise BadInput("With several cards, say which one the Asset rides on.", hint)
            card, name = cards[0], each
        if card not in cards:
            raise BadInput(say("--asset names {}, which is not among the cards played.", card))
        if card in riders:
            raise BadInput(f"Only one Asset can ride on {card}.")
        riders[card] = context.find(name, ASSET)
    return riders


def play(
    context: Context,
    played: Annotated[
        tuple[str, ...],
        Argument("CARD", some_cards(PLAYING), "In order, each for the side whose move it is.", joined=" "),
    ],
    asset: Annotated[
        list[str] | None,
        Option(
            metavar="NAME",
            help='An Asset to ride on the card. Among several cards: "2C=NAME".',
            type=names_of(ASSET),
        ),
    ] = None,
    name: Annotated[
        list[str] | None,
        Option("--name", metavar="NAME", help="What to call a card that is Assumed."),
    ] = None,
    which: Which = None,
) -> Answer:
    """Play a card, or several in order. If one is illegal, none is recorded."""
    faction, riders = faction_playing(context, which), _riders(context, played, asset or [])
    terms = faction, tuple((card, riders.get(card)) for card in played), tuple(name or ())
    made = _against_the_gms_hand(
        context, faction, lambda: context.perform(Play(*terms)), lambda: context.perform(PlayOnTrust(*terms))
    )
    return _receipt(context, faction, made)


def auto(
    context: Context,
    on: Annotated[
        bool, Option("--on", help="Make every move of the GM's, for the rest of the turn.")
    ] = False,
    off: Annotated[bool, Option("--off", help="Give the GM their side back.")] = False,
    which: Which = None,
) -> Answer:
    """Let the ledger move for the GM's side. It does not look at the faction's hand."""
    if on and off:
        raise BadInput(say("--on and --off cannot both be given."))
    faction = faction_playing(context, which)
    moved = context.perform(Auto(faction, on if on or off else None))
    context.rests_on(moved.entry.header.opens or ())
    return _receipt(context, faction, moved)


def abandon(context: Context, why: Why, which: Which = None) -> Answer:
    """Drop the turn. The cards go back, the ante stays paid, and there is no reading."""
    faction = faction_playing(context, which)
    return _and_next(context, faction, context.do(Abandon(faction, why)))


def add_verbs(noun: Group) -> None:
    noun.change("turn", chance=True)(turn).needs_first = before_any_turn
    noun.change("feud", chance=True)(feud)
    noun.change("swap", players=may_swap)(swap)
    noun.change("reverse", players=may_reverse)(reverse)
    noun.change("play", players=may_play)(play)
    noun.change("auto")(auto)
    noun.change("abandon")(abandon)
