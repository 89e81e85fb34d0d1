"""H8: something that happens when a card, or a combination, comes up in one Throw."""

from collections.abc import Sequence

from ledger.engine.action import Action, Hidden, action
from ledger.engine.decision import Decision
from ledger.errors import BadInput, choose
from ledger.games.demon_city.case import Case, deck_of, make_public, open_case
from ledger.games.demon_city.foes import is_foe
from ledger.games.demon_city.rules import in_deck_order
from ledger.games.demon_city.texts import check_tarot
from ledger.journal.encoding import Json
from ledger.world.names import name_of
from ledger.world.parties import for_party

SITUATIONS = ("any", "combat", "clash", "damage", "outside")


def _applies(when: str, *, in_combat: bool, damage: bool) -> bool:
    return {
        "any": True,
        "combat": in_combat,
        "clash": in_combat and not damage,
        "damage": damage,
        "outside": not in_combat,
    }[when]


def fire(
    decision: Decision, case: Case, foe: str, cards: Sequence[str], *, in_combat: bool, damage: bool
) -> list[Json]:
    fired = []
    for trigger in list(case.triggers):
        if not set(trigger["cards"]) <= set(cards):
            continue
        if not _applies(trigger["when"], in_combat=in_combat, damage=damage):
            continue
        if trigger["foe"] and not is_foe(
            case, decision.secret(trigger["foe"]).value, foe, name_of(decision, foe)
        ):
            continue
        text = None
        if not trigger["private"]:
            text = make_public(decision, case, trigger["secret"])
            if trigger["foe"]:
                make_public(decision, case, trigger["foe"])
        if trigger["once"]:
            case.disarm(trigger["id"])
        fired.append({"id": trigger["id"], "cards": trigger["cards"], "text": text})
        decision.announce("horror.fired", "H8", **fired[-1], secret=trigger["secret"])
    return fired


@action("horror.trigger")
class SetTrigger(Action):
    cards: tuple[str, ...]
    text: Hidden
    # As `find_foe` gives it. It is secret, since the foe may still be lurking.
    foe: Hidden | None = None
    when: str = "any"
    once: bool = False
    # Its text stays the GM's, even when it fires.
    private: bool = False

    def perform(self, decision: Decision) -> Json:
        case = open_case(decision, decision.party)
        check_tarot(self.cards)
        if not self.cards or not self.text.value.strip():
            raise BadInput("A trigger needs a card and a text.", 'For example: "The Moon" "it howls".')
        cards, when = in_deck_order(self.cards), choose(self.when, SITUATIONS, "situation")
        if absent := [card for card in cards if card not in deck_of(decision, decision.party).cards]:
            message = f"{absent[0]} is not in the deck, so the trigger could not fire."
            hint = for_party(decision, decision.party, f'Add it with `campaign horror add "{absent[0]}"`.')
            decision.refuse("H8", message, hint)
        number, secret = case.triggers_set + 1, decision.digest_of(self.text)
        foe = decision.digest_of(self.foe) if self.foe else None
        case.arm(number, cards, secret, foe, when, self.once, self.private)
        decision.announce(
            "horror.armed", "H8", id=number, cards=cards, secret=secret, when=when, once=self.once
        )
        return {"id": number, "cards": cards}


@action("horror.disarm")
class Disarm(Action):
    number: int

    def perform(self, decision: Decision) -> Json:
        case = open_case(decision, decision.party)
        if all(trigger["id"] != self.number for trigger in case.triggers):
            raise BadInput(
                f"There is no trigger {self.number}.",
                for_party(decision, decision.party, "`campaign horror show --gm` lists them."),
            )
        case.disarm(self.number)
        decision.announce("horror.disarmed", "H8", id=self.number)
        return {"id": self.number}
