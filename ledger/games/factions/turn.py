"""One faction turn: its tricks and Trumps. The hands are in the faction's pile."""

from typing import NamedTuple

from eventsourcing.domain import event

from ledger.cards.dealing import cards_in, move, shuffle, turn_up
from ledger.cards.pile import Pile
from ledger.engine.aggregate import FOREVER, Aggregate
from ledger.engine.decision import Decision
from ledger.engine.view import View
from ledger.errors import Advice, Refused, Remedy
from ledger.games.factions.assets import Asset, held_assets
from ledger.games.factions.faction import garrison_of
from ledger.games.factions.hints import for_faction
from ledger.games.factions.rules import BOTH, FACTION, GM, other, tenths
from ledger.games.factions.tricks import CardPlay
from ledger.journal.encoding import Json
from ledger.money.purse import balance_of, pay
from ledger.play.hearts import Stake, is_fatal, played_against
from ledger.world.calendar import today
from ledger.world.names import WORLD, name_of
from ledger.world.tally import Tally

OPEN, OVER, ABANDONED = "open", "over", "abandoned"
# The pile has a zone for each side's hand, and this one.
PLAYED = "played"


class Unexplained(Refused):
    """A refusal that rests on the GM's hand, in the same words whatever is in it. `in_full` is for the GM."""

    def __init__(self, rule: str, message: str, hint: Advice, in_full: Refused | None = None) -> None:
        super().__init__(rule, message, hint)
        self.in_full = in_full or self


class Trump(NamedTuple):
    card: str
    reversed: bool


class Trick(NamedTuple):
    leader: str
    winner: str
    faction: CardPlay
    gm: CardPlay

    def play_of(self, side: str) -> CardPlay:
        return self.faction if side == FACTION else self.gm


class Turn(Aggregate):
    """Keyed by the faction and the turn's number, such as "faction:4/2".

    `trumps`, `led` and `tricks` are as they are stored. `trump_cards`, `lead` and `finished_tricks` read them.
    """

    KIND = "faction.turn"

    def __init__(self) -> None:
        self.status = ""
        self.entry = 0
        self.party = ""
        self.rival = WORLD
        self.garrison: list[str] = []
        self.per_trick = False
        self.ante = 0
        self.returned = 0
        self.auto = False
        # F9: the ledger plays both sides, which are NPC factions.
        self.feud = False
        self.trumps: list[Json] = []
        self.jokers_of: str | None = None
        self.given_up: list[str] = []
        self.leader = FACTION
        self.led: Json | None = None
        self.forfeited = False
        self.tricks: list[Json] = []

    @event("Began", topic="faction.turn_began")
    def begin(
        self,
        entry: int,
        party: str,
        rival: str,
        garrison: list[str],
        per_trick: bool = False,
        feud: bool = False,
    ) -> None:
        self.status, self.entry, self.party, self.feud = OPEN, entry, party, feud
        self.rival, self.garrison, self.per_trick = rival, garrison, per_trick

    @event("Anted", topic="faction.anted")
    def count_ante(self, amount: int) -> None:
        self.ante += amount

    @event("AnteReturned", topic="faction.ante_returned")
    def count_return(self, amount: int) -> None:
        self.returned += amount

    @event("Automated", topic="faction.automated")
    def automate(self, on: bool) -> None:
        self.auto = on

    @event("Trumped", topic="faction.trumped")
    def add_trump(self, card: str, reversed: bool, jokers_of: str) -> None:
        self.trumps.append({"card": card, "reversed": reversed})
        self.jokers_of = jokers_of

    @event("Flipped", topic="faction.flipped")
    def flip(self, trump: int, ace: str | None = None) -> None:
        self.trumps[trump]["reversed"] = not self.trumps[trump]["reversed"]
        self.given_up += [ace] if ace else []

    @event("Led", topic="faction.led")
    def take_lead(self, card: str, asset: str | None = None, asset_card: str | None = None) -> None:
        self.led = CardPlay(card, asset, asset_card)._asdict()

    @event("Forfeited", topic="faction.forfeited")
    def forfeit(self) -> None:
        """T5: the trick in progress is the GM's, whatever the faction plays."""
        self.forfeited = True

    @event("Answered", topic="faction.answered")
    def take_answer(
        self, winner: str, card: str, asset: str | None = None, asset_card: str | None = None
    ) -> None:
        moves = {self.leader: self.led, other(self.leader): CardPlay(card, asset, asset_card)._asdict()}
        self.tricks.append({"leader": self.leader, "winner": winner, **moves})
        self.leader, self.led, self.forfeited = winner, None, False

    @event("Ended", topic="faction.turn_ended")
    def end(self, status: str) -> None:
        self.status = status

    def open_until(self) -> int | None:
        return FOREVER if self.is_open else None

    @property
    def is_open(self) -> bool:
        return self.status == OPEN

    @property
    def faction(self) -> str:
        return self.key.partition("/")[0]

    @property
    def number(self) -> int:
        return int(self.key.partition("/")[2])

    @property
    def lead(self) -> CardPlay | None:
        return CardPlay(**self.led) if self.led else None

    @property
    def to_move(self) -> str:
        return other(self.leader) if self.led else self.leader

    @property
    def trump_cards(self) -> list[Trump]:
        return [Trump(**trump) for trump in self.trumps]

    @property
    def finished_tricks(self) -> list[Trick]:
        return [
            Trick(each["leader"], each["winner"], CardPlay(**each[FACTION]), CardPlay(**each[GM]))
            for each in self.tricks
        ]

    @property
    def plays(self) -> list[CardPlay]:
        """Every card that has been played to a trick."""
        finished = [play for trick in self.finished_tricks for play in (trick.faction, trick.gm)]
        return [*finished, self.lead] if self.lead else finished

    @property
    def score(self) -> dict[str, int]:
        return {side: sum(trick["winner"] == side for trick in self.tricks) for side in (FACTION, GM)}

    def owner(self, side: str) -> str:
        """Whose Assets a side uses and gains."""
        return self.faction if side == FACTION else self.rival

    def side_values(self, side: str) -> Json:
        """A side, as a step stores it. In a feud it goes by its faction's name."""
        return {"side": side, "owner": self.owner(side)} if self.feud and side != BOTH else {"side": side}


def tally_key(faction: str) -> str:
    return f"turn:{faction}"


def pile_key(faction: str) -> str:
    return f"hands:{faction}"


def turns_taken(view: View, faction: str) -> int:
    return view.load(Tally, tally_key(faction)).last


def turn_of(view: View, faction: str, number: int | None = None) -> Turn:
    """By default the latest. It is blank if there is none."""
    return view.rely_on(Turn, f"{faction}/{turns_taken(view, faction) if number is None else number}")


def open_turns(view: View) -> list[Turn]:
    return sorted(view.open(Turn, today(view)), key=lambda turn: turn.entry)


def resume(decision: Decision, faction: str) -> Turn:
    """The turn in progress, which this action is then a part of."""
    turn = turn_of(decision, faction)
    if not turn.is_open:
        hint = Remedy("faction.deal_or_read" if turn.status == OVER else "faction.deal")
        raise Refused(
            "F5",
            f"No turn of {name_of(decision, faction)} is in progress.",
            for_faction(decision, faction, hint),
        )
    decision.within = turn.entry
    decision.side_with(turn.party)
    return turn


def pile_of(view: View, turn: Turn) -> Pile:
    return view.rely_on(Pile, pile_key(turn.faction))


def hand_of(view: View, turn: Turn, side: str) -> list[str]:
    """The GM's is secret."""
    return cards_in(view, pile_of(view, turn), side) if turn.is_open else []


def obstacle_to(view: View, turn: Turn, side: str, asset: Asset) -> tuple[str, str] | None:
    """The rule and the reason that keep a side from using an Asset now."""
    if asset.lost:
        return "F6", "it has been lost"
    if asset.owner != turn.owner(side):
        return "F6", "it does not belong to the side whose move it is"
    if asset.assumed_in == turn.key:
        return "F7", "it was Assumed in this turn, and serves from the next"
    if any(made.asset == asset.key for made in turn.plays):
        return "F6", "it has been used in this turn"
    if asset.tied_to and asset.tied_to not in garrison_of(view, asset.owner):
        return "F6", f"it is tied to {name_of(view, asset.tied_to)}, who is not in the garrison"
    return None


def usable_assets(view: View, turn: Turn, side: str) -> dict[str, str]:
    """The card of each, by its id."""
    held = held_assets(view, turn.owner(side))
    return {asset.key: asset.card for asset in held if obstacle_to(view, turn, side, asset) is None}


def lay_down(decision: Decision, turn: Turn, side: str, card: str) -> None:
    """Move a card from a hand to the table, face up."""
    pile = pile_of(decision, turn)
    turn_up(decision, pile, [pile.zone(side)[hand_of(decision, turn, side).index(card)]])
    move(decision, pile, card, side, PLAYED)


def heart_stakes(
    decision: Decision, turn: Turn, side: str, cards: list[str], *, in_trick: bool = False
) -> list[Stake]:
    """T5: what the GM's side lays down is played against everyone in the garrison."""
    if side != GM:
        return []
    stakes = played_against(decision, garrison_of(decision, turn.faction), cards, can_lose=in_trick)
    if is_fatal(stakes):
        turn.forfeit()
    return stakes


def pay_ante(decision: Decision, turn: Turn, share: int) -> None:
    """F3: `share` is in tenths of the coffers."""
    coffers = balance_of(decision, turn.faction)
    if amount := tenths(coffers, share):
        pay(decision, turn.faction, WORLD, amount, "ante")
        turn.count_ante(amount)
    decision.explain(
        "faction.anted", "F3", faction=turn.faction, amount=amount, percent=10 * share, coffers=coffers
    )


def finish(decision: Decision, turn: Turn, status: str) -> None:
    """End the turn, opening what is left of the GM's hand."""
    shuffle(decision, pile_of(decision, turn))
    turn.end(status)


def end_if_played_out(decision: Decision, turn: Turn) -> None:
    pile = pile_of(decision, turn)
    if not (pile.zone(FACTION) and pile.zone(GM)):
        finish(decision, turn, OVER)
        won, lost = turn.score.values()
        decision.announce(
            "faction.turn_ended", "F5", faction=turn.faction, turn=turn.number, won=won, lost=lost
        )
