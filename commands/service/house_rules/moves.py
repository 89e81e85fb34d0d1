"""A file's moves, as `moves` and the live table offer them."""

import re
from collections.abc import Iterator
from itertools import islice, product, takewhile
from typing import Any

from commands.service.context import Context
from commands.service.house_rules.taking import SLOTS, party_of, read_values, slot_of
from commands.service.moves import Move
from ledger.cards.pile import Pile
from ledger.errors import BadInput
from ledger.items.item import ITEM, holdings_of
from ledger.rules.book import CARD, MONEY, NAMED, NUMBER, FileMove, RuleFile, Taken, file_moves
from ledger.rules.expressions import Evaluator, names_in
from ledger.rules.moving import names_for
from ledger.world.name_search import newest
from ledger.world.names import bearer_of, everyone, name_of
from projections.cards.decks import zone_of

SAMPLES = {NUMBER: "1", MONEY: "1", CARD: "AS"}
MOST_TRIED = 50
MOST_OPERATIONS = 5000
# Besides every PC. Any older name can still be typed.
MOST_NAMED = 24
# A step that takes a card from where it lies. It gives the deck, and the rest of its words.
FROM_A_HAND = re.compile(r"""deck (?:discard|pass|remove|return|reveal) ("[^"]+"|'[^']+'|\S+) (.*)""")


def moves(context: Context) -> Iterator[Move]:
    """Those that their opening conditions allow. What later steps will meet cannot be known without playing them."""
    for move in file_moves(context.view).values():
        if move.for_players or not context.seat:
            yield from _each_way(context, move)


def _each_way(context: Context, move: FileMove) -> Iterator[Move]:
    """One that plays a card from a hand is offered for each hand, since the mover then limits the card."""
    listed = {each.name: _names(context, move, each) for each in move.takes if each.kind in NAMED}
    listed |= {each.name: list(each.words) for each in move.takes if each.words}
    mover = move.mover
    if not (mover and any(_deck_played_from(context, move, each) for each in move.takes)):
        yield from _open(context, move, listed)
        return
    for who in listed[mover.name]:
        hands = {each.name: cards_held(context, move, each, who) for each in move.takes}
        held = {name: cards for name, cards in hands.items() if cards is not None}
        yield from _open(context, move, listed | held | {mover.name: [who]}, who)


def _open(context: Context, move: FileMove, listed: dict[str, list[str]], who: str = "") -> Iterator[Move]:
    """`listed` are the choices for each value that has any. The rest get a sample, which no form shows."""
    candidates = [listed.get(each.name, [SAMPLES.get(each.kind, each.name.upper())]) for each in move.takes]

    def may_begin(words: list[str]) -> bool:
        samples = {each.name for each in move.takes if each.optional or each.name not in listed}
        return _may_begin(context, move, words, samples)

    needed = (found for found, each in zip(candidates, move.takes, strict=True) if not each.optional)
    words = next(filter(may_begin, map(list, islice(product(*needed), MOST_TRIED))), None)
    if words is None:
        return
    example: dict[str, Any] = {"move": move.name}
    choices, labels = {"move": [move.name]}, {}
    for place, each in enumerate(move.takes):
        slot = slot_of(move, each)
        labels[slot] = each.name.upper()
        if each.optional:
            choices |= {slot: listed[each.name]} if each.name in listed else {}
            continue
        if each.name in listed:
            others = ([*words[:place], word, *words[place + 1 :]] for word in candidates[place])
            choices[slot] = [other[place] for other in others if may_begin(other)]
        example[slot] = [words[place]] if slot == SLOTS[-1] else words[place]
        if each.several and each.kind in NAMED:
            # It is most often for the whole party.
            pcs = [pc.name for pc in everyone(context.view, "pc") if pc.name in choices[slot]]
            if pcs and may_begin([*words[:place], *pcs]):
                example[slot] = pcs
    if move.mover and len(move.takes) == 1 and len(choices.get(slot, ())) == 1 and not move.mover.optional:
        # There is nothing to ask.
        who, labels = words[0], {}
    title = move.name.replace("-", " ").capitalize() + (who and f" ({who})")
    yield Move("do", f"{title}: {move.about}" if move.about else title, example, choices, labels=labels)


def _names(context: Context, move: FileMove, taken: Taken) -> list[str]:
    found, _ = newest(context.view, NAMED[taken.kind], MOST_NAMED, whole=("pc",))
    if taken.kind == ITEM and _gets_a_counter(move, taken):
        found = [it for it in found if sum(each.count for each in holdings_of(context.view, it.key)) == 1]
    names = [each.name for each in found if not each.retired]
    if context.seat and taken == move.mover:
        own = [name_of(context.view, pc) for pc in context.seat.pcs]
        return [name for name in names if name in own]
    return names


def _gets_a_counter(move: FileMove, taken: Taken) -> bool:
    """G12: whether it must be one of a kind."""
    given = (step.get("do", "").split() for step in move.written["steps"] if "if" not in step)
    return any(
        words[:1] == ["counter"] and f"{{{taken.name}}}" in takewhile(lambda it: it != "--for", words[4:])
        for words in given
    )


def _deck_played_from(context: Context, move: FileMove, taken: Taken) -> str | None:
    """The deck of the step that takes this card from the mover's hand, if there is one."""
    if taken.kind != CARD or not move.mover:
        return None
    for step in move.written["steps"]:
        found = FROM_A_HAND.fullmatch(step.get("do", ""))
        if found and f"{{{taken.name}}}" in found[2]:
            origin = re.search(r"--from[ =](\S+)", found[2])
            if origin is None or origin[1] == f"{{{move.mover.name}}}":
                return bearer_of(context.view, found[1].strip("\"'"), "deck")
    return None


def cards_held(context: Context, move: FileMove, taken: Taken, who: str) -> list[str] | None:
    """Those that this PC could play as that value. None if it need not be theirs, or the actor sees none of them."""
    view, deck = context.view, _deck_played_from(context, move, taken)
    if deck is None:
        return None
    hand = zone_of(view, view.load(Pile, deck), bearer_of(view, who, "pc") or "", context.audience)
    seen = list(dict.fromkeys([*hand.cards, *(hand.hidden or ())]))
    return None if hand.face_down and not (seen or context.seat) else seen


def _may_begin(context: Context, move: FileMove, words: list[str], samples: set[str]) -> bool:
    """Whether the `require` steps that it opens with are met. Those about a value that is only a sample are passed."""
    view = context.view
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
        document = view.load(RuleFile, move.file).document
        evaluator, names = Evaluator(view, party, MOST_OPERATIONS, document), names_for(view, move, values)
        return all(evaluator.holds(each, names) for each in conditions)
    except BadInput:
        return False
