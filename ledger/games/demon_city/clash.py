"""H9: a PC's values against a foe's Throw. This is a house default, since the source does not print the Clash."""

from ledger.chance.rolling import roll_dice
from ledger.effects.waiting import ANY_ROLL, check_bars, use_bonuses
from ledger.engine.action import Action, action
from ledger.engine.decision import Decision
from ledger.errors import BadInput, Refused, Remedy, within
from ledger.games.demon_city import outcomes
from ledger.games.demon_city.case import open_case
from ledger.games.demon_city.fate import Fate
from ledger.games.demon_city.rules import TEN
from ledger.games.demon_city.scene import ClashThrow, Scene, scene_of
from ledger.play.hearts import losing_cards
from ledger.world.names import name_of
from ledger.world.parties import in_party
from ledger.world.sheet import acting_pc

MOST_VALUES = 10
HIGHEST_VALUE = 100
# The kinds of roll whose bonuses and bars bear on a Clash.
KINDS = (ANY_ROLL, "clash")


def winner_of(pc: str, best: int, foe: str, foes_best: int) -> str | None:
    """H9: the highest single value wins. A tie has no winner until the Host settles it."""
    if best == foes_best:
        return None
    return pc if best > foes_best else foe


def _throw_to_meet(decision: Decision, scene: Scene, pc: str, foe: str) -> ClashThrow:
    name = name_of(decision, foe)
    hint = in_party(decision, decision.party, Remedy("horror.throw_first", foe=name))
    if foe not in scene.throws:
        when = "in this round" if scene.combat else "on the table"
        raise Refused("H9", f"{name} has no Throw {when} to Clash with.", hint)
    if pc in scene.throws[foe]["winners"]:
        decision.refuse("H9", f"{name_of(decision, pc)} has met that Throw of {name}'s already.", hint)
    return scene.throws[foe]


@action("horror.clash")
class Clash(Action):
    """With no `values`, the PC throws `count` d10s."""

    pc: str
    foe: str
    values: tuple[int, ...] = ()
    count: int = 1

    def perform(self, decision: Decision) -> outcomes.Clashed:
        acting_pc(decision, self.pc)
        case, scene = open_case(decision, decision.party), scene_of(decision)
        throw, fate = _throw_to_meet(decision, scene, self.pc, self.foe), decision.rely_on(Fate, self.pc)
        names = name_of(decision, self.pc), name_of(decision, self.foe)
        check_bars(decision, "G17", self.pc, KINDS, names[1])
        values, against = self._values(decision, fate), throw["values"]
        bonus = use_bonuses(decision, self.pc, KINDS, names[1])
        if fate.used:
            fate.take_into_clash()
        fatal = losing_cards(decision, self.pc, throw["drawn"])
        winner = self.foe if fatal else winner_of(self.pc, max(values) + bonus, self.foe, max(against))
        scene.clash(self.pc, self.foe, values, bonus, winner)
        decision.announce(
            "horror.clashed",
            "H9",
            case=case.key,
            pc=self.pc,
            foe=self.foe,
            values=values,
            bonus=bonus,
            cards=throw["cards"],
            worth=against,
            winner=winner,
        )
        for card in fatal:
            decision.explain("heart.loses", "T5", pc=self.pc, card=card)
        return outcomes.Clashed(*names, values, list(against), winner and name_of(decision, winner), bonus)

    def _values(self, decision: Decision, fate: Fate) -> list[int]:
        name = name_of(decision, self.pc)
        count = within(len(self.values) or self.count, 1, MOST_VALUES, "The number of values")
        if not self.values:
            faces = roll_dice(decision, "d10", count, f"{name}'s Clash")
            decision.explain("horror.rolled", "H9", pc=self.pc, dice=f"{count}d10", faces=faces)
            return faces
        highest = max(within(each, 1, HIGHEST_VALUE, "A value") for each in self.values)
        if highest > TEN and not fate.used:
            message = f"Only a reward throws above {TEN}, and {name} has used no fate card for this Clash."
            decision.refuse("H9", message, Remedy("horror.use_fate", pc=name))
        return list(self.values)


@action("horror.settle")
class Settle(Action):
    """The Host's word on a tie."""

    pc: str
    foe: str
    winner: str

    def perform(self, decision: Decision) -> outcomes.Settled:
        acting_pc(decision, self.pc)
        case, scene = open_case(decision, decision.party), scene_of(decision)
        pc, foe = name_of(decision, self.pc), name_of(decision, self.foe)
        if (self.pc, self.foe) not in scene.ties():
            raise Refused("H9", f"{pc} and {foe} have no tie to settle.", Remedy("horror.see_clashes"))
        if self.winner not in (self.pc, self.foe):
            raise BadInput(f"The winner is either {pc} or {foe}.")
        scene.settle(self.pc, self.foe, self.winner)
        decision.announce("horror.settled", "H9", case=case.key, pc=self.pc, foe=self.foe, winner=self.winner)
        return outcomes.Settled(pc, foe, name_of(decision, self.winner))
