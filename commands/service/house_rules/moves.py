"""A file's moves, as `moves` and the live table offer them."""

from collections.abc import Iterator
from itertools import islice, product, takewhile
from typing import Any

from commands.service.context import Context
from commands.service.house_rules.taking import SLOTS, choices_for, party_of, read_values
from commands.service.moves import Move
from ledger.errors import BadInput
from ledger.rules.book import CARD, MONEY, NAMED, NUMBER, FileMove, Taken, file_moves
from ledger.rules.expressions import Evaluator, names_in
from ledger.rules.moving import names_for
from ledger.world.names import everyone, name_of

SAMPLES = {NUMBER: "1", MONEY: "1", CARD: "AS"}
MOST_TRIED = 50
MOST_OPERATIONS = 5000


def moves(context: Context) -> Iterator[Move]:
    """Those that their opening conditions allow. What later steps will meet cannot be known without playing them."""
    for move in file_moves(context.view).values():
        if (move.for_players or not context.seat) and (found := _open(context, move)):
            yield found


def _open(context: Context, move: FileMove) -> Move | None:
    candidates = [_candidates(context, move, each) for each in move.takes]
    tried = islice(product(*candidates), MOST_TRIED)
    words = next((list(each) for each in tried if _may_begin(context, move, list(each))), None)
    if words is None:
        return None
    example: dict[str, Any] = {"move": move.name}
    choices, labels = {"move": [move.name]}, {}
    for place, each in enumerate(move.takes):
        slot = SLOTS[-1] if each.several else SLOTS[place]
        labels[slot] = each.name.upper()
        if each.kind in NAMED or each.words:
            others = ([*words[:place], word, *words[place + 1 :]] for word in candidates[place])
            choices[slot] = [other[place] for other in others if _may_begin(context, move, other)]
        example[slot] = [words[place]] if slot == SLOTS[-1] else words[place]
        if each.several and each.kind in NAMED:
            # It is most often for the whole party.
            pcs = [pc.name for pc in everyone(context.view, "pc") if pc.name in choices[slot]]
            if pcs and _may_begin(context, move, [*words[:place], *pcs]):
                example[slot] = pcs
    title = move.name.replace("-", " ").capitalize()
    return Move("do", f"{title}: {move.about}" if move.about else title, example, choices, labels=labels)


def _candidates(context: Context, move: FileMove, taken: Taken) -> list[str]:
    if context.seat and taken == move.mover:
        own = [name_of(context.view, pc) for pc in context.seat.pcs]
        return [name for name in choices_for(context.view, taken) if name in own]
    if taken.kind in NAMED or taken.words:
        return choices_for(context.view, taken)
    return [SAMPLES.get(taken.kind, taken.name.upper())]


def _may_begin(context: Context, move: FileMove, words: list[str]) -> bool:
    """Whether the `require` steps that it opens with are met. Those about a value that is only a sample are passed."""
    view = context.view
    samples = {each.name for each in move.takes if not (each.kind in NAMED or each.words)}
    opening = takewhile(lambda step: "require" in step, move.written["steps"])
    conditions = [
        step["require"]
        for step in opening
        if not ({"if", "for"} & set(step) or samples & names_in(step["require"]))
    ]
    if not conditions:
        return True
    try:
        values = read_values(view, move, words)
        party = context.party or party_of(view, move, values, context.seat.pcs if context.seat else ())
        evaluator, names = Evaluator(view, party, MOST_OPERATIONS), names_for(view, move, values)
        return all(evaluator.holds(each, names) for each in conditions)
    except BadInput:
        return False
