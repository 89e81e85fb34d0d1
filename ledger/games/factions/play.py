"""F5 to F7: playing the tricks, by hand or by the ledger."""

from collections import deque
from collections.abc import Iterable
from typing import NamedTuple

from ledger.cards.playing import JOKER, SUITS, suit_of
from ledger.engine.action import Action, action
from ledger.engine.decision import Decision
from ledger.errors import BadInput, Refused, Remedy
from ledger.games.factions.assets import ASSET, Asset, AssetView, described, stand_in_name
from ledger.games.factions.hints import for_faction
from ledger.games.factions.rules import FACTION, GM, other
from ledger.games.factions.strategy import Sight, choose_move
from ledger.games.factions.tricks import (
    CardPlay,
    assumes,
    carriers,
    is_ace,
    is_court,
    judge,
    legal_moves,
    playable,
)
from ledger.games.factions.turn import (
    ABANDONED,
    PLAYED,
    Turn,
    Unexplained,
    end_if_played_out,
    finish,
    hand_of,
    heart_stakes,
    lay_down,
    obstacle_to,
    pay_ante,
    pile_of,
    resume,
    usable_assets,
)
from ledger.games.factions.views import PlayView, TurnView, play_view, turn_view
from ledger.money.purse import pay
from ledger.play.hearts import Stake
from ledger.values import Inline
from ledger.world.names import WORLD, add_named, name_of, require
from ledger.world.settings import setting

REASON_RULES = {"heart": "T5", "ace": "F5", "off_suit": "F5"}


class MadePlay(NamedTuple):
    side: str
    play: Inline[PlayView]


class Assumed(NamedTuple):
    asset: Inline[AssetView]
    named: bool


class Played(NamedTuple):
    turn: Inline[TurnView]
    # Of the last trick that was finished.
    winner: str | None
    moves: list[MadePlay]
    assumed: list[Assumed]
    stakes: list[Stake]


class Round:
    """The cards of one entry. `names` are for the Assets that they Assume, in order."""

    def __init__(self, decision: Decision, turn: Turn, names: Iterable[str] = ()) -> None:
        self.decision, self.turn = decision, turn
        self.names = deque(names)
        # A feud is one entry, whose line in the log has no room for every card.
        self._tell = decision.explain if turn.feud else decision.announce
        self.winner: str | None = None
        self.made: list[MadePlay] = []
        self.assumed: list[Assumed] = []
        self.stakes: list[Stake] = []
        # Why the GM's side could not play one of its cards. This waits until all that is public has been
        # checked, or a mistake made on purpose later in the run would show whether the GM held that card.
        self.secret_refusal: Refused | None = None

    def outcome(self) -> Played:
        return Played(turn_view(self.decision, self.turn), self.winner, self.made, self.assumed, self.stakes)

    def play(self, card: str, asset: str | None) -> None:
        """Play a card for the side whose move it is."""
        side = self.turn.to_move
        if not self.turn.is_open:
            raise Refused("F5", f"The turn is over before {card} can be played.", "Leave it out.")
        if side == GM and self.decision.call.seat:
            raise Refused("G11", f"{card} would be played for the GM's side.", "Leave it out.")
        if card == JOKER:
            raise Refused("F5", "A Joker is laid down when it is dealt, and never played to a trick.")
        move = CardPlay(card) if asset is None else self._ridden(card, asset)
        try:
            self._check_card(move)
        except Refused as refusal:
            if side == FACTION:
                raise
            self.secret_refusal = self.secret_refusal or refusal
            # Nothing will be saved, so any card can leave the hand in its place.
            self._make(move, laid=hand_of(self.decision, self.turn, GM)[0])
        else:
            self._make(move)

    def play_by_strategy(self) -> None:
        """The ledger makes the next move, seeing only what that side could."""
        decision, turn, side = self.decision, self.turn, self.turn.to_move
        pile = pile_of(decision, turn)
        assets = {ref: decision.rely_on(Asset, ref).card for ref in usable_assets(decision, turn, side)}
        led = (each for each in turn.finished_tricks if each.leader == side)
        sight = Sight(
            hand_of(decision, turn, side),
            assets,
            turn.lead,
            pile.zone(PLAYED),
            len(pile.zone(other(side))),
            [(each.play_of(side), each.play_of(other(side))) for each in led],
        )
        if recorded := decision.on_trust(slot for slot in pile.zone(side) if slot in pile.face_down):
            # Without the whole hand, all that can be checked is that the move was legal.
            told = recorded.steps[len(decision.steps)].values
            legal = legal_moves(hand_of(decision, turn, side), assets, turn.lead)
            move = legal[legal.index(CardPlay(*(told[name] for name in CardPlay._fields)))]
        else:
            move = choose_move(sight)
        self._make(move, auto=True)

    def catch_up(self) -> None:
        """If the ledger plays the GM's side, make its moves until it is the faction's again."""
        while self.turn.auto and self.turn.is_open and self.turn.to_move == GM:
            self.play_by_strategy()

    def _legal(self) -> Remedy:
        decision, turn = self.decision, self.turn
        hand = hand_of(decision, turn, turn.to_move)
        assets = [name_of(decision, ref) for ref in usable_assets(decision, turn, turn.to_move)]
        return Remedy(
            "faction.legal",
            cards=" ".join(playable(hand, turn.lead)),
            carriers=" ".join(carriers(hand)),
            assets=" or ".join(assets),
        )

    def _ridden(self, card: str, ref: str) -> CardPlay:
        """Nothing here rests on what is in a hand, so its refusals can be told to anyone."""
        decision, side = self.decision, self.turn.to_move
        name, asset = require(decision, ref, ASSET).name, decision.rely_on(Asset, ref)
        see_legal = for_faction(decision, self.turn.faction, Remedy("faction.see_legal"))
        hint = self._legal() if side == FACTION else see_legal
        if is_ace(card):
            raise Refused("F6", "An Asset cannot ride on an ace.", hint)
        if obstacle := obstacle_to(decision, self.turn, side, asset):
            decision.refuse(obstacle[0], f"{name} cannot be used: {obstacle[1]}.", hint)
        return CardPlay(card, ref, asset.card)

    def _check_card(self, move: CardPlay) -> None:
        side, lead = self.turn.to_move, self.turn.lead
        hand, whose = hand_of(self.decision, self.turn, side), "faction" if side == FACTION else "GM"
        if move.card not in hand:
            raise Refused(
                "F5", f"It is the {whose}'s move, and {move.card} is not in that hand.", self._legal()
            )
        if lead and not move.asset and move.card not in playable(hand, lead):
            message = f"{move.card} does not follow {SUITS[lead.card[-1]]}, and the {whose} can."
            self.decision.refuse("F5", message, self._legal())

    def _make(self, move: CardPlay, *, auto: bool = False, laid: str | None = None) -> None:
        decision, turn, side, lead = self.decision, self.turn, self.turn.to_move, self.turn.lead
        lay_down(decision, turn, side, laid or move.card)
        if move.asset:
            decision.rely_on(Asset, move.asset).use(turn.key)
        self.made.append(MadePlay(side, play_view(decision, move)))
        told = {**turn.side_values(side), "trick": len(turn.tricks) + 1, **move._asdict(), "auto": auto}
        self._tell("faction.answered" if lead else "faction.led", "F6" if move.asset else "F5", **told)
        self.stakes += heart_stakes(decision, turn, side, [move.card], in_trick=True)
        if lead:
            self._settle(lead, move, named=not auto)
            end_if_played_out(decision, turn)
        else:
            turn.take_lead(*move)
            if turn.per_trick:
                pay_ante(decision, turn, 1)

    def _settle(self, lead: CardPlay, answer: CardPlay, *, named: bool) -> None:
        decision, turn = self.decision, self.turn
        answer_wins, reason = (turn.leader == FACTION, "heart") if turn.forfeited else judge(lead, answer)
        self.winner = winner = other(turn.leader) if answer_wins else turn.leader
        best, beaten = (answer, lead) if answer_wins else (lead, answer)
        turn.take_answer(winner, *answer)
        self._tell("faction.trick", "F5", trick=len(turn.tricks), winner=winner, owner=turn.owner(winner))
        decision.explain(
            "faction.judged",
            REASON_RULES.get(reason, "F6" if lead.asset or answer.asset else "F5"),
            reason=reason,
            card=best.card,
            against=beaten.card,
            value=best.value,
            beaten_value=beaten.value,
        )
        if answer_wins and assumes(lead, answer):
            self._assume(
                lead.card, turn.owner(winner), self.names.popleft() if named and self.names else None
            )
        elif is_court(best.card):
            decision.explain("faction.newcomer", "F7", **turn.side_values(winner), card=best.card)
        if winner == FACTION and suit_of(best.card) == "D":
            self._return_ante(best.card)

    def _assume(self, card: str, owner: str, name: str | None) -> None:
        decision = self.decision
        asset = decision.rely_on(
            Asset, add_named(decision, ASSET, stand_in_name(decision, card) if name is None else name)
        )
        asset.assume(card, owner, self.turn.key)
        decision.announce("faction.assumed", "F7", asset=asset.key, card=card, owner=owner)
        self.assumed.append(Assumed(described(decision, asset), named=name is not None))

    def _return_ante(self, card: str) -> None:
        decision, turn = self.decision, self.turn
        won_with = [trick.faction.card for trick in turn.finished_tricks if trick.winner == FACTION]
        is_first = [suit_of(each) for each in won_with].count("D") == 1
        if is_first and turn.ante and setting(decision, "faction.diamonds") == "true":
            amount = 2 * turn.ante
            pay(decision, WORLD, turn.faction, amount, "ante returned")
            turn.count_return(amount)
            decision.explain("faction.ante_returned", "F3", faction=turn.faction, card=card, amount=amount)


@action("faction.play")
class Play(Action):
    """Each move is a card and the Asset on it, if any, for whichever side is then to move."""

    faction: str
    moves: tuple[tuple[str, str | None], ...]
    names: tuple[str, ...] = ()

    def perform(self, decision: Decision) -> Played:
        played = Round(decision, resume(decision, self.faction), self.names)
        if not self.moves:
            raise BadInput("No card was given.")
        if played.turn.auto and len(self.moves) > 1:
            # Refusing a later card would tell how the ledger had answered an earlier one, and then take it back.
            raise BadInput("While the ledger plays the GM's side, play one card at a time.")
        for card, asset in self.moves:
            played.play(card, asset)
            played.catch_up()
        if played.names:
            hint = Remedy("faction.leave_out_name")
            raise Refused("F7", f'Nothing is Assumed here to be called "{played.names[0]}".', hint)
        if played.secret_refusal:
            self.refuse_for_a_secret(decision, played.secret_refusal)
        return played.outcome()

    def refuse_for_a_secret(self, decision: Decision, in_full: Refused) -> None:
        hint = for_faction(decision, self.faction, Remedy("faction.secret_hand"))
        raise Unexplained("F5", "That is not a legal move for the GM's side.", hint, in_full)


class PlayOnTrust(Play):
    """As if the GM held their cards, so that what follows a refused play can be checked. It must never be saved."""

    def refuse_for_a_secret(self, decision: Decision, in_full: Refused) -> None:
        pass


@action("faction.auto")
class Auto(Action):
    """One move for the GM's side, or with `on`, whether the ledger makes them all from here."""

    faction: str
    on: bool | None = None

    def perform(self, decision: Decision) -> Played:
        turn = resume(decision, self.faction)
        played = Round(decision, turn)
        if self.on is None:
            if turn.to_move != GM:
                hint = for_faction(decision, self.faction, Remedy("faction.play_or_auto"))
                raise Refused(
                    "F5", "It is the faction's move, and the ledger plays only the GM's side.", hint
                )
            played.play_by_strategy()
        elif self.on == turn.auto:
            raise BadInput(f"Automatic play is {'on' if self.on else 'off'} already.")
        else:
            turn.automate(self.on)
            decision.announce("faction.automated", on=self.on)
            played.catch_up()
        return played.outcome()


@action("faction.abandon")
class Abandon(Action):
    faction: str
    why: str

    def perform(self, decision: Decision) -> TurnView:
        turn = resume(decision, self.faction)
        if not self.why.strip():
            raise BadInput("Abandoning a turn needs a reason.", Remedy("faction.give_reason"))
        finish(decision, turn, ABANDONED)
        decision.announce(
            "faction.turn_abandoned", "G9", faction=self.faction, turn=turn.number, why=self.why
        )
        return turn_view(decision, turn)
