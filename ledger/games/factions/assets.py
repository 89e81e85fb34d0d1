"""F6 and F7: Assets, the named court cards that a side keeps from turn to turn.

An Asset's owner is a faction, or `world` for the GM's side when no NPC faction stands behind it.
"""

from itertools import count
from typing import NamedTuple

from eventsourcing.domain import event

from ledger.cards.playing import STANDARD, SUITS
from ledger.engine.action import Action, action
from ledger.engine.aggregate import FOREVER, Aggregate
from ledger.engine.decision import Decision
from ledger.engine.view import View
from ledger.errors import BadInput, Refused, Remedy
from ledger.games.factions.faction import standing
from ledger.games.factions.hints import for_faction
from ledger.games.factions.tricks import is_court
from ledger.world.calendar import today
from ledger.world.names import PEOPLE, WORLD, add_named, bearer_of, creation_order, name_of, require
from ledger.world.sheet import in_play

ASSET = "asset"
COURT_NAMES = {"J": "Jack", "Q": "Queen", "K": "King"}


class Asset(Aggregate):
    """Keyed by its id, such as "asset:12". `owner` stays as it was once the Asset is lost."""

    KIND = "faction.asset"

    def __init__(self) -> None:
        self.card = ""
        self.owner = ""
        self.tied_to: str | None = None
        self.assumed_in: str | None = None
        self.declared = False
        self.uses = 0
        self.lost = False

    @event("Assumed", topic="faction.asset_assumed")
    def assume(self, card: str, owner: str, turn: str) -> None:
        self.card, self.owner, self.assumed_in = card, owner, turn

    @event("Granted", topic="faction.asset_granted")
    def grant(self, card: str, owner: str) -> None:
        self.card, self.owner, self.declared = card, owner, True
        self.tied_to, self.assumed_in, self.lost = None, None, False

    @event("Passed", topic="faction.asset_passed")
    def pass_to(self, owner: str) -> None:
        self.owner, self.tied_to = owner, None

    @event("Tied", topic="faction.asset_tied")
    def tie(self, who: str | None) -> None:
        self.tied_to = who

    @event("Used", topic="faction.asset_used")
    def use(self, turn: str) -> None:
        self.uses += 1

    @event("Lost", topic="faction.asset_lost")
    def lose(self, why: str = "") -> None:
        self.lost = True

    def open_until(self) -> int | None:
        return FOREVER if self.card and not self.lost else None


class AssetView(NamedTuple):
    name: str
    card: str
    owner: str
    tied_to: str | None
    uses: int
    declared: bool
    lost: bool


def held_assets(view: View, owner: str | None = None) -> list[Asset]:
    """Those that are not lost, oldest first. With no `owner`, everyone's."""
    held = (asset for asset in view.open(Asset, today(view)) if owner in (None, asset.owner))
    return sorted(held, key=lambda asset: creation_order(asset.key))


def owner_name(view: View, owner: str) -> str:
    return "the GM" if owner == WORLD else name_of(view, owner)


def described(view: View, asset: Asset) -> AssetView:
    return AssetView(
        name=name_of(view, asset.key),
        card=asset.card,
        owner=name_of(view, asset.owner),
        tied_to=asset.tied_to and name_of(view, asset.tied_to),
        uses=asset.uses,
        declared=asset.declared,
        lost=asset.lost,
    )


def stand_in_name(view: View, card: str) -> str:
    """For an Asset that nobody has named yet."""
    plain = f"{COURT_NAMES[card[0]]} of {SUITS[card[-1]].title()}"
    names = (plain if copy == 1 else f"{plain} {copy}" for copy in count(1))
    return next(name for name in names if bearer_of(view, name, ASSET) is None)


def _held(decision: Decision, ref: str) -> Asset:
    name, asset = require(decision, ref, ASSET).name, decision.rely_on(Asset, ref)
    if asset.lost:
        grant = Remedy("faction.grant_again", name=name, card=asset.card)
        raise Refused("F6", f"{name} has been lost.", for_faction(decision, asset.owner, grant))
    _side_with(decision, asset.owner)
    return asset


def _side_with(decision: Decision, owner: str) -> None:
    if owner != WORLD:
        decision.side_with(standing(decision, owner).party)


def _tie(decision: Decision, asset: Asset, who: str) -> None:
    in_play(decision, who, *PEOPLE)
    if asset.owner == WORLD:
        raise Refused("F6", "The GM's own Assets cannot be tied, since there is no garrison to be in.")
    asset.tie(who)
    decision.announce("faction.asset_tied", "F6", asset=asset.key, who=who)


def lose_asset(decision: Decision, asset: Asset, why: str) -> None:
    asset.lose(why)
    key, rule = ("faction.asset_revoked", "G8") if decision.declared else ("faction.asset_lost", None)
    decision.announce(key, rule, asset=asset.key, card=asset.card, owner=asset.owner, why=why)


@action("faction.grant_asset")
class GrantAsset(Action):
    """G8. Under the name of one that was lost, it brings that one back."""

    name: str
    card: str
    owner: str
    tie: str | None = None

    def perform(self, decision: Decision) -> AssetView:
        decision.declared = True
        _side_with(decision, self.owner)
        if self.card not in STANDARD or not is_court(self.card):
            raise Refused("F7", f"{self.card} cannot be an Asset: only a Jack, a Queen or a King can.")
        known = bearer_of(decision, self.name, ASSET)
        ref = (
            known if known and decision.rely_on(Asset, known).lost else add_named(decision, ASSET, self.name)
        )
        asset = decision.rely_on(Asset, ref)
        asset.grant(self.card, self.owner)
        decision.announce("faction.asset_granted", "G8", asset=ref, card=self.card, owner=self.owner)
        if self.tie is not None:
            _tie(decision, asset, self.tie)
        return described(decision, asset)


@action("faction.tie_asset")
class TieAsset(Action):
    """With nobody, it unties."""

    asset: str
    who: str | None = None

    def perform(self, decision: Decision) -> AssetView:
        asset = _held(decision, self.asset)
        if asset.tied_to == self.who:
            whom = name_of(decision, self.who) if self.who else "nobody"
            raise Refused("F6", f"{name_of(decision, self.asset)} is tied to {whom} as it is.")
        if self.who is None:
            decision.announce("faction.asset_untied", "F6", asset=self.asset, who=asset.tied_to)
            asset.tie(None)
        else:
            _tie(decision, asset, self.who)
        return described(decision, asset)


@action("faction.pass_asset")
class PassAsset(Action):
    asset: str
    owner: str
    why: str = ""

    def perform(self, decision: Decision) -> AssetView:
        decision.declared = True
        asset = _held(decision, self.asset)
        _side_with(decision, self.owner)
        if asset.owner == self.owner:
            raise BadInput(
                f"{name_of(decision, self.asset)} belongs to {owner_name(decision, self.owner)} already."
            )
        decision.announce(
            "faction.asset_passed", "G8", asset=self.asset, was=asset.owner, owner=self.owner, why=self.why
        )
        asset.pass_to(self.owner)
        return described(decision, asset)


@action("faction.lose_asset")
class LoseAsset(Action):
    """Lost in the story, or `revoked` because it should never have been held (G8)."""

    asset: str
    why: str = ""
    revoked: bool = False

    def perform(self, decision: Decision) -> AssetView:
        decision.declared = self.revoked
        asset = _held(decision, self.asset)
        lose_asset(decision, asset, self.why)
        return described(decision, asset)
