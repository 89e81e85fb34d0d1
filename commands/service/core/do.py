"""`do`: a move from a rule file."""

from collections import deque
from collections.abc import Mapping
from typing import Annotated, Any

from commands.service.actors import NotAllowed
from commands.service.context import Context
from commands.service.declaring import Topic, change
from commands.service.house_rules.taking import SLOTS, choices_for, party_of, read_values
from commands.service.parameters import Argument, ValueType
from ledger.engine.view import View
from ledger.errors import BadInput, Remedies, Remedy, choose
from ledger.rules.book import FileMove, file_moves
from ledger.rules.moving import MakeMove, MoveFailed, movers_of
from projections.documents.answer import Answer
from projections.documents.templates import say

TOPIC = Topic.CHANCE


def _move(view: View, typed: str) -> FileMove:
    moves = file_moves(view)
    if not moves:
        raise BadInput("This campaign has no moves of its own yet.", Remedy("rules.add"))
    return moves[choose(typed, moves, "move")]


def _every_choice(view: View) -> list[str]:
    kinds = {(each.kind, each.words): each for move in file_moves(view).values() for each in move.takes}
    return list(dict.fromkeys(word for each in kinds.values() for word in choices_for(view, each)))


def _usages(view: View) -> list[tuple[str, str]]:
    return [(move.usage, move.about) for move in file_moves(view).values()]


MOVE = ValueType("move", _move, lambda view: list(file_moves(view)), _usages)
VALUE = ValueType("value", choices=_every_choice)


def _words(*given: str | list[str] | None) -> list[str]:
    return [
        word for each in given if each is not None for word in ([each] if isinstance(each, str) else each)
    ]


def _own_move(context: Context, arguments: Mapping[str, Any]) -> None:
    move = arguments["move"]
    if not move.for_players:
        raise NotAllowed(f"Only the GM can make the move {move.name}.")
    values = read_values(context.view, move, _words(*(arguments[slot] for slot in SLOTS)))
    context.require_own(*movers_of(move, values))


@change(players=_own_move, chance=True, tried_on_secrets=False)
def do(
    context: Context,
    move: Annotated[FileMove, Argument("MOVE", MOVE)],
    first: Annotated[str | None, Argument("FIRST", VALUE)] = None,
    second: Annotated[str | None, Argument("SECOND", VALUE)] = None,
    third: Annotated[str | None, Argument("THIRD", VALUE)] = None,
    more: Annotated[list[str] | None, Argument("MORE", VALUE)] = None,
) -> Answer:
    """Make a move from a rule file, with the values that it takes."""
    values, supply = read_values(context.view, move, _words(first, second, third, more)), context.supply
    if supply.cards is not None or supply.dice is not None:
        # Were the ledger to deal the cards, asking for one more die could tell of them, and leave no trace.
        supply.cards, supply.dice = supply.cards or deque(), supply.dice or deque()
    party = party_of(context.view, move, values, context.speaker.pcs if context.speaker else ())
    made = context.perform(MakeMove(move.name, values), party)
    if isinstance(made.outcome, MoveFailed):
        error, made.report.ok = made.outcome.error, False
        if not any(step.values.get("reason") == error.message for step in made.entry.steps):
            made.report.note(say("{}[ ({:rule})]", error.message, error.rule))
    return made.report


REMEDIES: Remedies = {
    "rules.add": "`rules list` shows the files that ship, and `rules new NAME` starts one of your own.",
    "rules.usage": "It is written: campaign do {usage}",
}
