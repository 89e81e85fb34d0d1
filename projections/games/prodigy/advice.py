"""Advice in words, with the commands that follow it."""

from typing import NamedTuple

from ledger.engine.view import View
from ledger.games.prodigy.cardplay.advice import BestPlay
from ledger.games.prodigy.cardplay.odds import Odds
from projections.documents import text
from projections.documents.report import Report
from projections.engine.formatting import Formatter

CHOICES_SHOWN = 3


class ChoiceView(NamedTuple):
    cards: list[str]
    wins: int


class OddsView(NamedTuple):
    choices: list[ChoiceView]
    deals: int
    exact: bool
    commands: list[str]


class AdviceView(NamedTuple):
    wins: bool
    undefeated: list[str]
    paid: int
    companions: int
    discards: list[str]
    complete: bool
    commands: list[str]


def odds_report(view: View, odds: Odds, play: str) -> Report:
    """The best few choices of cards. `play` is the command that plays the first."""
    shown = odds.choices[:CHOICES_SHOWN]
    if odds.deals == 1:
        summary = "Every card is face up:"
        cost = Formatter.of(view).money
        prospects = [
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
        prospects = [f"can win {each.wins} ({each.wins / odds.deals:.0%})" for each in shown]
    rows = zip((text.cards(each.cards) for each in shown), prospects, strict=True)
    data = OddsView([ChoiceView(each.cards, each.wins) for each in shown], odds.deals, odds.exact, [play])
    return Report(data, [summary, *text.columns(rows, indent="  "), f"Next: `{play}`, then ask again."])


def advice_report(view: View, advice: BestPlay, commands: list[str]) -> Report:
    """What the best play costs and comes to, over the commands that make it."""
    spent = []
    if advice.paid:
        spent.append(Formatter.of(view).money(advice.paid))
    if advice.fighters:
        spent.append(text.counted(advice.fighters, "companion"))
    if advice.discards:
        spent.append(text.counted(len(advice.discards), "discard"))
    price = text.listed(spent) if spent else "nothing"
    if advice.undefeated:
        found = "mildest loss" if advice.complete else "mildest loss found among very many"
        summary = (
            f"It cannot be won. The {found} leaves {text.cards(advice.undefeated)} undefeated, "
            f"to bring consequences. You spend {price} on the play:"
        )
    else:
        summary = f"The cheapest win costs {price}:"
    data = AdviceView(
        wins=not advice.undefeated,
        undefeated=list(advice.undefeated),
        paid=advice.paid,
        companions=advice.fighters,
        discards=list(advice.discards),
        complete=advice.complete,
        commands=commands,
    )
    return Report(data, [summary, *(f"  {line}" for line in commands)])
