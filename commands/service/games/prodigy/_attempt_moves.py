"""The moves of an attempt, which persuasion and contests share. They rest on face-up cards alone."""

from collections.abc import Iterable, Iterator

from commands.service.context import Context
from commands.service.games.prodigy import NOUNS
from commands.service.games.prodigy._progress import next_report
from commands.service.moves import FIRST, RARE, USUAL, USUAL_REASON, Ask, Hint, Move, prompts
from commands.service.refusals import with_remedies
from ledger.cards.playing import ACE, JOKER, RED, SUITS
from ledger.engine.view import View
from ledger.errors import Refused
from ledger.games.prodigy.cardplay.attempt import Attempt
from ledger.games.prodigy.cardplay.companions import fighters_to_spend, unspent_fighters
from ledger.games.prodigy.cardplay.opening import day_rate, visible
from ledger.games.prodigy.cardplay.plays import check_could_end, conditions_of, discardable, needs_discard
from ledger.games.prodigy.cardplay.results import Resolution, Scorer, resolutions
from ledger.games.prodigy.cardplay.rules import SAME_COLOUR, PlayedCard, price
from ledger.money.purse import balance_of, money
from ledger.world.names import name_of
from projections.documents.answer import Answer
from projections.documents.blocks import next_up, under
from projections.documents.spans import Blank
from projections.documents.templates import say
from projections.documents.text import counted, join
from projections.games.prodigy.cardplay import beyond_the_purse

RAISE_PROMPT = {"card": Blank("CARD"), "by": Blank("N")}
LOSSES_IN_SIGHT = 2
DISCARD = Ask("The card to discard")
# P7: only a change to diamonds has a price.
CHANGED = dict.fromkeys(SUITS, "") | {"D": "A diamond costs a day's wage, if it is set against a card."}
# What may be done before resolving, as the "Next:" line words it.
BEFORE_RESOLVING = {"raise": "`@raise`", "change": "`@change`", "advise": "ask to `@advise`"}


def all_moves(view: View, attempt: Attempt, score: Scorer) -> Iterator[Move]:
    """Where several ways to resolve come to the same, one stands for them all."""
    if _missing_day_rate(view, attempt) is None:
        if attempt.played:
            resistance = visible(view, attempt).revealed
            found = resolutions(attempt.arguments, resistance, conditions_of(view, attempt), score)
            for place, each in enumerate(found):
                # A loss may yet be turned by a raise or a change, which the other ways to lose must not bury.
                rank = FIRST if not each.result.undefeated else RARE if place >= LOSSES_IN_SIGHT else USUAL
                yield _resolve(view, attempt, each)._replace(rank=rank)
            yield from _raises(view, attempt)
        else:
            yield _play(view, attempt)
    yield from _changes(attempt)
    label = f"Abandon {name_of(view, attempt.pc)}'s attempt"
    yield Move(
        _command(attempt, "abandon"),
        label,
        {"why": "called off"},
        prompt=None,
        party=attempt.key,
        asks=USUAL_REASON,
    )


def advice(context: Context, attempts: Iterable[Attempt]) -> Iterator[Hint]:
    """For whoever makes each attempt's choices."""
    for attempt in attempts:
        if context.seat and attempt.pc not in context.seat.pcs:
            continue
        if refusal := _missing_day_rate(context.view, attempt):
            yield Hint(refusal.message if context.seat else with_remedies(refusal))
        else:
            words = "Advice: the best play" if attempt.played else "Advice: which cards to play"
            yield Hint(words, Move(_command(attempt, "advise"), words, party=attempt.key))


def next_in(context: Context, attempt: Attempt) -> Answer:
    """What this actor is prompted to do in an open attempt."""
    view = context.view
    if refusal := _missing_day_rate(view, attempt):
        # The party has moved on since the deal. `status` must still open.
        why = refusal.message if context.seat else with_remedies(refusal)
        return next_report(prompts(context, _changes(attempt)), why)
    resolve = Move(_command(attempt, "resolve"), "Resolve", party=attempt.key)
    first = resolve if attempt.played else _play(view, attempt)
    prompted = prompts(context, [first])
    if not prompted:
        return next_report([], f"It is {name_of(view, attempt.pc)}'s move.")
    if not attempt.played:
        count = len(first.example["played"])
        return next_report(
            prompted, next_up(say("Next: {}, with {} of {:cards}.", prompted[0], count, attempt.hand))
        )
    advise = Move(_command(attempt, "advise"), "Ask for advice", party=attempt.key)
    prompted += prompts(context, [advise, *_raises(view, attempt), *_changes(attempt)])
    commands = [each.command for each in prompted]
    *others, last = (
        say(words) for verb, words in BEFORE_RESOLVING.items() if _command(attempt, verb) in commands
    )
    before = join(" or ", (join(", ", others), last))
    line = next_up(say("Next: {}. Before that you may {}.", prompted[0], before))
    return next_report(prompted, under(*beyond_the_purse(view, attempt)), line)


def _command(attempt: Attempt, verb: str) -> str:
    return f"{NOUNS[attempt.part]} {verb}"


def _missing_day_rate(view: View, attempt: Attempt) -> Refused | None:
    """The refusal that holds the attempt up, if it needs a day rate now and the party's place has none."""
    try:
        if attempt.played:
            day_rate(view, attempt.key)
        else:
            check_could_end(view, attempt)
    except Refused as refusal:
        return refusal
    return None


def _play(view: View, attempt: Attempt) -> Move:
    seen = visible(view, attempt)
    count = len(seen.revealed) + seen.face_down
    return Move(
        _command(attempt, "play"),
        f"Play {counted(count, 'card')} from {name_of(view, attempt.pc)}'s hand",
        example={"played": attempt.hand[:count]},
        choices={"played": list(attempt.hand)},
        prompt={"played": [Blank("CARD")] * count},
        party=attempt.key,
        rank=FIRST,
    )


def _resolve(view: View, attempt: Attempt, resolution: Resolution) -> Move:
    result = resolution.result
    label = (
        say("Resolve: lose, with {:cards} undefeated", result.undefeated)
        if result.undefeated
        else "Resolve: win"
    )
    if resolution.paid:
        label += f", paying {money(view, resolution.paid)}"
    choices = {"beat": [f"{theirs}={yours}" for theirs, yours in resolution.pairs], "lose": list(result.lose)}
    example = {name: cards for name, cards in choices.items() if cards}
    return Move(_command(attempt, "resolve"), label, example, party=attempt.key)


def _improvable(attempt: Attempt) -> list[PlayedCard]:
    return [argument for argument in attempt.arguments if argument.card != JOKER]


def _discards(attempt: Attempt, argument: PlayedCard) -> list[str]:
    return list(dict.fromkeys(attempt.hand[place] for place in discardable(attempt, argument)))


def _changes(attempt: Attempt) -> Iterator[Move]:
    for argument in _improvable(attempt):
        if not argument.raised and (discards := _discards(attempt, argument)):
            yield Move(
                _command(attempt, "change"),
                say(
                    "Discard a card to turn {:card} into {}",
                    argument.card,
                    SUITS[SAME_COLOUR[argument.suit or ""]],
                ),
                example={"card": argument.card, "discard": discards[0]},
                choices={"discard": discards},
                prompt={"card": Blank("CARD"), "discard": Blank("CARD")},
                party=attempt.key,
                asks={"discard": DISCARD},
                about=CHANGED[SAME_COLOUR[argument.suit or ""]],
            )


def _prices(view: View, attempt: Attempt, argument: PlayedCard) -> dict[str, str]:
    """P7: the bribe for a card, by how much more it is raised, as far as the first that the PC could not pay."""
    prices, purse = {}, balance_of(view, attempt.pc)
    for by in range(1, ACE - argument.value + 1):
        bribe = price(argument._replace(raised=argument.raised + by), day_rate(view, attempt.key))
        prices[str(by)] = f"Makes it {argument.value + by}, for {money(view, bribe)}"
        if bribe > purse:
            prices[str(by)] += f", more than {name_of(view, attempt.pc)} has"
            break
    return prices


def _raises(view: View, attempt: Attempt) -> Iterator[Move]:
    command = _command(attempt, "raise")
    for argument in _improvable(attempt):
        room, discards = ACE - argument.value, _discards(attempt, argument)
        if not room or (needs_discard(argument) and not discards):
            continue
        label, example, choices = say("Raise {:card}", argument.card), {"card": argument.card}, {}
        asks = {"discard": DISCARD} if needs_discard(argument) else {}
        if needs_discard(argument):
            label = say("Discard a card to raise {:card}", argument.card)
            example["discard"], choices["discard"] = discards[0], discards
        if argument.suit in RED:
            amounts: dict[str, list[str] | list[int]] = {**choices, "by": list(range(1, room + 1))}
            yield Move(
                command,
                say("{} with money", label),
                {**example, "by": 1},
                amounts,
                RAISE_PROMPT,
                attempt.key,
                asks={**asks, "by": Ask("By how much", _prices(view, attempt, argument))},
                about="The bribe is paid when the attempt is resolved, win or lose.",
            )
            continue
        fighters = [name_of(view, person) for person in unspent_fighters(view, attempt)]
        for by in range(1, min(room, fighters_to_spend(view, attempt)) + 1):
            yield Move(
                command,
                say("{} by {}, with {:#companion}", label, by, by),
                example={**example, "by": by, "using": fighters[:by]},
                choices={**choices, "using": fighters},
                prompt=RAISE_PROMPT,
                party=attempt.key,
                asks={**asks, "using": Ask("Who steps up")},
                about=f"Makes it {argument.value + by}. A companion steps up only once in an attempt.",
            )
