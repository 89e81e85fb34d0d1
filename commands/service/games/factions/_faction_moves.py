"""The moves of each faction turn in progress, and faction play's share of `status`."""

from collections.abc import Iterator
from typing import NamedTuple

from commands.service.context import Context
from commands.service.games.factions._choosing import between_turns, naming_between_turns, naming_in_turn
from commands.service.moves import FIRST, USUAL, USUAL_REASON, Ask, Hint, Move, prompts
from commands.service.suggestions import suggest
from ledger.engine.view import View
from ledger.games.factions.assets import stand_in_name
from ledger.games.factions.opening import objections_to_swap, sides_that_may_flip
from ledger.games.factions.rules import FACTION, GM
from ledger.games.factions.tricks import CardPlay, assumes, is_ace, legal_moves
from ledger.games.factions.turn import OVER, Turn, hand_of, open_turns, usable_assets
from ledger.games.factions.views import PlayView, play_view
from ledger.world.names import name_of
from projections.documents.answer import Answer
from projections.documents.blocks import NEXT, next_up, under
from projections.documents.spans import Blank, Suggestion
from projections.documents.templates import say
from projections.documents.text import Text, Words, join
from projections.games.factions.holdings import factions_report
from projections.games.factions.phrases import SIDES
from projections.games.factions.stories import reading_of, turns_to_read
from projections.games.factions.turn import play_text, turn_report


class Coming(NamedTuple):
    # None while the move is the GM's and their hand is not to be shown.
    legal: list[PlayView] | None
    next: list[str]
    gm_hand: list[str] | None = None


def moves(context: Context) -> Iterator[Move]:
    for turn in open_turns(context.view):
        if context.party in (None, turn.party):
            yield from TurnMoves(context, turn).all()
    for turn in turns_to_read(context.view):
        if context.party in (None, turn.party):
            yield from _stories(context.view, turn)


def _stories(view: View, turn: Turn) -> Iterator[Move]:
    """F8: a move for each side's Active cards that have no story yet."""
    untold = [each for each in reading_of(view, turn).active if not each.told]
    for side in (FACTION, GM):
        meanings: dict[str, Words] = {each.card: each.meaning for each in untold if each.teller == side}
        if not meanings:
            continue
        which = naming_between_turns(view, turn.faction)
        yield Move(
            "faction story",
            say("Tell a story of {}'s cards[ ({})]", SIDES[side], which.get("which")),
            {"card": next(iter(meanings)), "text": "So it went.", **which},
            {"card": list(meanings)},
            prompt=None,
            rank=USUAL,
            asks={"card": Ask("Of which cards", meanings, several=True), "text": Ask("The story")},
        )


def hints(context: Context) -> Iterator[Hint]:
    """They rest on whose move it is, and never on what the GM holds."""
    turns = open_turns(context.view)
    if any(turn.to_move == GM for turn in turns):
        yield Hint("To choose the GM's card yourself, turn Secrets on.", of_secrets=True)
    elif any(turn.trumps and not turn.plays and GM in sides_that_may_flip(turn) for turn in turns):
        yield Hint("To see if the GM has an ace to flip a Trump with, turn Secrets on.", of_secrets=True)


def status(context: Context) -> Answer:
    report = factions_report(context.view).as_section("factions", "Factions")
    for turn in open_turns(context.view):
        shown = in_progress(context, turn)
        report.add(Answer({"in_progress": [shown.data]}, *shown.blocks))
    return report


def in_progress(context: Context, turn: Turn) -> Answer:
    """An open turn, with what this actor can do in it."""
    return turn_report(context.view, turn, what_next(context, turn), gm=context.gm)


def what_next(context: Context, turn: Turn) -> Answer:
    """The "Next:" lines of a turn."""
    if turn.is_open:
        return TurnMoves(context, turn).report()
    read = [between_turns(context.view, turn.faction, "read")] if turn.status == OVER else []
    return Answer(
        Coming([], [each.line for each in read]),
        *(next_up(say("Next: {} gives the reading.", each)) for each in read),
    )


class TurnMoves:
    """What can be done in an open turn. Without `context.gm`, no move rests on the GM's hand."""

    def __init__(self, context: Context, turn: Turn) -> None:
        self.context, self.view, self.turn = context, context.view, turn
        self.which = naming_in_turn(self.view, turn.faction)
        self.hands = {FACTION: hand_of(self.view, turn, FACTION)}
        if context.gm:
            self.hands[GM] = hand_of(self.view, turn, GM)
        side = turn.to_move
        self.legal = legal_moves(self.hands.get(side, []), usable_assets(self.view, turn, side), turn.lead)

    def all(self) -> Iterator[Move]:
        yield from self._plays()
        yield from self._assuming()
        yield from self._auto()
        yield from self._swaps()
        yield from self._flips()
        yield self._move("abandon", "Abandon the turn", {"why": "called off"})._replace(asks=USUAL_REASON)

    def _move(
        self,
        verb: str,
        label: Words,
        fixed: dict[str, object] | None = None,
        choices: dict[str, list[str]] | None = None,
        prompt: dict[str, object] | None = None,
    ) -> Move:
        """Its example is the first of each of the `choices`."""
        example: dict[str, object] = {name: values[0] for name, values in (choices or {}).items()}
        if "played" in example:
            example["played"] = [example["played"]]
        return Move(
            f"faction {verb}",
            say("{} ({})", label, self.which["which"]) if self.which else label,
            {**example, **(fixed or {}), **self.which},
            choices or {},
            None if prompt is None else {**prompt, **self.which},
        )

    def _cards_by_asset(self) -> dict[str | None, list[CardPlay]]:
        grouped: dict[str | None, list[CardPlay]] = {}
        for play in self.legal:
            grouped.setdefault(play.asset and name_of(self.view, play.asset), []).append(play)
        return grouped

    def _plays(self) -> Iterator[Move]:
        lead = self.turn.lead
        label = say("Answer {}", play_text(self.view, lead)) if lead else "Lead a card"
        if self.turn.to_move == GM:
            label += " for the GM"
        for asset, plays in self._cards_by_asset().items():
            yield self._move(
                "play",
                say("{}, using {} ({:card})", label, asset, plays[0].asset_card or "") if asset else label,
                {"asset": [asset]} if asset else {},
                {"played": [play.card for play in plays]},
                {"played": Blank("CARD")},
            )._replace(rank=USUAL if asset else FIRST, asks={"played": Ask()})

    def _assuming(self) -> Iterator[Move]:
        """F7: the aces that may be given a name for what they take. T5 may have lost the trick already."""
        lead = self.turn.lead
        if lead is None or (self.turn.forfeited and self.turn.to_move == FACTION):
            return
        if aces := [play.card for play in self.legal if assumes(lead, play)]:
            name = stand_in_name(self.view, lead.card)
            yield self._move(
                "play", say("Assume {:card}, and name it", lead.card), {"name": [name]}, {"played": aces}
            )._replace(
                rank=FIRST,
                asks={
                    "played": Ask("With", usual=len(aces) == 1),
                    "name": Ask("Call the new Asset", optional=True),
                },
            )

    def _auto(self) -> Iterator[Move]:
        if self.turn.to_move == GM:
            yield self._move("auto", "Let the ledger make the GM's move", prompt={})._replace(
                rank=USUAL if self.context.gm else FIRST
            )
        if self.turn.auto:
            yield self._move("auto", "Take the GM's side back from the ledger", {"off": True})
        else:
            yield self._move("auto", "Let the ledger make all the GM's moves", {"on": True})._replace(
                rank=USUAL if self.turn.to_move == GM else None
            )

    @property
    def _trumps(self) -> list[str]:
        """F4: the Trumps, while they can still be changed."""
        return [] if self.turn.plays else [trump.card for trump in self.turn.trump_cards]

    def _swaps(self) -> Iterator[Move]:
        if len(self._trumps) == 2 and not any(objections_to_swap(self.turn)):
            yield self._move("swap", "Swap which Trump is Reversed", prompt={})

    @property
    def _flip_prompt(self) -> dict[str, object]:
        return {"ace": Blank("ACE"), "trump": Blank("TRUMP") if len(self._trumps) == 2 else None}

    def _flips(self) -> Iterator[Move]:
        for side in sides_that_may_flip(self.turn):
            if not (aces := [card for card in self.hands.get(side, ()) if is_ace(card)]):
                continue
            ace = "an ace" if side == FACTION else "an ace of the GM's"
            for number, trump in enumerate(self._trumps, 1):
                # By its number, since both Trumps may be the same card.
                which: dict[str, object] = {"trump": str(number)} if len(self._trumps) == 2 else {}
                label = say("Give up {:card} to flip {}", ace, trump)
                yield self._move("reverse", label, which, {"ace": aces}, self._flip_prompt)._replace(
                    asks={"ace": Ask()}
                )

    def _unseen(self, verb: str, blanks: dict[str, object]) -> list[Suggestion]:
        """A GM whose screen faces the table is prompted for their own hand, whatever is in it."""
        if self.context.seat or self.context.gm:
            return []
        return [suggest(f"faction {verb}", {**blanks, **self.which})]

    def report(self) -> Answer:
        """The "Next:" lines, with only what is this actor's to do."""
        turn, side = self.turn, self.turn.to_move
        unseen = self._unseen("play", {"played": Blank("CARD")}) if side == GM else []
        ways = prompts(self.context, [*unseen, *self._plays(), *self._auto()])
        task = say("answers the lead of {}", play_text(self.view, turn.lead)) if turn.lead else "leads"
        lead = say("Next: {} {}[, with {}].", SIDES[side], task, join(" or ", map(Text, ways)))
        lines = list(self._legal_lines()) if ways else []
        for way, offer in self._before_the_lead():
            ways.append(way)
            lines.append(say("Before that, {}: {}.", offer, way))
        legal = [play_view(self.view, play) for play in self.legal] if ways else []
        coming = Coming(legal if side in self.hands else None, [way.line for way in ways], self.hands.get(GM))
        return Answer(coming, under(*lines, lead=lead, key=NEXT))

    def _legal_lines(self) -> Iterator[Words]:
        for asset, plays in self._cards_by_asset().items():
            how = say("With `--asset {}` ({:card})", asset, plays[0].asset_card) if asset else "Legal"
            yield say("{}: {:cards}", how, (play.card for play in plays))

    def _before_the_lead(self) -> Iterator[tuple[Suggestion, str]]:
        for way in prompts(self.context, self._swaps()):
            yield way, f"{SIDES[self.turn.jokers_of or FACTION]} may swap the Trumps"
        either = GM in sides_that_may_flip(self.turn)
        unseen = self._unseen("reverse", self._flip_prompt) if either and self._trumps else []
        for way in prompts(self.context, [*self._flips(), *unseen]):
            yield way, f"{'either side' if either else 'the faction'} may give up an ace to flip a Trump"
