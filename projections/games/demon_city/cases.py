"""A case as it stands, and what can be done next."""

from collections.abc import Iterable, Sequence

from ledger.engine.view import View
from ledger.games.demon_city.case import Case, Tie, deck_of, latest_case
from ledger.games.demon_city.foes import NEW_NPC, NEW_TRAP
from ledger.games.demon_city.rules import carried_value, in_deck_order, number, value
from ledger.games.demon_city.scene import Scene
from ledger.journal.encoding import Json
from ledger.journal.steps import Step
from ledger.world.names import name_of
from ledger.world.parties import has_several_parties, party_option
from projections.games.demon_city.fate import choosers, offers_report, open_offers
from projections.report import Report
from projections.text import card, cards, columns, counted, heading, listed, section

SITUATIONS = {
    "any": "",
    "combat": ", in combat",
    "clash": ", in a Clash",
    "damage": ", in a damage Throw",
    "outside": ", outside combat",
}


def worth(thrown: Sequence[str], values: Sequence[int], between: str = ", ") -> str:
    return between.join(f"{card(each)} ({counts})" for each, counts in zip(thrown, values, strict=True))


def spoken(tie: Tie) -> str:
    return f"the {tie.role} {tie.name}"


def next_moves(view: View, party: str) -> Report:
    case, offers = latest_case(view, party), open_offers(view, party)
    moves = ["fate claim PC CARD", "fate pass PC"] if offers else []
    if case is None or not case.is_open:
        moves.append("horror open NAME")
    else:
        last = "horror end" if view.load(Scene, party).combat else "horror close"
        moves += ["horror throw FOE", "horror round", "horror defeat FOE --blow PC", last]
    whose = party_option(view, party)
    commands = [f"campaign {move}{whose}" for move in moves]
    lines = [
        f"To choose from {cards(offer.left)}: {choosers(view, offer)}."
        + f" (--offer {offer.number})" * (len(offers) > 1)
        for offer in offers
    ]
    others = ", ".join(f"`{' '.join(move.split()[:2])}{whose}`" for move in moves[1:])
    return Report({"next": commands}, [*lines, f"Next: `{commands[0]}`{f', or {others}' * bool(others)}."])


def with_secrets(view: View, steps: Iterable[Step], outcome: Json) -> None:
    """Fill in what an outcome leaves out for the players."""
    for step in steps:
        values = step.values
        if step.key == "horror.fired":
            (fired,) = (each for each in outcome["triggers"] if each["id"] == values["id"])
            fired["text"] = view.secret(values["secret"]).value
        elif step.key == "horror.read":
            (reading,) = (each for each in outcome["readings"] if each["card"] == values["card"])
            hidden = [Tie.read(view.secret(secret).value)._asdict() for secret in values["secrets"]]
            reading["stands_for"] = [*reading["stands_for"], *hidden]


def _ties(view: View, case: Case, *, gm: bool) -> list[Json]:
    return [
        {"card": each, **Tie.read(view.secret(secret).value)._asdict(), "revealed": secret in case.revealed}
        for each, secret in case.ties
        if gm or secret in case.revealed
    ]


def _stands_for(ties: list[Json], each: str) -> str:
    told = [
        spoken(Tie(tie["role"], tie["name"])) + " (secret)" * (not tie["revealed"])
        for tie in ties
        if tie["card"] == each
    ]
    return listed(told) if told else ""


def _triggers(view: View, case: Case, *, gm: bool) -> Report:
    def told(secret: str | None) -> str | None:
        return view.secret(secret).value if secret and (gm or secret in case.revealed) else None

    found, rows = [], []
    for trigger in case.triggers:
        text, foe = told(trigger["secret"]), told(trigger["foe"])
        if foe:
            kind, _, name = foe.partition(":")
            foe = name if kind in (NEW_NPC, NEW_TRAP) else name_of(view, foe)
        found.append(
            {key: trigger[key] for key in ("id", "cards", "when", "once")} | {"foe": foe, "text": text}
        )
        terms = f", from {foe}" * bool(foe) + SITUATIONS[trigger["when"]] + ", once" * trigger["once"]
        rows.append((trigger["id"], cards(trigger["cards"]) + terms, text or "(secret)"))
    return Report({"triggers": found}, section("Triggers", columns(rows)))


def case_summary(view: View, case: Case, *, gm: bool) -> Report:
    """An open case's combat and table."""
    scene, size = view.load(Scene, case.party), len(deck_of(view, case.party).cards)
    table = [each for each in scene.lying if not each["due"]]
    foes: list[Json] = [
        {
            "foe": name_of(view, foe),
            "carried": scene.carried(foe),
            "values": [carried_value(each) for each in scene.carried(foe)],
            "due": scene.due(foe),
        }
        for foe in scene.carriers()
    ]
    data: Json = {
        "kind": "case",
        "case": name_of(view, case.key),
        "party": name_of(view, case.party),
        "entry": case.opened,
        "size": size,
        "round": scene.round,
        "combat": scene.combat,
        "table": [each["card"] for each in table],
        "foes": foes,
    }
    lines = [f"Combat, round {scene.round} (since entry {scene.combat})."] if scene.combat else []
    for foe in dict.fromkeys(each["foe"] for each in table):
        thrown = cards(each["card"] for each in table if each["foe"] == foe)
        lines.append(f"On the table, from {name_of(view, foe)}: {thrown}.")
    for each in foes:
        when = "this round's" if each["due"] else "next round's"
        carried = worth(each["carried"], each["values"], ", then ")
        lines.append(f"{each['foe']} carries {carried} into {when} Clash.")
    whose = f"{data['party']}, " * has_several_parties(view)
    title = f"The case {data['case']} ({whose}entry {case.opened}, {counted(size, 'card')})"
    return Report(data, section(title, lines or ["Nothing is on the table."]))


def case_report(view: View, case: Case, *, gm: bool) -> Report:
    ties, latest = _ties(view, case, gm=gm), latest_case(view, case.party)
    if case.is_open:
        report = case_summary(view, case, gm=gm)
        del report.lines[0]
        deck = sorted(in_deck_order(deck_of(view, case.party).cards), key=number)
        rows = [(value(each), card(each), _stands_for(ties, each)) for each in deck]
        report.add(Report({"deck": deck}, section("The deck", columns(rows, right=[0]))))
        report.add(_triggers(view, case, gm=gm))
    else:
        name = name_of(view, case.key)
        title = heading(f"The case {name} (entries {case.opened} to {case.closed}) is closed")
        told = [(card(each), _stands_for(ties, each)) for each in in_deck_order(tie["card"] for tie in ties)]
        data = {"kind": "case", "case": name, "party": name_of(view, case.party), "entry": case.opened}
        report = Report(data, [title, *columns(told, indent="  ")])
    report.add(Report({"closed": case.closed, "stands_for": ties}))
    if latest is None or latest.key != case.key:
        return report
    moves = next_moves(view, case.party)
    report.add(offers_report(view, open_offers(view, case.party)))
    return report.add(Report(moves.data, ["", moves.lines[-1]]))
