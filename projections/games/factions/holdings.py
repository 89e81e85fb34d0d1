"""Factions with their garrisons and Assets."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from ledger.engine.view import View
from ledger.games.factions.assets import Asset, described, held_assets, owner_name
from ledger.games.factions.faction import Faction, alignment_of, garrison_of
from ledger.games.factions.hints import faction_option
from ledger.games.factions.rules import DICE, dominant, leaning
from ledger.games.factions.turn import OVER, turn_of, turns_taken
from ledger.journal.encoding import Json
from ledger.journal.steps import Step
from ledger.money.purse import balance_of, money
from ledger.world.names import Named, creation_order, everyone, name_of
from projections import text
from projections.formatting import Formatter
from projections.games.factions.reading import traits_of
from projections.games.factions.table import command, turn_report
from projections.report import Report

if TYPE_CHECKING:
    from projections.model.read_model import ReadModel


def faction_data(view: View, ref: str) -> Json:
    faction, garrison = view.load(Faction, ref), garrison_of(view, ref)
    alignment = dominant(leaning(alignment_of(view, who) for who in garrison))
    return {
        "name": name_of(view, ref),
        "npc": faction.npc,
        "disbanded": view.load(Named, ref).retired,
        "party": name_of(view, faction.party),
        "coffers": balance_of(view, ref),
        "garrison": [name_of(view, who) for who in garrison],
        "alignment": alignment,
        "dice": DICE[alignment],
        "turns": turns_taken(view, ref),
        "assets": [described(view, asset) for asset in held_assets(view, ref)],
    }


def _title(data: Json) -> str:
    return str(data["name"] + " (NPC)" * data["npc"] + " (disbanded)" * data["disbanded"])


def factions(view: View, party: str | None = None, *, disbanded: bool = False) -> Report:
    found = [
        faction_data(view, each.key)
        for each in everyone(view, "faction")
        if (disbanded or not each.retired) and party in (None, view.load(Faction, each.key).party)
    ]
    rows = (
        (
            _title(each),
            money(view, each["coffers"]),
            text.counted(each["turns"], "turn"),
            text.counted(len(each["assets"]), "Asset"),
            f"garrison: {', '.join(each['garrison'])}" if each["garrison"] else "",
        )
        for each in found
    )
    return Report({"factions": found}, text.columns(rows, right=[1]))


def asset_lines(view: View, assets: Iterable[Asset], *, owners: bool = True) -> list[str]:
    def row(asset: Asset) -> tuple[str, ...]:
        notes = (
            asset.tied_to and f"tied to {name_of(view, asset.tied_to)}",
            asset.uses and f"used {text.counted(asset.uses, 'time')}",
            asset.declared and "declared",
            asset.lost and "lost",
        )
        owner = owner_name(view, asset.owner) * owners
        return (
            name_of(view, asset.key),
            text.card(asset.card),
            owner,
            ", ".join(str(note) for note in notes if note),
        )

    return text.columns(map(row, assets))


def faction_report(view: View, ref: str, *, gm: bool) -> Report:
    data, turn = faction_data(view, ref), turn_of(view, ref)
    traits = traits_of(view, garrison_of(view, ref))
    facts = [
        ("Coffers", money(view, data["coffers"])),
        ("Garrison", text.listed(data["garrison"])),
        *([("Dice", f"{data['dice']} ({data['alignment']})")] if data["garrison"] else []),
        ("Turns", data["turns"]),
    ]
    report = Report(
        {**data, "traits": traits, "turn": None},
        [text.heading(_title(data)), *text.columns(facts, indent="  ")],
    )
    report.say(*text.section("Assets", asset_lines(view, held_assets(view, ref), owners=False)))
    rows = ((each["who"], each["kind"].title(), each["text"]) for each in traits)
    report.say(*text.section("Gifts and Flaws", text.columns(rows)))
    if turn.is_open:
        table = turn_report(view, turn, gm=gm)
        return report.add(Report({"turn": table.data}, table.lines))
    if data["disbanded"] or (data["npc"] and not data["garrison"]):
        return report
    coming = ["read"] * (turn.status == OVER) + ["turn" if data["garrison"] else "garrison PC"]
    return report.say("", f"Next: {' or '.join(f'`{command(view, ref, words)}`' for words in coming)}.")


def assets_report(view: View, owner: str | None, *, lost: bool) -> Report:
    every = (
        sorted(view.all(Asset), key=lambda asset: creation_order(asset.key)) if lost else held_assets(view)
    )
    assets = [asset for asset in every if owner in (None, asset.owner)]
    grant = "campaign faction asset grant NAME CARD" + (faction_option(view, owner) if owner else "")
    none = f"No Assets. An ace Assumes one in a turn, or `{grant}` declares one."
    return Report(
        {"assets": [described(view, asset) for asset in assets]}, asset_lines(view, assets) or [none]
    )


def _history(view: View, model: "ReadModel", ref: str) -> list[Json]:
    sql = "SELECT entry FROM mentions WHERE ref = ? AND entry <= ? ORDER BY entry"
    history = []
    for (number,) in model.query(sql, ref, view.head.number):
        header = view.entry(number).header
        steps = [step for step in map(Step.from_stored, header.steps) if ref in step.values.values()]
        if steps and view.undone_by(number) is None:
            formatter = Formatter.of(view.as_of(number))
            told = " ".join(map(formatter.tell, steps))
            history.append({"entry": number, "day": header.day, "text": told, "declared": header.declared})
    return history


def asset_report(view: View, model: "ReadModel", ref: str) -> Report:
    asset, history = view.load(Asset, ref), _history(view, model, ref)
    rows = (
        (each["entry"], f"day {each['day']}", each["text"] + " [declared]" * each["declared"])
        for each in history
    )
    return Report(
        {
            **described(view, asset),
            "history": [each | {"text": text.plain(each["text"])} for each in history],
        },
        [*asset_lines(view, [asset]), *text.section("History", text.columns(rows, right=[0]))],
    )
