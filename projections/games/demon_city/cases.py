"""A case as it stands."""

from collections.abc import Sequence
from typing import NamedTuple

from ledger.engine.view import View
from ledger.games.demon_city.case import Case, Tie, deck_of
from ledger.games.demon_city.foes import foe_name
from ledger.games.demon_city.rules import carried_value, in_deck_order, number, value
from ledger.games.demon_city.scene import Scene
from ledger.values import Inline
from ledger.world.parties import has_several_parties
from projections.documents.answer import Answer
from projections.documents.blocks import IN_PROGRESS, Section, lined_up, section, titled
from projections.documents.templates import say
from projections.documents.text import Words, card, cards, join, listed
from projections.engine.formatting import named

SITUATIONS = {
    "any": "",
    "combat": ", in combat",
    "clash": ", in a Clash",
    "damage": ", in a damage Throw",
    "outside": ", outside combat",
}


class ShownTie(NamedTuple):
    card: str
    tie: Inline[Tie]
    revealed: bool


class ShownTrigger(NamedTuple):
    """`foe` and `text` are None while they are secret."""

    id: int
    cards: list[str]
    when: str
    once: bool
    foe: str | None
    text: str | None


class Carrier(NamedTuple):
    foe: Words
    carried: list[str]
    values: list[int]
    due: list[str]


class ShownClash(NamedTuple):
    pc: Words
    foe: Words
    # None for a tie that is not settled.
    winner: Words | None


class CaseTitle(NamedTuple):
    kind: str
    case: Words
    party: Words
    entry: int | None


class CaseSummary(NamedTuple):
    """An open case's combat and table."""

    title: Inline[CaseTitle]
    size: int
    round: int
    combat: int | None
    table: list[str]
    foes: list[Carrier]
    clashes: Sequence[ShownClash] = ()


class OpenCase(NamedTuple):
    summary: Inline[CaseSummary]
    deck: list[str]
    triggers: list[ShownTrigger]
    closed: None
    stands_for: list[ShownTie]


class ClosedCase(NamedTuple):
    title: Inline[CaseTitle]
    closed: int | None
    stands_for: list[ShownTie]


def worth(thrown: Sequence[str], values: Sequence[int], between: str = ", ") -> Words:
    """Such as "The Moon (8), 7 of Swords (7)"."""
    return join(between, (say("{:card} ({})", *each) for each in zip(thrown, values, strict=True)))


def spoken(tie: Tie) -> str:
    """Such as "the horror Werewolf"."""
    return f"the {tie.role} {tie.name}"


def conditions(when: str, once: bool) -> str:
    """A trigger's terms, to follow its cards."""
    return SITUATIONS[when] + (", once" if once else "")


def _ties(view: View, case: Case, *, gm: bool) -> list[ShownTie]:
    return [
        ShownTie(each, Tie.read(view.secret(secret).value), secret in case.revealed)
        for each, secret in case.ties
        if gm or secret in case.revealed
    ]


def _stands_for(ties: list[ShownTie], which: str) -> str:
    told = [spoken(each.tie) + ("" if each.revealed else " (secret)") for each in ties if each.card == which]
    return listed(told) if told else ""


def _triggers(view: View, case: Case, *, gm: bool) -> list[ShownTrigger]:
    def told(secret: str | None) -> str | None:
        return view.secret(secret).value if secret and (gm or secret in case.revealed) else None

    found = []
    for each in case.triggers:
        foe = told(each["foe"])
        name = foe_name(view, foe) if foe else None
        found.append(
            ShownTrigger(each["id"], each["cards"], each["when"], each["once"], name, told(each["secret"]))
        )
    return found


def _trigger_row(trigger: ShownTrigger) -> tuple[int, Words, Words]:
    whose = f", from {trigger.foe}" if trigger.foe else ""
    terms = cards(trigger.cards) + whose + conditions(trigger.when, trigger.once)
    return trigger.id, terms, trigger.text or "(secret)"


def _title(view: View, case: Case) -> CaseTitle:
    return CaseTitle("case", named(view, case.key), named(view, case.party), case.opened)


def clashes_in(view: View, scene: Scene) -> tuple[ShownClash, ...]:
    return tuple(
        ShownClash(named(view, pc), named(view, foe), winner and named(view, winner))
        for foe, throw in scene.throws.items()
        for pc, winner in throw["winners"].items()
    )


def clash_line(clash: ShownClash) -> Words:
    ending = say("{} won", clash.winner) if clash.winner else "a tie, for the Host to settle"
    return say("Clash of {} and {}: {}.", clash.pc, clash.foe, ending)


def case_summary(view: View, case: Case) -> tuple[CaseSummary, Section]:
    """An open case's combat and table, and the section that tells them."""
    scene, size = view.load(Scene, case.party), len(deck_of(view, case.party).cards)
    title, table = _title(view, case), [each for each in scene.lying if not each["due"]]
    carriers = [
        Carrier(
            named(view, foe), scene.carried(foe), [*map(carried_value, scene.carried(foe))], scene.due(foe)
        )
        for foe in scene.carriers()
    ]
    lines: list[Words] = (
        [f"Combat, round {scene.round} (since entry {scene.combat})."] if scene.combat else []
    )
    for foe in dict.fromkeys(each["foe"] for each in table):
        thrown = cards(each["card"] for each in table if each["foe"] == foe)
        lines.append(say("On the table, from {}: {}.", named(view, foe), thrown))
    for carrier in carriers:
        when = "this round's" if carrier.due else "next round's"
        carried = worth(carrier.carried, carrier.values, ", then ")
        lines.append(say("{} carries {} into {} Clash.", carrier.foe, carried, when))
    clashes = clashes_in(view, scene)
    lines += map(clash_line, clashes)
    whose = say("{}, ", title.party) if has_several_parties(view) else ""
    name = say("The case {} ({}entry {:entry}, {:#card})", title.case, whose, case.opened, size)
    lying = [each["card"] for each in table]
    summary = CaseSummary(title, size, scene.round, scene.combat, lying, carriers, clashes)
    return summary, section(IN_PROGRESS, name, *lines or ["Nothing is on the table."])


def case_report(view: View, case: Case, *, gm: bool) -> Answer:
    ties = _ties(view, case, gm=gm)
    if not case.is_open:
        title = _title(view, case)
        closed = say("The case {} (entries {} to {}) is closed", title.case, case.opened, case.closed)
        told = [(card(each), _stands_for(ties, each)) for each in in_deck_order(tie.card for tie in ties)]
        return Answer(ClosedCase(title, case.closed, ties), titled("case", closed, lined_up(told)))
    summary, table = case_summary(view, case)
    deck = sorted(in_deck_order(deck_of(view, case.party).cards), key=number)
    triggers = _triggers(view, case, gm=gm)
    rows = [(value(each), card(each), _stands_for(ties, each)) for each in deck]
    gone = in_deck_order(tie.card for tie in ties if tie.card not in deck)
    return Answer(
        OpenCase(summary, deck, triggers, None, ties),
        table,
        section("deck", "The deck", lined_up(rows, right=[0])),
        section("taken_out", "Taken out", lined_up((card(each), _stands_for(ties, each)) for each in gone)),
        section("triggers", "Triggers", lined_up(map(_trigger_row, triggers))),
    )
