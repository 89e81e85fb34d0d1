"""F2 to F4: the dice game, the ante, the deal, and all that happens before the first lead."""

from collections.abc import Iterator
from typing import NamedTuple

from ledger.cards.dealing import draw, fresh_pile
from ledger.cards.playing import JOKER
from ledger.chance.rolling import roll, roll_dice
from ledger.engine.action import Action, action
from ledger.engine.decision import Decision
from ledger.errors import BadInput, Refused, Remedy, within
from ledger.games.factions import rules
from ledger.games.factions.faction import alignment_of, garrison_of, standing
from ledger.games.factions.hints import for_faction
from ledger.games.factions.rules import BOTH, FACTION, GM
from ledger.games.factions.tricks import is_ace
from ledger.games.factions.turn import (
    Turn,
    Unexplained,
    end_if_played_out,
    hand_of,
    heart_stakes,
    lay_down,
    pay_ante,
    pile_key,
    resume,
    tally_key,
    turn_of,
)
from ledger.games.factions.views import TurnView, turn_view
from ledger.play.hearts import Stake, in_hand
from ledger.values import Inline
from ledger.world.names import WORLD, name_of
from ledger.world.settings import setting
from ledger.world.tally import next_number

HANDS = {FACTION: "the faction's hand", GM: "the GM's hand"}


class Dealt(NamedTuple):
    turn: Inline[TurnView]
    alignment: str
    dealt: int
    stakes: list[Stake]


class Flipped(NamedTuple):
    turn: Inline[TurnView]
    stakes: list[Stake]


def _hand_name(decision: Decision, turn: Turn, side: str) -> str:
    return f"the hand of {name_of(decision, turn.owner(side))}" if turn.feud else HANDS[side]


def roll_for_hand(decision: Decision, turn: Turn, side: str, alignment: str) -> int:
    """F2: the dice game gives the size of a hand."""
    dice = rules.DICE[alignment]
    total, faces, _ = roll(decision, dice, _hand_name(decision, turn, side))
    size = rules.hand_size(total)
    decision.explain(
        "faction.rolled", "F2", **turn.side_values(side), dice=dice, faces=faces, total=total, size=size
    )
    return size


def _gm_hand_size(decision: Decision, turn: Turn) -> int:
    if setting(decision, "faction.gm_rolls") != "true":
        return rules.BASE_HAND
    (face,) = roll_dice(decision, "d3", 1, "the GM's alignment")
    alignment = list(rules.DICE)[face - 1]
    decision.explain("faction.gm_aligned", "F2", face=face, alignment=alignment)
    return roll_for_hand(decision, turn, GM, alignment)


def ante_and_deal(decision: Decision, turn: Turn, size: int, gm_size: int) -> list[Stake]:
    """F3 and F4: pay the ante, deal both hands, and lay down any Jokers."""
    if not turn.per_trick:
        pay_ante(decision, turn, rules.ante_tenths(size))
    pile = fresh_pile(decision, pile_key(turn.faction), "jokers")
    hand = draw(decision, pile, size, FACTION, _hand_name(decision, turn, FACTION))
    draw(decision, pile, gm_size, GM, _hand_name(decision, turn, GM), face_down=not turn.feud)
    sides = {"faction": turn.faction, "rival": turn.rival} if turn.feud else {}
    decision.explain("faction.dealt", "F4", cards=hand, against=pile.zone(GM), **sides)
    return [*in_hand(decision, turn.garrison, hand), *_play_jokers(decision, turn)]


def _play_jokers(decision: Decision, turn: Turn) -> list[Stake]:
    held = {side: hand_of(decision, turn, side).count(JOKER) for side in (FACTION, GM)}
    if not any(held.values()):
        return []
    for side, jokers in held.items():
        for _ in range(jokers):
            lay_down(decision, turn, side, JOKER)
    holder = BOTH if all(held.values()) else FACTION if held[FACTION] else GM
    decision.explain("faction.jokers", "F4", **turn.side_values(holder), count=sum(held.values()))
    positions = rules.trumps_reversed(held[FACTION], held[GM])
    for face, is_reversed in zip(
        roll_dice(decision, "d22", len(positions), "a Trump"), positions, strict=True
    ):
        card = rules.trump_for(face)
        turn.add_trump(card, is_reversed, holder)
        decision.explain("faction.trump", "F4", face=face, card=card, reversed=is_reversed)
    trumps = [trump.card for trump in turn.trump_cards]
    if holder == FACTION:
        return in_hand(decision, turn.garrison, trumps)
    return heart_stakes(decision, turn, GM, [JOKER, *trumps])


def check_sides(decision: Decision, faction: str, rival: str) -> None:
    """A faction takes one turn at a time, and not against itself."""
    name, last = name_of(decision, faction), turn_of(decision, faction)
    if last.is_open:
        hint = for_faction(decision, faction, Remedy("faction.go_on_or_drop"))
        raise Refused("G7", f"Turn {last.number} of {name} is still in progress.", hint, entry=last.entry)
    if rival == faction:
        raise BadInput(f"{name} cannot be both sides.")


@action("faction.turn")
class TakeTurn(Action):
    faction: str
    # The NPC faction that is the GM's side.
    rival: str = WORLD
    auto: bool = False

    def perform(self, decision: Decision) -> Dealt:
        decision.side_with(standing(decision, self.faction).party)
        garrison = garrison_of(decision, self.faction)
        self._check(decision, garrison)
        turn = turn_of(decision, self.faction, next_number(decision, tally_key(self.faction)))
        turn.begin(
            decision.number,
            decision.party,
            self.rival,
            garrison,
            setting(decision, "faction.ante") == "per_trick",
        )
        decision.within = decision.number
        rival = None if self.rival == WORLD else self.rival
        decision.announce("faction.turn_began", faction=self.faction, turn=turn.number, rival=rival)
        net = rules.leaning(alignment_of(decision, who) for who in garrison)
        alignment = rules.dominant(net)
        decision.explain("faction.aligned", "F2", garrison=garrison, net=net, alignment=alignment)
        size = roll_for_hand(decision, turn, FACTION, alignment)
        gm_size = _gm_hand_size(decision, turn)
        stakes = ante_and_deal(decision, turn, size, gm_size)
        if self.auto:
            turn.automate(True)
            decision.explain("faction.automated", on=True)
        return Dealt(turn_view(decision, turn), alignment, size, stakes)

    def _check(self, decision: Decision, garrison: list[str]) -> None:
        name = name_of(decision, self.faction)
        check_sides(decision, self.faction, self.rival)
        if self.rival != WORLD and not standing(decision, self.rival).npc:
            decision.refuse(
                "F8",
                f"The GM's side can be an NPC faction, and {name_of(decision, self.rival)} is the players'.",
                Remedy("faction.found_rival"),
            )
        if not garrison:
            hint = for_faction(decision, self.faction, Remedy("faction.fill_garrison"))
            decision.refuse("F2", f"The garrison of {name} is empty, so there can be no turn.", hint)


def _before_the_lead(decision: Decision, faction: str) -> Turn:
    turn = resume(decision, faction)
    if not turn.trumps:
        raise Refused("F4", "This turn has no Trump.", "Only a Joker brings one.", entry=turn.entry)
    if turn.plays:
        raise Refused(
            "F4",
            "Trumps are settled once the first card has been led.",
            for_faction(decision, faction, Remedy("faction.play_on")),
        )
    return turn


def objections_to_swap(turn: Turn) -> Iterator[tuple[str, Remedy | None]]:
    """F4: what keeps two Trumps from being swapped before the first lead."""
    if turn.given_up:
        yield "The Trumps cannot be swapped once an ace has flipped one.", None
    if turn.auto and turn.jokers_of == GM:
        yield "The Trumps are the GM's to swap.", Remedy("faction.auto_off")


def sides_that_may_flip(turn: Turn) -> tuple[str, ...]:
    """With the ledger playing for the GM, a player's slip must not spend, or reveal, the GM's ace."""
    return (FACTION,) if turn.auto else (FACTION, GM)


@action("faction.swap")
class Swap(Action):
    faction: str

    def perform(self, decision: Decision) -> TurnView:
        turn = _before_the_lead(decision, self.faction)
        if len(turn.trumps) < 2:
            hint = for_faction(decision, self.faction, Remedy("faction.reverse"))
            raise Refused("F4", "Only a side that held both Jokers has two Trumps to swap.", hint)
        for message, remedy in objections_to_swap(turn):
            decision.refuse("F4", message, remedy and for_faction(decision, self.faction, remedy))
        for position in range(2):
            turn.flip(position)
        decision.announce(
            "faction.swapped", "F4", side=turn.jokers_of, trumps=[dict(each) for each in turn.trumps]
        )
        return turn_view(decision, turn)


@action("faction.reverse")
class Reverse(Action):
    """The ace is given up by whichever side holds it. `trump` counts from 1."""

    faction: str
    ace: str
    trump: int | None = None

    def perform(self, decision: Decision) -> Flipped:
        turn = _before_the_lead(decision, self.faction)
        if not is_ace(self.ace):
            raise Refused("F4", f"Only an ace can flip a Trump, and {self.ace} is not one.")
        if self.trump is None and len(turn.trumps) > 1:
            names = " and ".join(trump.card for trump in turn.trump_cards)
            raise BadInput(f"There are two Trumps, {names}.", Remedy("faction.name_trump"))
        position = (
            within(1 if self.trump is None else self.trump, 1, len(turn.trumps), "A Trump's number") - 1
        )
        side, card = self.given_up(decision, turn)
        lay_down(decision, turn, side, card)
        turn.flip(position, self.ace)
        flipped = turn.trump_cards[position]
        decision.announce(
            "faction.flipped",
            "F4",
            side=side,
            card=self.ace,
            trump=flipped.card,
            reversed=flipped.reversed,
        )
        stakes = heart_stakes(decision, turn, side, [self.ace])
        end_if_played_out(decision, turn)
        return Flipped(turn_view(decision, turn), stakes)

    def given_up(self, decision: Decision, turn: Turn) -> tuple[str, str]:
        """The side that gives up the ace, and the card that leaves its hand."""
        for side in sides_that_may_flip(turn):
            if self.ace in hand_of(decision, turn, side):
                return side, self.ace
        aces = " ".join(filter(is_ace, hand_of(decision, turn, FACTION))) or "no ace"
        refusal = Unexplained if GM in sides_that_may_flip(turn) else Refused
        raise refusal("F4", f"{self.ace} cannot be given up.", f"The faction holds {aces}.")


class ReverseOnTrust(Reverse):
    """As if the GM held the ace, so that what follows a refused flip can be checked. It must never be saved."""

    def given_up(self, decision: Decision, turn: Turn) -> tuple[str, str]:
        return GM, hand_of(decision, turn, GM)[0]
