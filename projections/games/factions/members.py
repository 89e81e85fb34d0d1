"""Faction play's share of a character's sheet, of their loose ends, and of putting an entry right."""

from typing import NamedTuple

from ledger.engine.view import View
from ledger.games.factions.assets import Asset, AssetView, described, held_assets
from ledger.games.factions.faction import Post, garrison_of
from ledger.games.factions.traits import FLAW, GIFT, KINDS, Traits
from ledger.journal.entry import Entry
from ledger.world.names import WORLD
from projections.documents.answer import Answer
from projections.documents.blocks import labelled, section
from projections.documents.spans import Suggestion
from projections.documents.templates import say, suggestion
from projections.documents.text import Words
from projections.engine.formatting import named
from projections.engine.shares import Correction


class SheetShare(NamedTuple):
    garrison: Words | None
    gifts: list[str]
    flaws: list[str]
    tied_assets: list[AssetView]


def _tied_to(view: View, ref: str) -> list[Asset]:
    return [asset for asset in held_assets(view) if asset.tied_to == ref]


def sheet(view: View, ref: str, gm: bool) -> Answer:
    post, held, tied = view.load(Post, ref), view.load(Traits, ref).held, _tied_to(view, ref)
    garrison = named(view, post.faction) if post.present else None
    rows: list[tuple[str, Words]] = [
        *([("Garrison", garrison)] if garrison else []),
        *((kind.title(), words) for kind in KINDS for words in held[kind]),
        *(("Tied Asset", say("{} ({:card})", named(view, asset.key), asset.card)) for asset in tied),
    ]
    data = SheetShare(garrison, held[GIFT], held[FLAW], [described(view, asset) for asset in tied])
    return Answer(data, section("faction", "Faction play", labelled(rows)))


def fellows(view: View, ref: str) -> list[str]:
    post = view.load(Post, ref)
    return [post.faction, *garrison_of(view, post.faction)] if post.present else []


def loose_ends(view: View, ref: str) -> list[Words]:
    return [
        say("The Asset {} is tied to them: free it with `faction asset untie {}`.", name, name)
        for name in (named(view, asset.key) for asset in _tied_to(view, ref))
    ]


def corrections(view: View, entry: Entry) -> list[Correction]:
    found, before = [], view.as_of(entry.number - 1)
    changes = ("assumed", "granted", "passed", "lost")
    for row, _ in entry.facts(*(f"faction.asset_{change}" for change in changes)):
        ref, change = row.originator_id.partition(":")[2], row.topic.partition("_")[2]
        was, name = before.load(Asset, ref), named(view, ref)
        owner = "gm" if was.owner == WORLD else named(view, was.owner)
        if change == "lost":
            command: Suggestion | None = suggestion(
                "faction asset grant {} {} --faction {}", name, was.card, owner
            )
        elif view.load(Asset, ref).lost:
            command = None
        elif change == "passed":
            command = suggestion("faction asset pass {} {}", name, owner)
        else:
            command = suggestion("faction asset revoke {}", name)
        found.append(Correction("asset", say("The Asset {} was {}.", name, change), command))
    return found
