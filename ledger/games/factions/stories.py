"""F8: the Active cards of a turn, what they mean, and the stories told of them."""

from typing import NamedTuple

from eventsourcing.domain import event

from ledger.engine.action import Action, action
from ledger.engine.aggregate import Aggregate
from ledger.engine.decision import Decision
from ledger.engine.view import View
from ledger.errors import BadInput, Refused, Remedy
from ledger.games.factions import MEANINGS
from ledger.games.factions.hints import for_faction
from ledger.games.factions.rules import FACTION, GM
from ledger.games.factions.traits import Trait, Traits
from ledger.games.factions.turn import ABANDONED, Turn, turn_of, turns_taken
from ledger.journal.encoding import Json
from ledger.tables.rows import covering
from ledger.tables.table import table_named
from ledger.world.names import name_of


class Active(NamedTuple):
    """A Trump, or a card that won a trick."""

    card: str
    reversed: bool
    asset: str | None = None
    asset_card: str | None = None
    # F9: between two NPC factions, every story is the GM's.
    feud: bool = False

    @property
    def teller(self) -> str:
        return GM if self.reversed or self.feud else FACTION


class Story(Aggregate):
    """Keyed by the turn and the entry, such as "faction:4/2/31". A trait is its `who`, `kind` and `text`."""

    KIND = "faction.story"

    def __init__(self) -> None:
        self.cards: list[str] = []
        self.text = ""
        self.traits: list[Json] = []

    @event("Told", topic="faction.story_told")
    def tell(self, cards: list[str], text: str, traits: list[Json]) -> None:
        self.cards, self.text, self.traits = cards, text, traits

    @property
    def entry(self) -> int:
        return int(self.key.rpartition("/")[2])


class StoryTold(NamedTuple):
    turn: int
    cards: list[str]
    tellers: list[str]
    text: str
    traits: list[Trait]


def active_in(turn: Turn) -> list[Active]:
    active = [Active(trump.card, trump.reversed, feud=turn.feud) for trump in turn.trump_cards]
    for trick in turn.finished_tricks:
        best = trick.play_of(trick.winner)
        active.append(Active(best.card, trick.winner == GM, best.asset, best.asset_card, turn.feud))
    return active


def stories_of(view: View, turn: Turn) -> list[Story]:
    return sorted(view.all(Story, f"{turn.key}/"), key=lambda story: story.entry)


def meaning_of(view: View, card: str, *, is_reversed: bool) -> str:
    """The GM's own row counts only for the columns that it fills."""
    table, column = table_named(view, MEANINGS), "reversed" if is_reversed else "text"
    return next(row[column] for row in covering((*table.own, *table.house), card) if row.get(column))


def turn_to_read(view: View, faction: str, number: int | None) -> Turn:
    """By default the latest. One that was abandoned has no reading."""
    name, taken = name_of(view, faction), turns_taken(view, faction)
    if not taken:
        raise Refused(
            "F8",
            f"There has been no turn of {name} to read.",
            for_faction(view, faction, Remedy("faction.deal")),
        )
    turn = turn_of(view, faction, number)
    if not turn.status:
        raise BadInput(f"There is no turn {number} of {name}: they run from 1 to {taken}.")
    if turn.status == ABANDONED:
        hint = Remedy("faction.another_turn") if taken > 1 else None
        raise Refused("G9", f"Turn {turn.number} of {name} was abandoned, so it has no reading.", hint)
    return turn


@action("faction.story")
class TellStory(Action):
    faction: str
    turn: int
    cards: tuple[str, ...]
    text: str
    # Each is a character, "gift" or "flaw", and its words.
    traits: tuple[tuple[str, str, str], ...] = ()

    def perform(self, decision: Decision) -> StoryTold:
        turn = turn_to_read(decision, self.faction, self.turn)
        decision.within = turn.entry
        decision.side_with(turn.party)
        if not (self.cards and self.text.strip()):
            raise BadInput("A story needs a card and some words.")
        if turn.is_open:
            hint = for_faction(decision, self.faction, Remedy("faction.show"))
            decision.refuse("F8", "Stories are told once the last trick is played.", hint, entry=turn.entry)
        tellers = self._tellers(turn)
        traits = [self._trait(decision, turn, *trait) for trait in dict.fromkeys(self.traits)]
        cards = list(dict.fromkeys(self.cards))
        story = decision.rely_on(Story, f"{turn.key}/{decision.number}")
        story.tell(cards, self.text, [trait._asdict() for trait in traits])
        decision.announce(
            "faction.story",
            "F8",
            faction=self.faction,
            turn=turn.number,
            cards=cards,
            tellers=tellers,
            text=self.text,
        )
        for trait in traits:
            decision.explain("faction.drew_on", "F8", **trait._asdict())
        return StoryTold(turn.number, cards, tellers, self.text, [trait.named(decision) for trait in traits])

    def _tellers(self, turn: Turn) -> list[str]:
        active = active_in(turn)
        names = [each.card for each in active]
        if idle := [card for card in self.cards if card not in names]:
            raise Refused(
                "F8", f"{idle[0]} is not Active in turn {turn.number}.", f"These are: {', '.join(names)}."
            )
        return sorted({each.teller for each in active if each.card in self.cards})

    def _trait(self, decision: Decision, turn: Turn, who: str, kind: str, text: str) -> Trait:
        name = name_of(decision, who)
        if text not in decision.rely_on(Traits, who).held.get(kind, ()):
            raise BadInput(f'{name} has no {kind.title()} "{text}".')
        if who not in turn.garrison:
            message = (
                f"{name} was not in the garrison for turn {turn.number}, so its stories cannot draw on them."
            )
            decision.refuse(
                "F8",
                message,
                for_faction(decision, self.faction, Remedy("faction.list_traits")),
                entry=turn.entry,
            )
        return Trait(who, kind, text)
