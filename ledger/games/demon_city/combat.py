"""Throws, rounds and defeats."""

from ledger.cards.dealing import draw, move, shuffle
from ledger.cards.tarot import TAROT
from ledger.engine.action import Action, action
from ledger.engine.decision import Decision
from ledger.engine.supply import Impossible
from ledger.errors import Refused, Remedy, within
from ledger.games.demon_city import outcomes
from ledger.games.demon_city.case import deck_of, open_case
from ledger.games.demon_city.foes import appear, is_lurking
from ledger.games.demon_city.offers import FateOffers, make_offer
from ledger.games.demon_city.rules import carried_value, value
from ledger.games.demon_city.scene import CARRIED, TABLE, Scene, drop_carried, end_combat, scene_of
from ledger.games.demon_city.triggers import fire
from ledger.play.hearts import played_against
from ledger.world.names import name_of
from ledger.world.parties import in_party
from ledger.world.sheet import acting_pc, members


def _show_carried(decision: Decision, scene: Scene, foe: str, step: str) -> outcomes.Carrying:
    cards = scene.carried(foe)
    values = [carried_value(card) for card in cards]
    if cards:
        decision.explain(step, "H3", foe=foe, cards=cards, values=values)
    return outcomes.Carrying(name_of(decision, foe), cards, values)


def _why_not_drawn(scene: Scene) -> Remedy:
    if carried := scene.all_carried():
        return Remedy("horror.leave_out_carried", cards=", ".join(carried))
    return Remedy("horror.not_in_deck")


@action("horror.throw")
class Throw(Action):
    foe: str
    count: int = 1
    damage: bool = False
    purpose: str = ""

    def perform(self, decision: Decision) -> outcomes.Thrown:
        case, scene = open_case(decision, decision.party), scene_of(decision)
        pile = deck_of(decision, decision.party)
        within(self.count, 1, len(TAROT), "The number of cards")
        foe = appear(decision, case, self.foe)
        # A Throw that is refused, or still asking for its cards, has not made a lurker's name public.
        purpose = "the foe's Throw" if is_lurking(self.foe) else f"{name_of(decision, foe)}'s Throw"
        spent = [] if self.damage else scene.due(foe)[: self.count]

        shuffle(decision, pile, [TABLE])
        for card in spent:
            move(decision, pile, card, CARRIED, TABLE)
        try:
            drawn = draw(decision, pile, self.count - len(spent), TABLE, purpose)
        except Impossible as error:
            error.hint = in_party(decision, decision.party, _why_not_drawn(scene))
            raise
        high = [card for card in drawn if scene.would_carry(card)]
        for card in high:
            move(decision, pile, card, TABLE, CARRIED)
        scene.throw(foe, spent, drawn, high, self.damage)

        cards, values = spent + drawn, [*map(carried_value, spent), *map(value, drawn)]
        thrown = {"cards": cards, "values": values, "damage": self.damage, "round": scene.round}
        decision.announce("horror.thrown", "H2", case=case.key, foe=foe, **thrown, purpose=self.purpose)
        for card in spent:
            decision.explain("horror.spent", "H3", card=card, value=carried_value(card))
        carrying = _show_carried(decision, scene, foe, "horror.carried")
        fired = fire(decision, case, foe, cards, in_combat=bool(scene.combat), damage=self.damage)
        # Damage is no contest, so there is nothing to lose at once.
        stakes = played_against(decision, members(decision, decision.party), drawn, can_lose=not self.damage)
        return outcomes.Thrown(
            carrying.foe, carrying.carried, values, cards, self.damage, scene.round, fired, stakes
        )


@action("horror.round")
class Round(Action):
    def perform(self, decision: Decision) -> outcomes.RoundBegun:
        case, scene = open_case(decision, decision.party), scene_of(decision)
        decision.within = scene.combat or decision.number
        scene.begin_round(decision.within, scene.round + 1)
        decision.announce("horror.round", "H3", case=case.key, round=scene.round)
        foes = [_show_carried(decision, scene, foe, "horror.due") for foe in scene.carriers()]
        return outcomes.RoundBegun(scene.round, foes)


@action("horror.end")
class End(Action):
    def perform(self, decision: Decision) -> outcomes.CombatEnded:
        open_case(decision, decision.party)
        scene = scene_of(decision)
        if not scene.combat:
            hint = in_party(decision, decision.party, Remedy("horror.no_combat"))
            raise Refused("H3", "There is no combat to end.", hint)
        return end_combat(decision, scene)


def _refuse_second_offer(decision: Decision, foe: str) -> None:
    decision.refuse(
        "H4",
        f"{name_of(decision, foe)} has been defeated already, and nothing has been thrown since.",
        Remedy("horror.defeated_already"),
        entry=max(
            (offer.number for offer in decision.load(FateOffers, decision.party) if offer.foe == foe),
            default=None,
        ),
    )


@action("horror.defeat")
class Defeat(Action):
    foe: str
    # The PC who made the decisive move.
    blow: str
    note: str = ""

    def perform(self, decision: Decision) -> outcomes.Defeated:
        acting_pc(decision, self.blow)
        case, scene = open_case(decision, decision.party), scene_of(decision)
        foe = appear(decision, case, self.foe)
        offered = scene.spoils(foe)
        if scene.has_offered(foe):
            _refuse_second_offer(decision, foe)
        scene.defeat(foe, self.blow, offered)
        decision.announce(
            "horror.defeated", "H4", case=case.key, foe=foe, pc=self.blow, round=scene.round, note=self.note
        )
        drop_carried(decision, scene, foe)
        if offered:
            make_offer(decision, case.key, foe, self.blow, offered)
        else:
            decision.explain("horror.nothing_offered", "H4", foe=foe, round=scene.round)
        return outcomes.Defeated(name_of(decision, foe), name_of(decision, self.blow), offered)
