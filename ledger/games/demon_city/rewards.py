"""Claiming, passing on, using, granting and revoking fate cards."""

from ledger.engine.act import Act
from ledger.engine.action import Action, action
from ledger.errors import BadInput, Refused
from ledger.games.demon_city.case import latest_case
from ledger.games.demon_city.fate import Fate
from ledger.games.demon_city.offers import CLAIMED, PASSED, USED, Offer, offers_for, pass_on_all
from ledger.games.demon_city.scene import Scene
from ledger.games.demon_city.texts import check_tarot, reward_for
from ledger.journal.encoding import Json
from ledger.world.names import name_of, require
from ledger.world.sheet import Sheet, acting_pc

SEE_OFFERS = "`campaign fate list` shows what is on offer."


def _offers(act: Act, pc: str, number: int | None) -> list[Offer]:
    found = [offer for offer in offers_for(act, pc, act.party) if number in (None, offer.number)]
    if number is not None and not found:
        raise BadInput(f"There is no offer from entry {number}.", SEE_OFFERS)
    return found


def _choices(act: Act, pc: str) -> str:
    left = [card for offer in offers_for(act, pc, act.party) if offer.is_open_to(pc) for card in offer.left]
    name = name_of(act, pc)
    return f"Open to {name}: {', '.join(dict.fromkeys(left))}." if left else f"No offer is open to {name}."


def _check_turn(act: Act, offer: Offer, pc: str) -> None:
    if offer.first not in (None, pc):
        first = name_of(act, offer.pcs[0])
        hint = f"{first} can take a card with `campaign fate claim`, or none with `campaign fate pass`."
        act.refuse("H4", f"{first} made the decisive move, and chooses first.", hint, entry=offer.number)


def _check_claim(act: Act, offer: Offer, pc: str, card: str) -> None:
    name, choice = name_of(act, pc), offer.choice_of(pc)
    if choice and choice["how"] == USED:
        message = f"{name} used a fate card while this offer was open, and so passed on it."
        act.refuse("H6", message, "Nobody has both the old reward and the new.", entry=choice["entry"])
    elif choice:
        did = f"taken {choice['card']} from" if choice["card"] else "passed on"
        act.refuse("H4", f"{name} has {did} this offer already.", SEE_OFFERS, entry=choice["entry"])
    elif pc not in offer.pcs:
        act.refuse(
            "H4",
            f"{name} was not in {name_of(act, offer.book.key)} at that defeat.",
            SEE_OFFERS,
            entry=offer.number,
        )
    if taking := offer.taking_of(card):
        message = f"{card} has gone to {name_of(act, taking['pc'])}."
        act.refuse("H4", message, _choices(act, pc), entry=taking["entry"])
    elif not offer.waiting:
        act.refuse("H4", "Everyone has chosen, so that offer is over.", SEE_OFFERS, entry=offer.number)
    _check_turn(act, offer, pc)


def _make_room(act: Act, fate: Fate, swap: bool) -> str | None:
    """H5. Even an overrule replaces the old card, so nobody ever has two."""
    old = fate.card
    if old:
        if not swap:
            message = f"{name_of(act, fate.key)} has a fate card already: {old}."
            act.refuse("H5", message, "Give it up for the new one with --swap.", entry=fate.entry)
        fate.lose(old, "swapped")
    return old


def _result(act: Act, pc: str, card: str) -> Json:
    if reward := reward_for(act, card):
        act.explain("fate.reward", "H8", card=card, text=reward)
    return {"pc": name_of(act, pc), "card": card, "reward": reward}


def _held(act: Act, pc: str) -> tuple[Fate, str]:
    fate = act.get(Fate, pc)
    if fate.card is None:
        raise Refused("H5", f"{name_of(act, pc)} has no fate card.", "`campaign fate list` shows who has.")
    return fate, fate.card


@action("fate.claim")
class Claim(Action):
    pc: str
    card: str
    swap: bool = False
    offer: int | None = None

    def perform(self, act: Act) -> Json:
        acting_pc(act, self.pc)
        check_tarot([self.card])
        offer = self._offer(act)
        if offer is None:
            hint = f"{_choices(act, self.pc)} The GM can declare a card with `campaign fate grant`."
            act.refuse("H4", f"{self.card} is not on offer.", hint)
        else:
            _check_claim(act, offer, self.pc, self.card)
            offer.book.choose(offer.number, self.pc, CLAIMED, act.number, self.card)
            act.within = offer.combat
        fate = act.get(Fate, self.pc)
        swapped = _make_room(act, fate, self.swap)
        won = {"case": offer.case, "foe": offer.foe} if offer else {"case": None, "foe": None}
        fate.gain(self.card, act.number, won["case"], won["foe"])
        number = offer.number if offer else None
        act.announce("fate.claimed", "H4", pc=self.pc, card=self.card, swapped=swapped, offer=number, **won)
        return {**_result(act, self.pc, self.card), "swapped": swapped, "offer": number}

    def _offer(self, act: Act) -> Offer | None:
        """The newest that holds the card for this PC, or else the one that best explains why none does."""
        offered = [offer for offer in _offers(act, self.pc, self.offer) if self.card in offer.cards]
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

    def perform(self, act: Act) -> Json:
        if not self.pcs:
            raise BadInput("Nobody was named.")
        passed = []
        for pc in dict.fromkeys(self.pcs):
            acting_pc(act, pc)
            offer = next((each for each in _offers(act, pc, self.offer) if each.is_open_to(pc)), None)
            if offer is None:
                raise Refused("H4", f"No offer is open to {name_of(act, pc)}.", SEE_OFFERS)
            _check_turn(act, offer, pc)
            offer.book.choose(offer.number, pc, PASSED, act.number)
            act.within = offer.combat
            act.announce("fate.passed", "H4", pc=pc, offer=offer.number, foe=offer.foe)
            passed.append({"pc": name_of(act, pc), "offer": offer.number})
        return {"passed": passed}


@action("fate.use")
class Use(Action):
    pc: str
    purpose: str = ""

    def perform(self, act: Act) -> Json:
        acting_pc(act, self.pc)
        fate, card = _held(act, self.pc)
        act.within = act.glance(Scene, act.party).combat
        fate.lose(card, "used")
        act.announce("fate.used", "H5", pc=self.pc, card=card, purpose=self.purpose)
        return {**_result(act, self.pc, card), "forfeited": pass_on_all(act, self.pc, USED, "H6")}


@action("fate.grant")
class Grant(Action):
    pc: str
    card: str
    swap: bool = False
    why: str = ""

    def perform(self, act: Act) -> Json:
        act.declared = True
        acting_pc(act, self.pc)
        check_tarot([self.card])
        fate, latest = act.get(Fate, self.pc), latest_case(act, act.party)
        swapped, case = _make_room(act, fate, self.swap), latest.key if latest else None
        fate.gain(self.card, act.number, case, declared=True)
        act.announce(
            "fate.granted", "G8", pc=self.pc, card=self.card, swapped=swapped, case=case, why=self.why
        )
        return {**_result(act, self.pc, self.card), "swapped": swapped}


@action("fate.revoke")
class Revoke(Action):
    """It serves for a retired PC too."""

    pc: str
    why: str = ""

    def perform(self, act: Act) -> Json:
        act.declared = True
        named = require(act, self.pc, "pc")
        act.side_with(act.get(Sheet, self.pc).party)
        fate, card = _held(act, self.pc)
        fate.lose(card, "revoked")
        act.announce("fate.revoked", "G8", pc=self.pc, card=card, why=self.why)
        return {"pc": named.name, "card": card}
