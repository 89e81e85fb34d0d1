"""Faction play's share of `status`, of a character's sheet, and of their loose ends."""

from ledger.engine.view import View
from ledger.games.factions.assets import Asset, described, held_assets
from ledger.games.factions.faction import Post
from ledger.games.factions.traits import KINDS, Traits
from ledger.games.factions.turn import open_turns
from ledger.journal.entry import Entry
from ledger.typed import quote
from ledger.world.names import WORLD, name_of
from projections import text
from projections.games import Correction
from projections.games.factions.holdings import factions
from projections.games.factions.phrases import PHRASES
from projections.games.factions.table import turn_report
from projections.report import Report

__all__ = ["PHRASES", "corrections", "loose_ends", "sheet", "status"]


def status(view: View, gm: bool) -> Report:
    listed = factions(view)
    report = Report(listed.data, text.section("Factions", listed.lines))
    for turn in open_turns(view):
        table = turn_report(view, turn, gm=gm)
        report.add(Report({"in_progress": [table.data]}, table.lines))
    return report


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
    data = {
        "garrison": garrison,
        **{f"{kind}s": list(held[kind]) for kind in KINDS},
        "tied_assets": [described(view, asset) for asset in tied],
    }
    return Report(data, text.section("Faction play", text.columns(rows)))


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
        else:
            command = f"faction asset {f'pass {quote(name)} {owner}' if change == 'passed' else f'revoke {quote(name)}'}"
        found.append(Correction("asset", f"The Asset {name} was {change}.", command))
    return found
