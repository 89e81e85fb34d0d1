"""Faction play: turns, coffers and Assets."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from ledger.journal.encoding import Json
from ledger.money.purse import balance_of
from ledger.world.names import WORLD, Named, everyone, find
from projections.documents.answer import Answer
from projections.documents.tables import WHEN, Column, Kind, Table
from projections.documents.templates import say
from projections.documents.text import card, join
from projections.engine.views import Reports
from projections.money.postings import Postings
from projections.reports.listing import Listing
from projections.reports.scope import Scope, StepRow

TURNS = (
    *WHEN,
    Column("faction"),
    Column("turn", Kind.NUMBER),
    Column("rival"),
    Column("garrison", Kind.LIST, quiet=True),
    Column("status"),
    Column("ante", Kind.MONEY),
    Column("won", Kind.NUMBER),
    Column("lost", Kind.NUMBER),
    Column("trumps", Kind.LIST),
    Column("assumed", Kind.LIST),
)
COFFERS = (
    Column("faction"),
    *(Column(key, Kind.MONEY) for key in ("dues", "antes", "other_income", "other_spending", "balance")),
)
ASSETS = (
    *WHEN,
    Column("name"),
    Column("card"),
    Column("owner"),
    Column("tied_to"),
    Column("gained"),
    Column("uses", Kind.NUMBER),
    Column("status"),
)
PLAYS = ("faction.led", "faction.answered")


def turns(scope: Scope) -> Answer:
    rows = [_turn(scope, steps) for steps in scope.groups("faction.turn_began", "faction.*")]
    return scope.report("Faction turns", [Table("turns", TURNS, scope.in_story_order(rows))])


def _turn(scope: Scope, steps: Sequence[StepRow]) -> Json:
    row: Json = steps[0].opening(TURNS) | {"status": "open", "ante": 0, "won": 0, "lost": 0}
    trumps: list[Json] = []
    for step in steps:
        values = step.values
        match step.key.removeprefix("faction."):
            case "turn_began":
                row |= {"faction": scope.name(values["faction"]), "turn": values["turn"]}
                row["rival"] = None if values["rival"] == WORLD else scope.name_if(values["rival"])
            case "aligned":
                row["garrison"] = [scope.name(who) for who in values["garrison"]]
            case "anted":
                row["ante"] += values["amount"]
            case "trump":
                trumps.append(values)
            case "swapped":
                trumps = values["trumps"]
            case "flipped":
                _flip(trumps, values)
            case "trick":
                row["won" if values["winner"] == "faction" else "lost"] += 1
            case "assumed":
                row["assumed"].append(
                    scope.name(values["asset"]) + (" (GM)" if values["owner"] == WORLD else "")
                )
            case "turn_ended" | "turn_abandoned" as ending:
                row["status"] = ending.removeprefix("turn_")
    return row | {
        "trumps": [card(each["card"]) + (" reversed" if each["reversed"] else "") for each in trumps]
    }


def _flip(trumps: list[Json], flipped: Json) -> None:
    """Both Trumps may be the same card."""
    for trump in trumps:
        if trump["card"] == flipped["trump"] and trump["reversed"] != flipped["reversed"]:
            trump["reversed"] = flipped["reversed"]
            return


def coffers(scope: Scope) -> Answer:
    """Antes are less any that came back. The balance is at the end of the chosen days, or after the last chosen payment."""
    dues, antes = Counter[str](), Counter[str]()
    returned = Counter[str]()
    totals = {"faction.garrisoned": dues, "faction.anted": antes, "faction.ante_returned": returned}
    for step in scope.steps(*totals):
        if scope.admits([step.entry]):
            totals[step.key][step.values["faction"]] += step.values.get("dues") or step.values.get(
                "amount", 0
            )
    rows, postings = [], Postings(scope)
    for faction in everyone(scope.view, "faction"):
        ref = faction.key
        moved = [(row["amount"], balance) for row, balance in postings.of(ref) if row["chosen"]]
        is_of_then = not (scope.wanted.about or scope.wanted.party) and postings.end.load(Named, ref).name
        if moved or is_of_then:
            rows.append(
                {"faction": scope.name(ref), "dues": dues[ref], "antes": antes[ref] - returned[ref]}
                | {"other_income": sum(max(amount, 0) for amount, _ in moved) - dues[ref] - returned[ref]}
                | {"other_spending": sum(max(-amount, 0) for amount, _ in moved) - antes[ref]}
                | {"balance": balance_of(postings.end, ref) if is_of_then else moved[-1][1]}
            )
    notes = [say("`report statement FACTION` lists each payment.")] if rows else []
    report = scope.report("Coffers", [Table("coffers", COFFERS, rows)], notes=notes)
    return postings.noted(report, [each.key for each in everyone(scope.view, "faction")])


def _by_asset(scope: Scope) -> dict[str, list[StepRow]]:
    lives = defaultdict(list)
    for step in scope.steps("faction.assumed", "faction.asset_*", *PLAYS):
        if ref := step.values["asset"]:
            lives[ref].append(step)
    return lives


def _asset(scope: Scope, ref: str, steps: Sequence[StepRow]) -> Json:
    row: Json = steps[0].opening(ASSETS) | {"name": scope.name(ref), "uses": 0}
    for step in steps:
        values = step.values
        match step.key.removeprefix("faction."):
            case "assumed" | "asset_granted" as how:
                row |= {"card": card(values["card"]), "owner": scope.name(values["owner"]), "tied_to": None}
                row |= {"gained": "assumed" if how == "assumed" else "declared", "status": "held"}
            case "asset_passed":
                row |= {"owner": scope.name(values["owner"]), "tied_to": None}
            case "asset_tied":
                row["tied_to"] = scope.name(values["who"])
            case "asset_untied":
                row["tied_to"] = None
            case "asset_lost" | "asset_revoked" as ending:
                row["status"] = ending.removeprefix("asset_")
            case "led" | "answered":
                row["uses"] += 1
    return row


def assets(scope: Scope) -> Answer:
    scope = scope.at_its_end()
    times, rows = scope.narrowed(about=()), []
    for ref, steps in _by_asset(scope).items():
        sides = {step.values.get(key) for step in steps for key in ("owner", "who")}
        if set(scope.wanted.about) <= sides and times.admits(step.entry for step in steps):
            rows.append(_asset(scope, ref, steps))
    return scope.report("Assets", [Table("assets", ASSETS, scope.in_story_order(rows))])


def life_of_asset(scope: Scope, typed: str) -> Answer:
    ref = find(scope.view, typed, "asset")
    steps = _by_asset(scope)[ref]
    results = {(step.within, step.values["trick"]): step.text for step in scope.steps("faction.trick")}
    renamed = [step for step in scope.steps("name.changed") if step.values["ref"] == ref]
    rows = []
    for step in sorted([*steps, *renamed], key=lambda step: step.entry):
        result = results.get((step.within, step.values["trick"])) if step.key in PLAYS else None
        if scope.admits([step.entry]):
            rows.append(step.when | {"text": join(" ", (step.text, result or ""))})
    now = _asset(scope, ref, steps)
    facts = {key: now[key] for key in ("name", "card", "owner", "tied_to", "uses", "status")}
    table = Table("entries", (*WHEN, Column("text")), scope.in_story_order(rows))
    return scope.report(say("The life of {name} ({card})", **facts), [table], facts)


REPORTS = Reports(
    listings={
        "turns": Listing(TURNS, turns),
        "coffers": Listing(COFFERS, coffers),
        "assets": Listing(ASSETS, assets),
    },
    routine=(*PLAYS, "faction.trick", "faction.flipped", "faction.swapped", "faction.automated"),
)
