"""F8: the reading of a turn."""

from ledger.cards.playing import STANDARD, SUITS
from ledger.engine.view import View
from ledger.games.factions.reading import Active, Story, active_in, meaning_of, stories_of
from ledger.games.factions.traits import KINDS, Traits
from ledger.games.factions.tricks import is_ace, is_court
from ledger.games.factions.turn import Turn
from ledger.journal.encoding import Json
from ledger.world.names import name_of
from projections import text
from projections.games.factions.phrases import TELLERS, position
from projections.games.factions.table import command, tricks_data
from projections.report import Report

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


def _prompt(card: str) -> str | None:
    if card not in STANDARD:
        return None
    if is_ace(card):
        return "may open a new storyline or faction"
    return "brings in a new NPC or faction" if is_court(card) else None


def _card_data(view: View, active: Active, stories: list[Story]) -> Json:
    card, is_trump = active.card, active.card not in STANDARD
    linked = None
    if active.asset and active.asset_card:
        meaning = meaning_of(view, active.asset_card, is_reversed=active.reversed)
        linked = {"name": name_of(view, active.asset), "card": active.asset_card, "meaning": meaning}
    return {
        "card": card,
        "reversed": active.reversed,
        "trump": is_trump,
        "formatter": active.formatter,
        "meaning": meaning_of(view, card, is_reversed=active.reversed),
        "theme": None if is_trump else f"{RANK_THEMES[card[:-1]]}, in {SUIT_THEMES[SUITS[card[-1]]]}",
        "asset": linked,
        "prompt": _prompt(card),
        "told": any(card in story.cards for story in stories),
    }


def _card_lines(each: Json) -> list[str]:
    lines = [f"{text.card(each['card'])}, {position(each['reversed'])}: {each['meaning']}"]
    if each["theme"]:
        lines.append(f"    Theme: {each['theme']}." + f" It {each['prompt']}." * bool(each["prompt"]))
    if linked := each["asset"]:
        lines.append(f"    Linked to {linked['name']} ({text.card(linked['card'])}): {linked['meaning']}")
    return lines


def traits_of(view: View, people: list[str]) -> list[Json]:
    return [
        {"who": name_of(view, who), "kind": kind, "text": words}
        for who in people
        for kind in KINDS
        for words in view.load(Traits, who).held[kind]
    ]


def _story_data(view: View, story: Story) -> Json:
    traits = [trait | {"who": name_of(view, trait["who"])} for trait in story.traits]
    return {"entry": story.entry, "cards": story.cards, "text": story.text, "traits": traits}


def _story_lines(story: Json) -> list[str]:
    return [
        f"{text.cards(story['cards'])} (entry {story['entry']}): {story['text']}",
        *(f"    Draws on {each['who']}'s {each['kind'].title()}: {each['text']}" for each in story["traits"]),
    ]


def reading(view: View, turn: Turn, *, latest: bool) -> Report:
    told = stories_of(view, turn)
    active = [_card_data(view, each, told) for each in active_in(turn)]
    traits, stories = traits_of(view, turn.garrison), [_story_data(view, story) for story in told]
    name = name_of(view, turn.faction)
    data = {
        "faction": name,
        "turn": turn.number,
        "over": not turn.is_open,
        "score": turn.score,
        "tricks": tricks_data(view, turn),
        "active": active,
        "traits": traits,
        "stories": stories,
    }
    report = Report(
        data, [text.heading(f"The reading of turn {turn.number} of {name}" + ", so far" * turn.is_open)]
    )
    for side, formatter in TELLERS.items():
        lines = [line for each in active if each["formatter"] == side for line in _card_lines(each)]
        report.say(*text.section(f"For {formatter} to tell", lines))
    rows = ((each["who"], each["kind"].title(), each["text"]) for each in traits)
    report.say(*text.section("Gifts and Flaws to draw on", text.columns(rows)))
    report.say(*text.section("Stories", [line for story in stories for line in _story_lines(story)]))
    untold = [each["card"] for each in active if not each["told"]]
    if turn.is_open:
        report.say(
            "",
            f"The turn is not over: `{command(view, turn.faction, 'show', in_turn=True)}` says what is next.",
        )
    elif untold:
        story = command(view, turn.faction, "story CARD TEXT" + f" --turn {turn.number}" * (not latest))
        report.say("", f"Next: `{story}`, for {text.cards(untold)}.")
    return report
