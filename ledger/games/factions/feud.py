"""F9: a turn between two NPC factions, which the ledger plays from the deal to the last trick."""

from typing import NamedTuple

from ledger.engine.action import Action, action
from ledger.engine.decision import Decision
from ledger.errors import Refused, Remedy, choose
from ledger.games.factions import rules
from ledger.games.factions.faction import Faction, alignment_of, garrison_of, standing
from ledger.games.factions.opening import ante_and_deal, check_sides, roll_for_hand
from ledger.games.factions.play import Played, Round
from ledger.games.factions.rules import FACTION, GM
from ledger.games.factions.turn import Turn, tally_key, turn_of
from ledger.values import Inline
from ledger.world.names import name_of
from ledger.world.settings import setting
from ledger.world.tally import next_number


class Aligned(NamedTuple):
    faction: str
    alignment: str


class Feuded(NamedTuple):
    """In `score`, `moves` and the like, the rival's side is "gm"."""

    played: Inline[Played]
    rival: str


def _npc_faction(decision: Decision, ref: str, remedy: str) -> Faction:
    faction = standing(decision, ref)
    if not faction.npc:
        raise Refused("F9", f"{name_of(decision, ref)} is the players' faction.", Remedy(remedy))
    return faction


def _hand_size(decision: Decision, turn: Turn, side: str) -> int:
    """A faction rolls by its own alignment, or with none by its garrison's (F2)."""
    ref = turn.owner(side)
    alignment = decision.rely_on(Faction, ref).alignment or rules.dominant(
        rules.leaning(alignment_of(decision, who) for who in garrison_of(decision, ref))
    )
    decision.explain("faction.leans", "F9", faction=ref, alignment=alignment)
    return roll_for_hand(decision, turn, side, alignment)


@action("faction.align")
class Align(Action):
    faction: str
    alignment: str

    def perform(self, decision: Decision) -> Aligned:
        alignment = choose(self.alignment, rules.DICE, "alignment")
        _npc_faction(decision, self.faction, "faction.garrison_aligns").align(alignment)
        decision.announce("faction.realigned", "F9", faction=self.faction, alignment=alignment)
        return Aligned(name_of(decision, self.faction), alignment)


@action("faction.feud")
class Feud(Action):
    """It is a turn of `faction`, which leads and pays the ante. `rival` holds what would be the GM's hand."""

    faction: str
    rival: str

    def perform(self, decision: Decision) -> Feuded:
        for ref in (self.faction, self.rival):
            _npc_faction(decision, ref, "faction.players_play")
        check_sides(decision, self.faction, self.rival)
        decision.side_with(standing(decision, self.faction).party)
        turn = turn_of(decision, self.faction, next_number(decision, tally_key(self.faction)))
        garrison = garrison_of(decision, self.faction)
        per_trick = setting(decision, "faction.ante") == "per_trick"
        turn.begin(decision.number, decision.party, self.rival, garrison, per_trick, feud=True)
        decision.within = decision.number
        decision.announce("faction.turn_began", faction=self.faction, turn=turn.number, rival=self.rival)
        sizes = [_hand_size(decision, turn, side) for side in (FACTION, GM)]
        played = Round(decision, turn)
        played.stakes += ante_and_deal(decision, turn, *sizes)
        while turn.is_open:
            played.play_by_strategy()
        return Feuded(played.outcome(), name_of(decision, self.rival))
