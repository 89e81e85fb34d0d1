"""Factions with their garrisons and Assets."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from ledger.engine.view import View
from ledger.games.factions.assets import Asset, AssetView, described, held_assets, owner_name
from ledger.games.factions.faction import Faction, alignment_of, garrison_of
from ledger.games.factions.rules import DICE, dominant, leaning
from ledger.games.factions.traits import Trait, traits_of
from ledger.games.factions.turn import turns_taken
from ledger.money.purse import balance_of
from ledger.values import Inline
from ledger.world.names import Named, creation_order, everyone
from projections.documents.answer import Answer
from projections.documents.blocks import Items, labelled, lined_up, section, titled
from projections.documents.templates import say
from projections.documents.text import Words, card, counted, entry_number, join, listed
from projections.engine.formatting import Formatter, named, priced

if TYPE_CHECKING:
    from projections.model.read_model import ReadModel


class FactionView(NamedTuple):
    name: Words
    npc: bool
    disbanded: bool
    party: Words
    coffers: int
    garrison: Sequence[Words]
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
    text: Words
    declared: bool


class AssetHistory(NamedTuple):
    asset: Inline[AssetView]
    history: list[AssetEvent]


def _faction_view(view: View, ref: str) -> FactionView:
    faction, garrison = view.load(Faction, ref), garrison_of(view, ref)
    alignment = dominant(leaning(alignment_of(view, who) for who in garrison))
    return FactionView(
        name=named(view, ref),
        npc=faction.npc,
        disbanded=view.load(Named, ref).retired,
        party=named(view, faction.party),
        coffers=balance_of(view, ref),
        garrison=[named(view, who) for who in garrison],
        alignment=alignment,
        dice=DICE[alignment],
        turns=turns_taken(view, ref),
        assets=[described(view, asset) for asset in held_assets(view, ref)],
    )


def _title(faction: FactionView) -> Words:
    title = say("{} (NPC)", faction.name) if faction.npc else faction.name
    return say("{} (disbanded)", title) if faction.disbanded else title


def factions_report(view: View, party: str | None = None, *, disbanded: bool = False) -> Answer:
    """A line for each faction, or for each of one party's."""
    found = [
        _faction_view(view, each.key)
        for each in everyone(view, "faction")
        if (disbanded or not each.retired) and party in (None, view.load(Faction, each.key).party)
    ]
    rows = (
        (
            _title(each),
            priced(view, each.coffers),
            counted(each.turns, "turn"),
            counted(len(each.assets), "Asset"),
            say("garrison: {}", join(", ", each.garrison)) if each.garrison else "",
        )
        for each in found
    )
    return Answer(Factions(found), lined_up(rows, right=[1]))


def _asset_lines(view: View, assets: Iterable[Asset], *, owners: bool = True) -> Items:
    def row(asset: Asset) -> tuple[Words, ...]:
        notes = (
            say("[tied to {}]", asset.tied_to and named(view, asset.tied_to)),
            say("[used {:#time}]", asset.uses),
            "declared" if asset.declared else "",
            "lost" if asset.lost else "",
        )
        return (
            named(view, asset.key),
            card(asset.card),
            owner_name(view, asset.owner) if owners else "",
            join(", ", notes),
        )

    return lined_up(map(row, assets))


def faction_report(view: View, ref: str) -> Answer:
    """All of a faction but its turn in progress."""
    faction = _faction_view(view, ref)
    traits = [trait.named(view) for trait in traits_of(view, garrison_of(view, ref))]
    facts: list[tuple[str, Words]] = [
        ("Coffers", priced(view, faction.coffers)),
        ("Garrison", listed(faction.garrison)),
    ]
    if faction.garrison:
        facts.append(("Dice", f"{faction.dice} ({faction.alignment})"))
    facts.append(("Turns", str(faction.turns)))
    rows = ((trait.who, trait.kind.title(), trait.text) for trait in traits)
    return Answer(
        FactionInFull(faction, traits),
        titled("faction", _title(faction), labelled(facts)),
        section("assets", "Assets", _asset_lines(view, held_assets(view, ref), owners=False)),
        section("traits", "Gifts and Flaws", lined_up(rows)),
    )


def assets_report(view: View, owner: str | None, *, lost: bool) -> Answer:
    """With `lost`, those that are no longer held are listed too."""
    every = (
        sorted(view.all(Asset), key=lambda asset: creation_order(asset.key)) if lost else held_assets(view)
    )
    assets = [asset for asset in every if owner in (None, asset.owner)]
    return Answer(Assets([described(view, asset) for asset in assets]), _asset_lines(view, assets))


def _history(view: View, model: "ReadModel", ref: str) -> list[AssetEvent]:
    sql = "SELECT entry FROM mentions WHERE ref = ? AND entry <= ? ORDER BY entry"
    history = []
    for (number,) in model.query(sql, ref, view.head.number):
        entry = view.entry(number)
        steps = [step for step in entry.steps if ref in step.values.values()]
        if steps and view.undone_by(number) is None:
            told = join(" ", map(Formatter.of(view.as_of(number)).tell, steps))
            history.append(AssetEvent(number, entry.header.day, told, entry.header.declared))
    return history


def asset_report(view: View, model: "ReadModel", ref: str) -> Answer:
    """An Asset, and each entry that it had a part in."""
    asset, history = view.load(Asset, ref), _history(view, model, ref)
    rows = (
        (
            entry_number(each.entry),
            f"day {each.day}",
            say("{} [[declared]]", each.text) if each.declared else each.text,
        )
        for each in history
    )
    return Answer(
        AssetHistory(described(view, asset), history),
        _asset_lines(view, [asset]),
        section("history", "History", lined_up(rows, right=[0])),
    )
