"""F8: the reading of a turn."""

from typing import NamedTuple

from ledger.cards.playing import STANDARD, SUITS
from ledger.engine.view import View
from ledger.games.factions.stories import Active, Story, active_in, meaning_of, stories_of
from ledger.games.factions.traits import Trait, traits_of
from ledger.games.factions.tricks import is_ace, is_court
from ledger.games.factions.turn import OVER, Turn, turn_of
from ledger.world.names import everyone
from projections.documents.answer import Answer
from projections.documents.blocks import Section, lined_up, section, titled, under
from projections.documents.templates import say
from projections.documents.text import Words
from projections.engine.formatting import named
from projections.games.factions.phrases import TELLERS, position
from projections.games.factions.turn import TrickView, trick_views

SUIT_THEMES = {
    "hearts": "faith and feeling",
    "spades": "arms and authority",
    "diamonds": "trade and property",
    "clubs": "common folk and guile",
}
RANK_THEMES = {
    "A": "an opening",
    "2": "a balance",
    "3": "joined hands",
    "4": "a standstill",
    "5": "an upset",
    "6": "an accord",
    "7": "a riddle",
    "8": "a stir",
    "9": "a flourishing",
    "10": "a culmination",
    "J": "someone lowly",
    "Q": "someone who works",
    "K": "someone who rules",
}


class LinkedAsset(NamedTuple):
    name: Words
    card: str
    meaning: str


class CardReading(NamedTuple):
    card: str
    reversed: bool
    trump: bool
    teller: str
    meaning: str
    theme: str | None
    asset: LinkedAsset | None
    prompt: str | None
    told: bool


class StoryView(NamedTuple):
    entry: int
    cards: list[str]
    text: str
    traits: list[Trait]


class Reading(NamedTuple):
    faction: Words
    turn: int
    over: bool
    score: dict[str, int]
    tricks: list[TrickView]
    active: list[CardReading]
    traits: list[Trait]
    stories: list[StoryView]
    # F9: the other NPC faction, whose winning cards are the Reversed ones.
    feud_with: Words | None = None


def _prompt(card: str) -> str | None:
    if card not in STANDARD:
        return None
    if is_ace(card):
        return "may open a new storyline or faction"
    return "brings in a new NPC or faction" if is_court(card) else None


def _card_reading(view: View, active: Active, stories: list[Story]) -> CardReading:
    card, is_trump = active.card, active.card not in STANDARD
    linked = None
    if active.asset and active.asset_card:
        meaning = meaning_of(view, active.asset_card, is_reversed=active.reversed)
        linked = LinkedAsset(named(view, active.asset), active.asset_card, meaning)
    return CardReading(
        card=card,
        reversed=active.reversed,
        trump=is_trump,
        teller=active.teller,
        meaning=meaning_of(view, card, is_reversed=active.reversed),
        theme=None if is_trump else f"{RANK_THEMES[card[:-1]]}, in {SUIT_THEMES[SUITS[card[-1]]]}",
        asset=linked,
        prompt=_prompt(card),
        told=any(card in story.cards for story in stories),
    )


def _card_told(each: CardReading) -> Section:
    linked = each.asset
    return under(
        each.theme and say("Theme: {}.[ It {}.]", each.theme, each.prompt),
        linked and say("Linked to {} ({:card}): {}", *linked),
        lead=say("{:card}, {}: {}", each.card, position(each.reversed), each.meaning),
    )


def _story_view(view: View, story: Story) -> StoryView:
    return StoryView(
        story.entry, story.cards, story.text, [Trait(**each).named(view) for each in story.traits]
    )


def turns_to_read(view: View) -> list[Turn]:
    """The latest turn of each faction that stands, where it was played out."""
    turns = (turn_of(view, each.key) for each in everyone(view, "faction") if not each.retired)
    return [turn for turn in turns if turn.status == OVER]


def reading_of(view: View, turn: Turn) -> Reading:
    stories = stories_of(view, turn)
    return Reading(
        faction=named(view, turn.faction),
        turn=turn.number,
        over=not turn.is_open,
        score=turn.score,
        tricks=trick_views(view, turn),
        active=[_card_reading(view, each, stories) for each in active_in(turn)],
        traits=[trait.named(view) for trait in traits_of(view, turn.garrison)],
        stories=[_story_view(view, story) for story in stories],
        feud_with=named(view, turn.rival) if turn.feud else None,
    )


def _story_told(story: StoryView) -> Section:
    return under(
        *(f"Draws on {each.who}'s {each.kind.title()}: {each.text}" for each in story.traits),
        lead=say("{:cards} (entry {:entry}): {:said}", story.cards, story.entry, story.text),
    )


def reading_report(reading: Reading) -> Answer:
    title = say("The reading of turn {} of {}", reading.turn, reading.faction)
    title += say("[ (Normal) against {} (Reversed)]", reading.feud_with)
    report = Answer(reading, titled("reading", title if reading.over else title + ", so far"))
    for side, teller in TELLERS.items():
        theirs = (_card_told(each) for each in reading.active if each.teller == side)
        report.say(section(side, f"For {teller} to tell", *theirs))
    rows = ((trait.who, trait.kind.title(), trait.text) for trait in reading.traits)
    report.say(section("traits", "Gifts and Flaws to draw on", lined_up(rows)))
    return report.say(section("stories", "Stories", *map(_story_told, reading.stories)))
