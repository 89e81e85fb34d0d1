"""Claiming, passing on, using, granting and revoking fate cards."""

from ledger.effects.applying import apply_effects
from ledger.engine.action import Action, action
from ledger.engine.decision import Decision
from ledger.errors import BadInput, Refused, Remedy
from ledger.games.demon_city import outcomes
from ledger.games.demon_city.case import latest_case
from ledger.games.demon_city.fate import Fate, has_room
from ledger.games.demon_city.offers import CLAIMED, PASSED, USED, FateOffer, offers_for, pass_on_all
from ledger.games.demon_city.scene import Scene
from ledger.games.demon_city.texts import check_tarot, effects_of_reward, reward_for
from ledger.world.names import name_of, require
from ledger.world.sheet import Sheet, acting_pc

SEE_OFFERS = Remedy("fate.see_offers")


def _offers(decision: Decision, pc: str, number: int | None) -> list[FateOffer]:
    found = [offer for offer in offers_for(decision, pc, decision.party) if number in (None, offer.number)]
    if number is not None and not found:
        raise BadInput(f"There is no offer from entry {number}.", SEE_OFFERS)
    return found


def _choices(decision: Decision, pc: str) -> str:
    left = [
        card
        for offer in offers_for(decision, pc, decision.party)
        if offer.is_open_to(pc)
        for card in offer.left
    ]
    name = name_of(decision, pc)
    return f"Open to {name}: {', '.join(dict.fromkeys(left))}." if left else f"No offer is open to {name}."


def _check_turn(decision: Decision, offer: FateOffer, pc: str) -> None:
    if not offer.is_turn_of(pc):
        first = name_of(decision, offer.pcs[0])
        hint = Remedy("fate.choose_first", pc=first)
        decision.refuse("H4", f"{first} made the decisive move, and chooses first.", hint, entry=offer.number)


def _check_claim(decision: Decision, offer: FateOffer, pc: str, card: str) -> None:
    name, choice = name_of(decision, pc), offer.choice_of(pc)
    if choice and choice["how"] == USED:
        message = f"{name} used a fate card while this offer was open, and so passed on it."
        decision.refuse("H6", message, "Nobody has both the old reward and the new.", entry=choice["entry"])
    elif choice:
        did = f"taken {choice['card']} from" if choice["card"] else "passed on"
        decision.refuse("H4", f"{name} has {did} this offer already.", SEE_OFFERS, entry=choice["entry"])
    elif pc not in offer.pcs:
        decision.refuse(
            "H4",
            f"{name} was not in {name_of(decision, offer.book.key)} at that defeat.",
            SEE_OFFERS,
            entry=offer.number,
        )
    if taking := offer.taking_of(card):
        message = f"{card} has gone to {name_of(decision, taking['pc'])}."
        decision.refuse("H4", message, _choices(decision, pc), entry=taking["entry"])
    elif not offer.waiting:
        decision.refuse("H4", "Everyone has chosen, so that offer is over.", SEE_OFFERS, entry=offer.number)
    _check_turn(decision, offer, pc)


def _card_meant(decision: Decision, fate: Fate, named: str | None, remedy: str) -> str:
    """The one of a PC's fate cards that is named, or else their only one."""
    name = name_of(decision, fate.key)
    if not fate.held:
        raise Refused("H5", f"{name} has no fate card.", Remedy("fate.see_holders"))
    holds = f"{name} holds {' and '.join(fate.cards)}."
    if named is None and len(set(fate.cards)) > 1:
        raise BadInput(holds, Remedy(remedy))
    if named is not None and named not in fate.cards:
        raise Refused("H5", f"{named} is not {name}'s fate card.", holds)
    return named or fate.cards[0]


def _make_room(decision: Decision, fate: Fate, swap: bool, give_up: str | None) -> str | None:
    """H5. Even an overrule replaces an old card, the oldest, so nobody ever passes the limit."""
    if give_up or (swap and fate.held):
        old = _card_meant(decision, fate, give_up, "fate.give_up")
    elif has_room(decision, fate):
        return None
    else:
        old, several = fate.cards[0], len(fate.held) > 1
        held = f"{len(fate.held)} fate cards" if several else "a fate card"
        message = f"{name_of(decision, fate.key)} has {held} already: {', '.join(fate.cards)}."
        hint = Remedy("fate.give_up" if several else "fate.swap")
        decision.refuse("H5", message, hint, entry=fate.held[-1]["entry"])
    fate.lose(old, "swapped")
    return old


def _tell_reward(decision: Decision, pc: str, card: str) -> outcomes.FateCard:
    if reward := reward_for(decision, card):
        decision.explain("fate.reward", "H8", card=card, text=reward)
    return outcomes.FateCard(name_of(decision, pc), card, reward)


def _held(decision: Decision, pc: str, named: str | None) -> tuple[Fate, str]:
    fate = decision.rely_on(Fate, pc)
    return fate, _card_meant(decision, fate, named, "fate.name_card")


@action("fate.claim")
class Claim(Action):
    pc: str
    card: str
    swap: bool = False
    offer: int | None = None
    # Which card goes, of several.
    give_up: str | None = None

    def perform(self, decision: Decision) -> outcomes.Claimed:
        acting_pc(decision, self.pc)
        check_tarot([self.card])
        offer = self._offer(decision)
        if offer is None:
            hint = Remedy("fate.grant", open_to_them=_choices(decision, self.pc))
            decision.refuse("H4", f"{self.card} is not on offer.", hint)
        else:
            _check_claim(decision, offer, self.pc, self.card)
            offer.book.choose(offer.number, self.pc, CLAIMED, decision.number, self.card)
            decision.within = offer.combat
        fate = decision.rely_on(Fate, self.pc)
        swapped = _make_room(decision, fate, self.swap, self.give_up)
        won = {"case": offer.case, "foe": offer.foe} if offer else {"case": None, "foe": None}
        fate.gain(self.card, decision.number, won["case"], won["foe"])
        number = offer.number if offer else None
        decision.announce(
            "fate.claimed", "H4", pc=self.pc, card=self.card, swapped=swapped, offer=number, **won
        )
        return outcomes.Claimed(_tell_reward(decision, self.pc, self.card), swapped, number)

    def _offer(self, decision: Decision) -> FateOffer | None:
        """The newest that holds the card for this PC, or else the one that best explains why none does."""
        offered = [offer for offer in _offers(decision, self.pc, self.offer) if self.card in offer.cards]
        return max(
            offered,
            key=lambda offer: (self.card in offer.left, offer.is_open_to(self.pc), offer.number),
            default=None,
        )


@action("fate.pass")
class Pass(Action):
    """Each PC in turn passes on the newest offer that is open to them."""

    pcs: tuple[str, ...]
    offer: int | None = None

    def perform(self, decision: Decision) -> outcomes.Passed:
        if not self.pcs:
            raise BadInput("Nobody was named.")
        passed = []
        for pc in dict.fromkeys(self.pcs):
            acting_pc(decision, pc)
            offer = next((each for each in _offers(decision, pc, self.offer) if each.is_open_to(pc)), None)
            if offer is None:
                raise Refused("H4", f"No offer is open to {name_of(decision, pc)}.", SEE_OFFERS)
            _check_turn(decision, offer, pc)
            offer.book.choose(offer.number, pc, PASSED, decision.number)
            decision.within = offer.combat
            decision.announce("fate.passed", "H4", pc=pc, offer=offer.number, foe=offer.foe)
            passed.append(outcomes.PassedOn(name_of(decision, pc), offer.number))
        return outcomes.Passed(passed)


@action("fate.use")
class Use(Action):
    pc: str
    purpose: str = ""
    card: str | None = None

    def perform(self, decision: Decision) -> outcomes.Used:
        acting_pc(decision, self.pc)
        fate, card = _held(decision, self.pc, self.card)
        decision.within = decision.load(Scene, decision.party).combat
        fate.lose(card, "used")
        decision.announce("fate.used", "H5", pc=self.pc, card=card, purpose=self.purpose)
        reward = _tell_reward(decision, self.pc, card)
        applied = apply_effects(decision, effects_of_reward(decision, card), self.pc, card)
        return outcomes.Used(reward, pass_on_all(decision, self.pc, USED, "H6"), tuple(applied))


@action("fate.grant")
class Grant(Action):
    pc: str
    card: str
    swap: bool = False
    why: str = ""
    give_up: str | None = None

    def perform(self, decision: Decision) -> outcomes.Granted:
        decision.declared = True
        acting_pc(decision, self.pc)
        check_tarot([self.card])
        fate, latest = decision.rely_on(Fate, self.pc), latest_case(decision, decision.party)
        swapped, case = _make_room(decision, fate, self.swap, self.give_up), latest.key if latest else None
        fate.gain(self.card, decision.number, case, declared=True)
        decision.announce(
            "fate.granted", "G8", pc=self.pc, card=self.card, swapped=swapped, case=case, why=self.why
        )
        return outcomes.Granted(_tell_reward(decision, self.pc, self.card), swapped)


@action("fate.revoke")
class Revoke(Action):
    """It serves for a retired PC too."""

    pc: str
    why: str = ""
    card: str | None = None

    def perform(self, decision: Decision) -> outcomes.Revoked:
        decision.declared = True
        named = require(decision, self.pc, "pc")
        decision.side_with(decision.rely_on(Sheet, self.pc).party)
        fate, card = _held(decision, self.pc, self.card)
        fate.lose(card, "revoked")
        decision.announce("fate.revoked", "G8", pc=self.pc, card=card, why=self.why)
        return outcomes.Revoked(named.name, card)
