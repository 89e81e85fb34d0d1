"""Advice in words, with the commands that follow it."""

from ledger.engine.view import View
from ledger.games.prodigy.cardplay.advice import Advice
from ledger.games.prodigy.cardplay.bout import Bout
from ledger.games.prodigy.cardplay.odds import Odds
from projections import text
from projections.formatting import Formatter
from projections.games.prodigy.cardplay import command
from projections.report import Report

CHOICES_SHOWN = 3


def odds_report(view: View, bout: Bout, odds: Odds) -> Report:
    shown = odds.choices[:CHOICES_SHOWN]
    play = command(view, bout, f"play {' '.join(shown[0].cards)}")
    if odds.deals == 1:
        summary = "Every card is face up:"
        cost = Formatter.of(view).money
        verdicts = [
            f"can win, for {cost(each.money) if each.money else 'no money'}" if each.wins else "cannot win"
            for each in shown
        ]
    else:
        deals = (
            f"the {odds.deals} cards that could be"
            if odds.exact
            else f"a sample of {odds.deals} ways that the cards could lie"
        )
        summary = f"Against {deals} face down, with the best changes and raises:"
        verdicts = [f"can win {each.wins} ({each.wins / odds.deals:.0%})" for each in shown]
    rows = zip((text.cards(each.cards) for each in shown), verdicts, strict=True)
    data = {
        "choices": [{"cards": each.cards, "wins": each.wins} for each in shown],
        "deals": odds.deals,
        "exact": odds.exact,
        "commands": [play],
    }
    return Report(data, [summary, *text.columns(rows, indent="  "), f"Next: `{play}`, then ask again."])


def advice_report(view: View, bout: Bout, advice: Advice) -> Report:
    discards, moves = iter(advice.discards), []
    for use in advice.uses:
        if use.changed:
            moves.append(f"change {use.argument.card} --discard {next(discards)}")
        if use.by:
            moves.append(
                f"raise {use.argument.card} --by {use.by}"
                + (f" --discard {next(discards)}" if use.unlocks else "")
            )
    pairs = advice.pairs if advice.undefeated else []
    choices = [
        *(f"--beat {theirs}={yours}" for theirs, yours in pairs),
        *(f"--lose {card}" for card in advice.lose),
    ]
    moves.append(" ".join(["resolve", *choices]))
    commands = [command(view, bout, move) for move in moves]
    spent = [Formatter.of(view).money(advice.paid)] * bool(advice.paid)
    spent += [text.counted(advice.fighters, "companion")] * bool(advice.fighters)
    spent += [text.counted(len(advice.discards), "discard")] * bool(advice.discards)
    price = text.listed(spent) if spent else "nothing"
    if advice.undefeated:
        found = "mildest loss" if advice.complete else "mildest loss found among very many"
        summary = f"It cannot be won. The {found} costs {price}, and leaves {text.cards(advice.undefeated)} undefeated:"
    else:
        summary = f"The cheapest win costs {price}:"
    data = {
        "wins": not advice.undefeated,
        "undefeated": advice.undefeated,
        "paid": advice.paid,
        "companions": advice.fighters,
        "discards": advice.discards,
        "complete": advice.complete,
        "commands": commands,
    }
    return Report(data, [summary, *(f"  {line}" for line in commands)])
