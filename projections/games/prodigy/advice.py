"""Advice in words, with the commands that follow it."""

from typing import NamedTuple

from ledger.engine.view import View
from ledger.games.prodigy.cardplay.advice import BestPlay
from ledger.games.prodigy.cardplay.odds import Odds
from projections.documents.answer import Answer
from projections.documents.blocks import lined_up, under
from projections.documents.spans import Suggestion
from projections.documents.templates import say
from projections.documents.text import Text, Words, cards, counted, join, listed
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


def odds_report(view: View, odds: Odds, play: Suggestion) -> Answer:
    """The best few choices of cards. `play` is the command that plays the first."""
    shown = odds.choices[:CHOICES_SHOWN]
    if odds.deals == 1:
        summary = "Every card is face up:"
        cost = Formatter.of(view).money
        prospects = [
            say("can win, for {}", cost(each.money) if each.money else "no money")
            if each.wins
            else "cannot win"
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
    rows = zip((cards(each.cards) for each in shown), prospects, strict=True)
    data = OddsView(
        [ChoiceView(each.cards, each.wins) for each in shown], odds.deals, odds.exact, [play.line]
    )
    return Answer(data, under(lined_up(rows), lead=summary), say("Next: {}, then ask again.", play))


def _in_words(advice: BestPlay) -> Words | None:
    """The changes and raises, since a button does not show its command's values."""
    discards, steps = iter(advice.discards), []
    for use in advice.uses:
        card = use.argument.card
        if use.changed:
            steps.append(say("discard {:card} to change the suit of {:card}", next(discards), card))
        if use.by:
            discard = say("discard {:card} to ", next(discards)) if use.unlocks else ""
            steps.append(say("{}raise {:card} by {}", discard, card, use.by))
    return say("That is: {}, then resolve.", join(", ", steps)) if steps else None


def advice_report(view: View, advice: BestPlay, commands: list[Suggestion]) -> Answer:
    """What the best play costs and comes to, over the commands that make it."""
    spent: list[Words] = []
    if advice.paid:
        spent.append(Formatter.of(view).money(advice.paid))
    if advice.fighters:
        spent.append(counted(advice.fighters, "companion"))
    if advice.discards:
        spent.append(counted(len(advice.discards), "discard"))
    price = listed(spent) if spent else "nothing"
    if advice.undefeated:
        found = "mildest loss" if advice.complete else "mildest loss found among very many"
        summary: Words = say(
            "It cannot be won. The {} leaves {:cards} undefeated, to bring consequences. You spend {} on the play:",
            found,
            advice.undefeated,
            price,
        )
    else:
        summary = say("The cheapest win costs {}:", price)
    data = AdviceView(
        wins=not advice.undefeated,
        undefeated=list(advice.undefeated),
        paid=advice.paid,
        companions=advice.fighters,
        discards=list(advice.discards),
        complete=advice.complete,
        commands=[each.line for each in commands],
    )
    return Answer(data, under(*map(Text, commands), lead=summary), _in_words(advice))
