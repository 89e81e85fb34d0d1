"""Factions with their garrisons and Assets."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from ledger.engine.view import View
from ledger.games.factions.assets import Asset, AssetView, described, held_assets, owner_name
from ledger.games.factions.faction import Faction, alignment_of, garrison_of
from ledger.games.factions.rules import DICE, dominant, leaning
from ledger.games.factions.traits import Trait, traits_of
from ledger.games.factions.turn import turns_taken
from ledger.money.purse import balance_of, money
from ledger.values import Inline
from ledger.world.names import Named, creation_order, everyone, name_of
from projections.documents import text
from projections.documents.report import Report
from projections.engine.formatting import Formatter

if TYPE_CHECKING:
    from projections.model.read_model import ReadModel


class FactionView(NamedTuple):
    name: str
    npc: bool
    disbanded: bool
    party: str
    coffers: int
    garrison: list[str]
    alignment: str
    dice: str
    turns: int
    assets: list[AssetView]


class Factions(NamedTuple):
    factions: list[FactionView]


class FactionInFull(NamedTuple):
    faction: Inline[FactionView]
    traits: list[Trait]


class Assets(NamedTuple):
    assets: list[AssetView]


class AssetEvent(NamedTuple):
    entry: int
    day: int
    text: str
    declared: bool


class AssetHistory(NamedTuple):
    asset: Inline[AssetView]
    history: list[AssetEvent]


def _faction_view(view: View, ref: str) -> FactionView:
    faction, garrison = view.load(Faction, ref), garrison_of(view, ref)
    alignment = dominant(leaning(alignment_of(view, who) for who in garrison))
    return FactionView(
        name=name_of(view, ref),
        npc=faction.npc,
        disbanded=view.load(Named, ref).retired,
        party=name_of(view, faction.party),
        coffers=balance_of(view, ref),
        garrison=[name_of(view, who) for who in garrison],
        alignment=alignment,
        dice=DICE[alignment],
        turns=turns_taken(view, ref),
        assets=[described(view, asset) for asset in held_assets(view, ref)],
    )


def _title(faction: FactionView) -> str:
    title = f"{faction.name} (NPC)" if faction.npc else faction.name
    return f"{title} (disbanded)" if faction.disbanded else title


def factions_report(view: View, party: str | None = None, *, disbanded: bool = False) -> Report:
    """A line for each faction, or for each of one party's."""
    found = [
        _faction_view(view, each.key)
        for each in everyone(view, "faction")
        if (disbanded or not each.retired) and party in (None, view.load(Faction, each.key).party)
    ]
    rows = (
        (
            _title(each),
            money(view, each.coffers),
            text.counted(each.turns, "turn"),
            text.counted(len(each.assets), "Asset"),
            f"garrison: {', '.join(each.garrison)}" if each.garrison else "",
        )
        for each in found
    )
    return Report(Factions(found), text.columns(rows, right=[1]))


def _asset_lines(view: View, assets: Iterable[Asset], *, owners: bool = True) -> list[str]:
    def row(asset: Asset) -> tuple[str, ...]:
        notes = (
            asset.tied_to and f"tied to {name_of(view, asset.tied_to)}",
            asset.uses and f"used {text.counted(asset.uses, 'time')}",
            asset.declared and "declared",
            asset.lost and "lost",
        )
        return (
            name_of(view, asset.key),
            text.card(asset.card),
            owner_name(view, asset.owner) if owners else "",
            ", ".join(str(note) for note in notes if note),
        )

    return text.columns(map(row, assets))


def faction_report(view: View, ref: str) -> Report:
    """All of a faction but its turn in progress."""
    faction = _faction_view(view, ref)
    traits = [trait.named(view) for trait in traits_of(view, garrison_of(view, ref))]
    facts = [("Coffers", money(view, faction.coffers)), ("Garrison", text.listed(faction.garrison))]
    if faction.garrison:
        facts.append(("Dice", f"{faction.dice} ({faction.alignment})"))
    facts.append(("Turns", str(faction.turns)))
    rows = ((trait.who, trait.kind.title(), trait.text) for trait in traits)
    return Report(
        FactionInFull(faction, traits),
        [
            text.heading(_title(faction)),
            *text.columns(facts, indent="  "),
            *text.section("Assets", _asset_lines(view, held_assets(view, ref), owners=False)),
            *text.section("Gifts and Flaws", text.columns(rows)),
        ],
    )


def assets_report(view: View, owner: str | None, *, lost: bool) -> Report:
    """With `lost`, those that are no longer held are listed too."""
    every = (
        sorted(view.all(Asset), key=lambda asset: creation_order(asset.key)) if lost else held_assets(view)
    )
    assets = [asset for asset in every if owner in (None, asset.owner)]
    return Report(Assets([described(view, asset) for asset in assets]), _asset_lines(view, assets))


def _history(view: View, model: "ReadModel", ref: str) -> list[AssetEvent]:
    sql = "SELECT entry FROM mentions WHERE ref = ? AND entry <= ? ORDER BY entry"
    history = []
    for (number,) in model.query(sql, ref, view.head.number):
        entry = view.entry(number)
        steps = [step for step in entry.steps if ref in step.values.values()]
        if steps and view.undone_by(number) is None:
            told = " ".join(map(Formatter.of(view.as_of(number)).tell, steps))
            history.append(AssetEvent(number, entry.header.day, told, entry.header.declared))
    return history


def asset_report(view: View, model: "ReadModel", ref: str) -> Report:
    """An Asset, and each entry that it had a part in."""
    asset, history = view.load(Asset, ref), _history(view, model, ref)
    rows = (
        (each.entry, f"day {each.day}", f"{each.text} [declared]" if each.declared else each.text)
        for each in history
    )
    return Report(
        AssetHistory(described(view, asset), [each._replace(text=text.plain(each.text)) for each in history]),
        [*_asset_lines(view, [asset]), *text.section("History", text.columns(rows, right=[0]))],
    )
