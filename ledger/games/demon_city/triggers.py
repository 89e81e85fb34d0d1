"""H8: something that happens when a card, or a combination, comes up in one Throw."""

from collections.abc import Sequence

from ledger.engine.action import Action, Hidden, action
from ledger.engine.decision import Decision
from ledger.errors import BadInput, Remedy, choose
from ledger.games.demon_city.case import Case, Trigger, deck_of, make_public, open_case
from ledger.games.demon_city.foes import is_foe
from ledger.games.demon_city.outcomes import Armed, Disarmed, Fired
from ledger.games.demon_city.rules import in_deck_order
from ledger.games.demon_city.texts import check_tarot
from ledger.world.names import name_of
from ledger.world.parties import in_party

SITUATIONS = ("any", "combat", "clash", "damage", "outside")


def _applies(when: str, *, in_combat: bool, damage: bool) -> bool:
    return {
        "any": True,
        "combat": in_combat,
        "clash": in_combat and not damage,
        "damage": damage,
        "outside": not in_combat,
    }[when]


def is_among(trigger: Trigger, thrown: Sequence[str]) -> bool:
    """Whether all of a trigger's cards are in one Throw."""
    return set(trigger["cards"]) <= set(thrown)


def _is_for(decision: Decision, case: Case, trigger: Trigger, foe: str) -> bool:
    if not trigger["foe"]:
        return True
    meant = decision.secret(trigger["foe"]).value
    if recorded := decision.on_trust([trigger["foe"]]):
        following = recorded.steps[len(decision.steps) :][:1]
        return any(step.key == "horror.fired" and step.values["id"] == trigger["id"] for step in following)
    return is_foe(case, meant, foe, name_of(decision, foe))


def fire(
    decision: Decision, case: Case, foe: str, cards: Sequence[str], *, in_combat: bool, damage: bool
) -> list[Fired]:
    """Set off each trigger that this Throw meets."""
    fired = []
    for trigger in list(case.triggers):
        if not is_among(trigger, cards):
            continue
        if not _applies(trigger["when"], in_combat=in_combat, damage=damage):
            continue
        if not _is_for(decision, case, trigger, foe):
            continue
        text = None
        if not trigger["private"]:
            text = make_public(decision, case, trigger["secret"])
            if trigger["foe"]:
                make_public(decision, case, trigger["foe"])
        if trigger["once"]:
            case.disarm(trigger["id"])
        fired.append(Fired(trigger["id"], trigger["cards"], text))
        decision.announce("horror.fired", "H8", **fired[-1]._asdict(), secret=trigger["secret"])
    return fired


@action("horror.trigger")
class SetTrigger(Action):
    cards: tuple[str, ...]
    text: Hidden
    # It is secret, since the foe may still be lurking.
    foe: Hidden | None = None
    when: str = "any"
    once: bool = False
    # Its text stays the GM's, even when it fires.
    private: bool = False

    def perform(self, decision: Decision) -> Armed:
        case = open_case(decision, decision.party)
        check_tarot(self.cards)
        if not self.cards or not self.text.value.strip():
            raise BadInput("A trigger needs a card and a text.", 'For example: "The Moon" "it howls".')
        cards, when = in_deck_order(self.cards), choose(self.when, SITUATIONS, "situation")
        if absent := [card for card in cards if card not in deck_of(decision, decision.party).cards]:
            message = f"{absent[0]} is not in the deck, so the trigger could not fire."
            hint = in_party(decision, decision.party, Remedy("horror.add_card", card=absent[0]))
            decision.refuse("H8", message, hint)
        number, secret = case.triggers_set + 1, decision.digest_of(self.text)
        foe = decision.digest_of(self.foe) if self.foe else None
        case.arm(number, cards, secret, foe, when, self.once, self.private)
        decision.announce(
            "horror.armed", "H8", id=number, cards=cards, secret=secret, when=when, once=self.once
        )
        return Armed(number, cards)


@action("horror.disarm")
class Disarm(Action):
    number: int

    def perform(self, decision: Decision) -> Disarmed:
        case = open_case(decision, decision.party)
        if all(trigger["id"] != self.number for trigger in case.triggers):
            raise BadInput(
                f"There is no trigger {self.number}.",
                in_party(decision, decision.party, Remedy("horror.see_secrets")),
            )
        case.disarm(self.number)
        decision.announce("horror.disarmed", "H8", id=self.number)
        return Disarmed(self.number)
