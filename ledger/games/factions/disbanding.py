"""The end of a faction. Its turns can still be read, and its coffers paid out."""

from typing import NamedTuple

from ledger.engine.action import Action, action
from ledger.engine.decision import Decision
from ledger.errors import Refused, Remedy
from ledger.games.factions.assets import Asset, held_assets, lose_asset
from ledger.games.factions.faction import Post, garrison_of, standing
from ledger.games.factions.hints import for_faction
from ledger.games.factions.turn import Turn, open_turns, turn_of
from ledger.money.purse import balance_of
from ledger.world.names import Named, name_of


class Disbanded(NamedTuple):
    name: str
    coffers: int


@action("faction.disband")
class Disband(Action):
    faction: str
    why: str = ""

    def perform(self, decision: Decision) -> Disbanded:
        decision.side_with(standing(decision, self.faction).party)
        name = name_of(decision, self.faction)
        opposed = (
            decision.rely_on(Turn, turn.key) for turn in open_turns(decision) if turn.rival == self.faction
        )
        for turn in (turn_of(decision, self.faction), *opposed):
            if turn.is_open:
                hint = for_faction(decision, turn.faction, Remedy("faction.finish_turn"))
                raise Refused("G7", f"A turn with {name} is in progress.", hint, entry=turn.entry)
        decision.announce("faction.disbanded", faction=self.faction, why=self.why)
        for who in garrison_of(decision, self.faction):
            decision.rely_on(Post, who).leave()
            decision.explain("faction.recalled", who=who, faction=self.faction)
        for asset in held_assets(decision, self.faction):
            lose_asset(decision, decision.rely_on(Asset, asset.key), "the faction is disbanded")
        decision.rely_on(Named, self.faction).retire()
        return Disbanded(name, balance_of(decision, self.faction))
