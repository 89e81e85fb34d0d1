"""Faction play's share of a character's sheet, of their loose ends, and of putting an entry right."""

from typing import NamedTuple

from ledger.engine.view import View
from ledger.games.factions.assets import Asset, AssetView, described, held_assets
from ledger.games.factions.faction import Post, garrison_of
from ledger.games.factions.traits import FLAW, GIFT, KINDS, Traits
from ledger.journal.entry import Entry
from ledger.world.names import WORLD, name_of
from projections.documents import text
from projections.documents.quoting import quote
from projections.documents.report import Report
from projections.engine.shares import Correction


class SheetShare(NamedTuple):
    garrison: str | None
    gifts: list[str]
    flaws: list[str]
    tied_assets: list[AssetView]


def _tied_to(view: View, ref: str) -> list[Asset]:
    return [asset for asset in held_assets(view) if asset.tied_to == ref]


def sheet(view: View, ref: str, gm: bool) -> Report:
    post, held, tied = view.load(Post, ref), view.load(Traits, ref).held, _tied_to(view, ref)
    garrison = name_of(view, post.faction) if post.present else None
    rows = [
        *([("Garrison", garrison)] if garrison else []),
        *((kind.title(), words) for kind in KINDS for words in held[kind]),
        *(("Tied Asset", f"{name_of(view, asset.key)} ({text.card(asset.card)})") for asset in tied),
    ]
    data = SheetShare(garrison, held[GIFT], held[FLAW], [described(view, asset) for asset in tied])
    return Report(data, text.section("Faction play", text.columns(rows)))


def fellows(view: View, ref: str) -> list[str]:
    post = view.load(Post, ref)
    return [post.faction, *garrison_of(view, post.faction)] if post.present else []


def loose_ends(view: View, ref: str) -> list[str]:
    return [
        f"The Asset {name} is tied to them: free it with `campaign faction asset untie {quote(name)}`."
        for name in (name_of(view, asset.key) for asset in _tied_to(view, ref))
    ]


def corrections(view: View, entry: Entry) -> list[Correction]:
    found, before = [], view.as_of(entry.number - 1)
    changes = ("assumed", "granted", "passed", "lost")
    for row, _ in entry.facts(*(f"faction.asset_{change}" for change in changes)):
        ref, change = row.originator_id.partition(":")[2], row.topic.partition("_")[2]
        was, name = before.load(Asset, ref), name_of(view, ref)
        owner = "gm" if was.owner == WORLD else quote(name_of(view, was.owner))
        if change == "lost":
            command: str | None = f"faction asset grant {quote(name)} {was.card} --faction {owner}"
        elif view.load(Asset, ref).lost:
            command = None
        elif change == "passed":
            command = f"faction asset pass {quote(name)} {owner}"
        else:
            command = f"faction asset revoke {quote(name)}"
        found.append(Correction("asset", f"The Asset {name} was {change}.", command))
    return found
