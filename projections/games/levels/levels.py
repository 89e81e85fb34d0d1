"""A test's steps in words, and each character's unspent levels."""

from collections.abc import Mapping

from ledger.engine.view import View
from ledger.games.levels.catalogue import KINDS, PLURAL, effect_with_id, spelled
from ledger.games.levels.result import Latest, Result, latest_result
from ledger.journal.encoding import Json
from ledger.typed import quote
from ledger.world.names import Named, creation_order, kind_of, name_of
from ledger.world.settings import setting
from ledger.world.sheet import Sheet
from projections.formatting import Formatter, Phrase
from projections.report import Report
from projections.text import columns, section

VERBS = {"pass": "passes", "fail": "fails", "stalemate": "reaches a stalemate in"}


def tally(counts: Mapping[str, int]) -> str:
    found = (spelled(kind, counts[PLURAL[kind]]) for kind in KINDS if counts[PLURAL[kind]])
    return " and ".join(found) or "no levels"


def _tested(formatter: Formatter, values: Json) -> str:
    template = (
        "{who:name} {verb} a test[ of {facet}][ for {purpose}], {score} against {difficulty}, with {tally}."
    )
    return formatter.fill(template, values | {"verb": VERBS[values["result"]], "tally": tally(values)})


def _giving(reason: str) -> Phrase:
    return lambda t, v: f"{t.fill(reason, v)}: {tally(v) if v['successes'] or v['failures'] else 'waived'}."


PHRASES: dict[str, Phrase] = {
    "levels.added": lambda t, v: t.fill(
        "{who:name}'s test at entry {test} gains {tally}: {why}.", v | {"tally": tally(v)}
    ),
    "levels.anti_facet": _giving("{facet} is the anti-Facet of {trump}"),
    "levels.bonus": "The trump Facet adds {bonus} to {base}, for a score of {score}.",
    "levels.borderline": _giving("Exactly on the difficulty is borderline"),
    "levels.colour": _giving("{facet} is {colour}, and {trump} is not"),
    "levels.doubles": _giving("The roll of {roll} ends in a double"),
    "levels.effect": lambda t, v: effect_with_id(v["id"]).text(v["levels"]),
    "levels.fraction": _giving("The score is under 1/{fraction} of the difficulty"),
    "levels.geometry": _giving("The roll's digits come to {number}, their Geometry"),
    "levels.left": lambda t, v: f"That leaves {tally(v)} unspent.",
    "levels.multiple": _giving("The score holds the difficulty {times} times"),
    "levels.nemesis": _giving("The roll's digits come to {number}, their Nemesis"),
    "levels.ordeal": lambda t, v: (
        t.fill("The Ordeal's {cards:cards} make {pips:#pip}[, with 2 more for {trumps:cards} as trumps].", v)
        + " With no roll, they stand for it (house default)." * v["scored"]
    ),
    "levels.rolled": "{notation} rolls {total}, with dice {faces:numbers}[, dropping {dropped:numbers}].",
    "levels.spent": lambda t, v: t.fill(
        "{who:name} spends {cost} on {effect} ({category})[: {note}].",
        v | {"cost": spelled(v["kind"], v["levels"])},
    ),
    "levels.tao": _giving("{facet} is {tao}, and {trump} is not"),
    "levels.tested": _tested,
    "levels.trump": _giving("{facet} is the trump Facet"),
}


def has_unspent(result: Result) -> bool:
    return any(result.unspent.values())


def lacking_numbers(view: View, who: str) -> list[str]:
    """L4 is in force, but a PC's sheet gives it nothing to match."""
    details = view.load(Sheet, who).details
    if (
        kind_of(who) != "pc"
        or setting(view, "levels.numerology") != "true"
        or {"geometry", "nemesis"} & set(details)
    ):
        return []
    command = f"campaign pc set {quote(name_of(view, who))} --geometry N --nemesis N"
    return [f"  Numerology is on, but their sheet has no numbers: `{command}`."]


def next_moves(view: View, result: Result) -> Report:
    if not has_unspent(result):
        return Report({"next": []})
    is_latest = view.load(Latest, result.who).entry == result.entry
    name, test = quote(name_of(view, result.who)), f" --test {result.entry}" * (not is_latest)
    moves = [f"campaign levels list {name}{test}", f"campaign levels spend {name} EFFECT{test}"]
    return Report({"next": moves}, [f"Next: `{moves[0]}` shows what that buys, then `{moves[1]}`."])


def summary(view: View, result: Result) -> Json:
    return {
        "name": name_of(view, result.who),
        "test": result.entry,
        **{key: getattr(result, key) for key in ("score", "difficulty", "result", "facet", "purpose")},
        **result.unspent,
    }


def details(view: View, result: Result) -> Report:
    earned = {PLURAL[kind]: count for kind, count in result.earned.items()}
    bought = [(effect_with_id(effect), levels) for effect, levels in sorted(result.bought.items())]
    data = summary(view, result) | {
        "earned": earned,
        "spent": [{"effect": each.name, "kind": each.kind, "levels": levels} for each, levels in bought],
    }
    lines = [
        f"Entry {result.entry}: {_tested(Formatter.of(view), result.state() | earned)}",
        *(f"Spent {spelled(each.kind, levels)} on {each.name}." for each, levels in bought),
        f"Unspent: {tally(result.unspent)}.",
    ]
    return Report(data, lines)


def unspent(view: View) -> Report:
    """From the latest test of each character in play."""
    tested = sorted((latest.key for latest in view.all(Latest)), key=creation_order)
    results = (latest_result(view, who) for who in tested if not view.load(Named, who).retired)
    found = [summary(view, result) for result in results if result and has_unspent(result)]
    rows = ((each["name"], tally(each), f"from entry {each['test']}") for each in found)
    return Report({"unspent_levels": found}, columns(rows))


def status(view: View, gm: bool) -> Report:
    found = unspent(view)
    return Report(found.data, section("Unspent levels", found.lines)) if found.lines else Report()


def sheet(view: View, ref: str, gm: bool) -> Report:
    result = latest_result(view, ref)
    if result is None:
        return Report()
    shown = details(view, result)
    return Report({"levels": shown.data}, section("Latest test", shown.lines))


def loose_ends(view: View, ref: str) -> list[str]:
    result = latest_result(view, ref)
    if result is None or not has_unspent(result):
        return []
    return [f"Unspent from the test at entry {result.entry}: {tally(result.unspent)}."]
