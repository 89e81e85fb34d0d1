"""`faction read` and `faction story`."""

from typing import Annotated

from commands.service.context import Context
from commands.service.declaring import Group, any_player
from commands.service.games.factions._choosing import Name, Which, faction_meant
from commands.service.parameters import Argument, Option
from ledger.cards.playing import STANDARD, read_playing
from ledger.cards.reading import Reader
from ledger.cards.tarot import MAJORS, read_tarot
from ledger.errors import BadInput
from ledger.games.factions.reading import TellStory, turn_to_read
from ledger.games.factions.traits import FLAW, GIFT, Traits
from ledger.games.factions.turn import turns_taken
from ledger.world.names import fold, name_of
from projections.games.factions.reading import reading
from projections.report import Report

ACTIVE_CARDS = Reader(
    "a playing card or a Trump",
    lambda text: read_playing(text) or read_tarot(text),
    (*STANDARD, *MAJORS),
    '9H or "The Moon"',
)
Number = Annotated[int | None, Option("--turn", metavar="N", help="Which turn. Default: the latest.")]


def trait_meant(context: Context, people: list[str], kind: str, typed: str) -> tuple[str, str, str]:
    """One Gift or Flaw, by any of its words. "Vane: knives" says whose."""

    def matching(among: list[str], words: str) -> list[tuple[str, str, str]]:
        held = [(who, kind, text) for who in among for text in context.view.load(Traits, who).held[kind]]
        whole = [trait for trait in held if fold(trait[2]) == fold(words)]
        return whole or [trait for trait in held if fold(words) in fold(trait[2])]

    def listed(traits: list[tuple[str, str, str]]) -> str:
        return ", ".join(f'"{name_of(context.view, who)}: {text}"' for who, _, text in traits)

    found = matching(people, typed) if typed.strip() else []
    if not found and ":" in typed:
        name, _, words = typed.partition(":")
        found = matching([context.find(name, "pc", "npc")], words)
    if len(found) > 1:
        raise BadInput(f'"{typed}" could be any of {listed(found)}.', "Type more of it.")
    if not found:
        known = listed(matching(people, ""))
        hint = f"There is: {known}." if known else f"`campaign faction {kind} PC TEXT` adds one."
        raise BadInput(f'There is no {kind.title()} "{typed}" here.', hint)
    return found[0]


def read(context: Context, name: Name = None, number: Number = None, which: Which = None) -> Report:
    """The reading: each Active card and Trump, what it means, and who tells its story."""
    faction = faction_meant(context, name or which)
    turn = turn_to_read(context.view, faction, number)
    return reading(context.view, turn, latest=turn.number == turns_taken(context.view, faction))


def story(
    context: Context,
    card: Annotated[
        str, Argument(metavar="CARD", help='An Active card or Trump, or several: "9H, The Moon".')
    ],
    text: Annotated[str, Argument(metavar="TEXT")],
    gift: Annotated[
        list[str] | None, Option(metavar="WORDS", help="A Gift that it draws on. Repeat for more.")
    ] = None,
    flaw: Annotated[
        list[str] | None, Option(metavar="WORDS", help="A Flaw that it draws on. Repeat for more.")
    ] = None,
    number: Number = None,
    which: Which = None,
) -> Report:
    """Record the story that was told of a card."""
    faction = faction_meant(context, which)
    turn = turn_to_read(context.view, faction, number)
    drawn_on = ((kind, typed) for kind, given in ((GIFT, gift), (FLAW, flaw)) for typed in given or ())
    traits = tuple(trait_meant(context, turn.garrison, kind, typed) for kind, typed in drawn_on)
    return context.do(TellStory(faction, turn.number, tuple(ACTIVE_CARDS.cards(card)), text, traits))


def add_verbs(noun: Group) -> None:
    noun.read("read", players=any_player)(read)
    noun.change("story")(story)
