"""A case as it stands."""

from collections.abc import Sequence
from typing import NamedTuple

from ledger.engine.view import View
from ledger.games.demon_city.case import Case, Tie, deck_of
from ledger.games.demon_city.foes import foe_name
from ledger.games.demon_city.rules import carried_value, in_deck_order, number, value
from ledger.games.demon_city.scene import Scene
from ledger.values import Inline
from ledger.world.names import name_of
from ledger.world.parties import has_several_parties
from projections.documents.report import Report
from projections.documents.text import card, cards, columns, counted, heading, listed, section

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
    foe: str
    carried: list[str]
    values: list[int]
    due: list[str]


class ShownClash(NamedTuple):
    pc: str
    foe: str
    # None for a tie that is not settled.
    winner: str | None


class CaseTitle(NamedTuple):
    kind: str
    case: str
    party: str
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


def worth(thrown: Sequence[str], values: Sequence[int], between: str = ", ") -> str:
    """Such as "The Moon (8), 7 of Swords (7)"."""
    return between.join(f"{card(each)} ({counts})" for each, counts in zip(thrown, values, strict=True))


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


def _trigger_row(trigger: ShownTrigger) -> tuple[int, str, str]:
    whose = f", from {trigger.foe}" if trigger.foe else ""
    terms = cards(trigger.cards) + whose + conditions(trigger.when, trigger.once)
    return trigger.id, terms, trigger.text or "(secret)"


def _title(view: View, case: Case) -> CaseTitle:
    return CaseTitle("case", name_of(view, case.key), name_of(view, case.party), case.opened)


def clashes_in(view: View, scene: Scene) -> tuple[ShownClash, ...]:
    return tuple(
        ShownClash(name_of(view, pc), name_of(view, foe), winner and name_of(view, winner))
        for foe, throw in scene.throws.items()
        for pc, winner in throw["winners"].items()
    )


def clash_line(clash: ShownClash) -> str:
    ending = f"{clash.winner} won" if clash.winner else "a tie, for the Host to settle"
    return f"Clash of {clash.pc} and {clash.foe}: {ending}."


def case_summary(view: View, case: Case) -> tuple[CaseSummary, list[str]]:
    """An open case's combat and table, and the section that tells them."""
    scene, size = view.load(Scene, case.party), len(deck_of(view, case.party).cards)
    title, table = _title(view, case), [each for each in scene.lying if not each["due"]]
    carriers = [
        Carrier(
            name_of(view, foe), scene.carried(foe), [*map(carried_value, scene.carried(foe))], scene.due(foe)
        )
        for foe in scene.carriers()
    ]
    lines = [f"Combat, round {scene.round} (since entry {scene.combat})."] if scene.combat else []
    for foe in dict.fromkeys(each["foe"] for each in table):
        thrown = cards(each["card"] for each in table if each["foe"] == foe)
        lines.append(f"On the table, from {name_of(view, foe)}: {thrown}.")
    for carrier in carriers:
        when = "this round's" if carrier.due else "next round's"
        carried = worth(carrier.carried, carrier.values, ", then ")
        lines.append(f"{carrier.foe} carries {carried} into {when} Clash.")
    clashes = clashes_in(view, scene)
    lines += map(clash_line, clashes)
    whose = f"{title.party}, " if has_several_parties(view) else ""
    name = f"The case {title.case} ({whose}entry {case.opened}, {counted(size, 'card')})"
    lying = [each["card"] for each in table]
    summary = CaseSummary(title, size, scene.round, scene.combat, lying, carriers, clashes)
    return summary, section(name, lines or ["Nothing is on the table."])


def case_report(view: View, case: Case, *, gm: bool) -> Report:
    ties = _ties(view, case, gm=gm)
    if not case.is_open:
        title = _title(view, case)
        closed = heading(f"The case {title.case} (entries {case.opened} to {case.closed}) is closed")
        told = [(card(each), _stands_for(ties, each)) for each in in_deck_order(tie.card for tie in ties)]
        return Report(ClosedCase(title, case.closed, ties), [closed, *columns(told, indent="  ")])
    summary, (_blank, *lines) = case_summary(view, case)
    deck = sorted(in_deck_order(deck_of(view, case.party).cards), key=number)
    triggers = _triggers(view, case, gm=gm)
    rows = [(value(each), card(each), _stands_for(ties, each)) for each in deck]
    lines += section("The deck", columns(rows, right=[0]))
    gone = in_deck_order(tie.card for tie in ties if tie.card not in deck)
    lines += section("Taken out", columns([(card(each), _stands_for(ties, each)) for each in gone]))
    lines += section("Triggers", columns([_trigger_row(each) for each in triggers]))
    return Report(OpenCase(summary, deck, triggers, None, ties), lines)
