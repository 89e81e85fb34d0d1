"""`faction read` and `faction story`."""

from typing import Annotated

from commands.service.arguments import some_cards
from commands.service.context import Context
from commands.service.declaring import Group, any_player
from commands.service.games.factions._choosing import (
    Name,
    Which,
    between_turns,
    faction_meant,
    naming_in_turn,
)
from commands.service.games.factions._seats import has_a_say, may_tell
from commands.service.parameters import Argument, Option
from commands.service.suggestions import suggest
from ledger.cards.card_parser import Reader
from ledger.cards.playing import STANDARD, read_playing
from ledger.cards.tarot import MAJORS, read_tarot
from ledger.errors import BadInput, Remedy
from ledger.games.factions.rules import FACTION
from ledger.games.factions.stories import TellStory, turn_to_read
from ledger.games.factions.traits import FLAW, GIFT, Trait, traits_of
from ledger.games.factions.turn import turns_taken
from ledger.world.names import fold, name_of
from projections.documents.answer import Answer
from projections.documents.blocks import apart, next_up
from projections.documents.spans import Blank
from projections.documents.templates import say
from projections.games.factions.stories import reading_of, reading_report

ACTIVE_CARDS = Reader(
    "a playing card or a Trump",
    lambda text: read_playing(text) or read_tarot(text),
    (*STANDARD, *MAJORS),
    '9H or "The Moon"',
)
Number = Annotated[int | None, Option("--turn", metavar="N", help="Which turn. Default: the latest.")]


def trait_meant(context: Context, people: list[str], kind: str, typed: str) -> Trait:
    """One Gift or Flaw, by any of its words. "Vane: knives" says whose."""

    def matching(among: list[str], words: str) -> list[Trait]:
        held = [trait for trait in traits_of(context.view, among) if trait.kind == kind]
        whole = [trait for trait in held if fold(trait.text) == fold(words)]
        return whole or [trait for trait in held if fold(words) in fold(trait.text)]

    def listed(traits: list[Trait]) -> str:
        return ", ".join(f'"{name_of(context.view, who)}: {text}"' for who, _, text in traits)

    found = matching(people, typed) if typed.strip() else []
    if not found and ":" in typed:
        name, _, words = typed.partition(":")
        found = matching([context.find(name, "pc", "npc")], words)
    if len(found) > 1:
        raise BadInput(f'"{typed}" could be any of {listed(found)}.', "Type more of it.")
    if not found:
        known = listed(matching(people, ""))
        hint = f"There is: {known}." if known else Remedy("faction.add_trait", kind=kind)
        raise BadInput(f'There is no {kind.title()} "{typed}" here.', hint)
    return found[0]


def read(context: Context, name: Name = None, number: Number = None, which: Which = None) -> Answer:
    """The reading: each Active card and Trump, what it means, and who tells its story."""
    faction = faction_meant(context, name or which)
    turn = turn_to_read(context.view, faction, number)
    reading = reading_of(context.view, turn)
    report = reading_report(reading)
    if turn.is_open:
        show = suggest("faction show", naming_in_turn(context.view, faction))
        return report.say(apart(say("The turn is not over: {} says what is next.", show)))
    untold = [
        each.card for each in reading.active if not each.told and (each.teller == FACTION or not context.seat)
    ]
    if untold and has_a_say(context, turn.garrison):
        earlier = None if turn.number == turns_taken(context.view, faction) else turn.number
        tell = between_turns(
            context.view, faction, "story", card=Blank("CARD"), text=Blank("TEXT"), number=earlier
        )
        report.say(apart(next_up(say("Next: {}, for {:cards}.", tell, untold))))
    return report


def story(
    context: Context,
    card: Annotated[
        tuple[str, ...],
        Argument("CARD", some_cards(ACTIVE_CARDS), 'An Active card or Trump, or several: "9H, The Moon".'),
    ],
    text: Annotated[str, Argument(metavar="TEXT")],
    gift: Annotated[list[str] | None, Option(metavar="WORDS", help="A Gift that it draws on.")] = None,
    flaw: Annotated[list[str] | None, Option(metavar="WORDS", help="A Flaw that it draws on.")] = None,
    number: Number = None,
    which: Which = None,
) -> Answer:
    """Record the story that was told of a card."""
    faction = faction_meant(context, which)
    turn = turn_to_read(context.view, faction, number)
    drawn_on = ((kind, typed) for kind, given in ((GIFT, gift), (FLAW, flaw)) for typed in given or ())
    traits = tuple(trait_meant(context, turn.garrison, kind, typed) for kind, typed in drawn_on)
    return context.do(TellStory(faction, turn.number, card, text, traits))


def add_verbs(noun: Group) -> None:
    noun.read("read", players=any_player)(read)
    noun.change("story", players=may_tell)(story)
