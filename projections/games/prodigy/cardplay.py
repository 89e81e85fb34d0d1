"""The table during an attempt of any skill."""

from collections.abc import Iterator
from typing import NamedTuple

from ledger.cards.pile import Pile
from ledger.cards.playing import SUITS
from ledger.engine.view import View
from ledger.games.prodigy.cardplay.attempt import RESISTANCE, Attempt, described
from ledger.games.prodigy.cardplay.companions import fighters_to_spend, present
from ledger.games.prodigy.cardplay.opening import day_rate, resistance_of, visible
from ledger.games.prodigy.cardplay.outcomes import Visible
from ledger.games.prodigy.cardplay.rules import PlayedCard, price
from ledger.games.prodigy.cardplay.tiers import Trial
from ledger.journal.encoding import Json
from ledger.money.purse import balance_of
from ledger.values import Inline
from ledger.world.names import everyone
from projections.documents.answer import Answer, warning
from projections.documents.blocks import IN_PROGRESS, labelled
from projections.documents.templates import say, suggestion
from projections.documents.text import Words, card, cards, join
from projections.engine.formatting import Formatter, Phrase, named


class PlayedView(NamedTuple):
    card: str
    suit: str | None
    value: int


class AttemptView(NamedTuple):
    kind: str
    status: str
    entry: int
    pc: Words
    party: Words
    visible: Inline[Visible]
    played: list[PlayedView]
    fighters_to_spend: int
    # Secret until the cards have been played.
    against: list[str] | None = None


MOST_LOOKED_BACK = 8


def _argument(argument: Json) -> Words:
    """A played card, with what it has become."""
    dealt = described(PlayedCard.of(argument["card"]))
    changed = f" (as {argument['value']} of {SUITS[argument['suit']]})" if argument != dealt else ""
    return card(argument["card"]) + changed


def _beats(why: str) -> Phrase:
    return lambda t, v: (
        _argument(v["argument"])
        + t.fill(" beats {card:card}{why:said}", v, why=why)
        + (", by the player's choice" if v["own"] else "")
        + "."
    )


def _suited(template: str, field: str) -> Phrase:
    return lambda t, v: t.fill(template, v | {field: SUITS[v[field]]})


PHRASES: dict[str, Phrase] = {
    "cardplay.backed": "{pc:name} raises {card:card} to {value}[, backed by {by:names}].",
    "cardplay.beats_by_joker": _beats(", as any card does"),
    "cardplay.beats_by_overrule": _beats(" on the GM's word"),
    "cardplay.beats_by_suit": _beats(" in its own suit"),
    "cardplay.beats_by_trump": _beats(" as a trump"),
    "cardplay.blind": "With no Grokist tier, {pc:name} does not learn the trump.",
    "cardplay.bought": "{pc:name} raises {card:card} to {value}, which costs {price:money} if it is used.",
    "cardplay.bribe": "{card:card} costs {price:money}: the day rate[ of {rate:money}, doubled {raised:#time}].",
    "cardplay.changed": _suited("{pc:name} discards {discard:card} to turn {card:card} into {suit}.", "suit"),
    "cardplay.first_ace": "The first card is an ace, {card:card}, so it fails at once.",
    "cardplay.first_joker": "The first card is a Joker, so it succeeds at once.",
    "cardplay.grokked": _suited("Grokist turns up {cards:cards}, so {trump} are trump.", "trump"),
    "cardplay.hand": lambda t, v: t.fill(
        "At {skill} {tier}, {pc:name} draws {cards:cards}.", v | {"skill": v["skill"].title()}
    ),
    "cardplay.idle_bribe": "{card:card} beats nothing, but it was played, so it costs {price:money}.",
    "cardplay.outnumbered": "With {held:#card} against {needed}, it fails at once.",
    "cardplay.played": "{pc:name} plays {cards:cards} against {against:cards}.",
    "cardplay.put_back": "With no tier, {card:card} goes back and another is drawn.",
    "cardplay.resisted": "At tier {tier}, the resistance is {cards:cards}.",
    "cardplay.stands": "Nothing is left that beats {card:card}.",
    "cardplay.too_dear": "{card:card} would cost {price:money} more, which a purse of {purse:money} cannot meet.",
    "cardplay.trump": _suited("The first card makes {trump} trump.", "trump"),
    "cardplay.unlocked": "{discard:card} is discarded so that {card:card} can be raised.",
}


def latest_attempts(view: View, part: str) -> list[Attempt]:
    """Each party's latest, if it is of this part, in the order of the parties."""
    attempts = (view.load(Attempt, party.key) for party in everyone(view, "party"))
    return [attempt for attempt in attempts if attempt.status and attempt.part == part]


def last_of_each_party(view: View, part: str) -> Iterator[Attempt]:
    """Each party's last attempt of this part, even if a few of the other part have followed it."""
    for party in everyone(view, "party"):
        attempt = view.load(Attempt, party.key)
        for _ in range(MOST_LOOKED_BACK):
            if not attempt.entry or attempt.part == part:
                break
            attempt = view.as_of(attempt.entry - 1).load(Attempt, party.key)
        if attempt.status and attempt.part == part:
            yield attempt


def open_attempts(view: View, part: str) -> list[Attempt]:
    return [attempt for attempt in latest_attempts(view, part) if attempt.is_open]


def small_hand(view: View, trial: Trial) -> Answer:
    """P4: a warning, if the PC would draw fewer cards than resist. Tiers and waiting effects are no secret."""
    held, tier = trial.expected(view)
    name, needed = named(view, trial.pc), max(tier, 1)
    if held >= needed:
        return Answer()
    raising = suggestion("pc set {} --skill {}={}", name, trial.skill, needed)
    return warning(
        say(
            "{} draws {:#card} against {}, and can win only if the first card is a Joker. "
            "(P4) A hand is as large as the {} tier. Raise it with {}.",
            name,
            held,
            needed,
            trial.skill,
            raising,
        )
    )


def beyond_the_purse(view: View, attempt: Attempt) -> list[Words]:
    """A warning for each played card that the PC could not pay for."""
    rate = day_rate(view, attempt.key)
    purse, formatter = balance_of(view, attempt.pc), Formatter.of(view)
    return [
        say(
            "{:card} would cost {} and {} has {}, so as it is it beats nothing. (P7)",
            each.card,
            formatter.money(price(each, rate)),
            formatter.name(attempt.pc),
            formatter.money(purse),
        )
        for each in attempt.arguments
        if price(each, rate) > max(purse, 0)
    ]


def attempt_report(view: View, attempt: Attempt, title: Words, prompt: Answer, *, gm: bool) -> Answer:
    """The cards on the table, under a title and over the prompt for what comes next."""
    seen, formatter = visible(view, attempt), Formatter.of(view, gm=gm)
    spares = [attempt.hand[place] for place in attempt.spares]
    companions, fighters = present(view, attempt), fighters_to_spend(view, attempt)
    data = AttemptView(
        kind=attempt.part,
        status=attempt.status,
        entry=attempt.entry,
        pc=named(view, attempt.pc),
        party=named(view, attempt.key),
        visible=seen,
        played=[PlayedView(each.card, SUITS.get(each.suit or ""), each.value) for each in attempt.arguments],
        fighters_to_spend=fighters,
        against=resistance_of(view, attempt) if gm or attempt.played else None,
    )
    rows = [
        ("Against", formatter.cards(view.load(Pile, attempt.pile).zone(RESISTANCE))),
        ("Trump", seen.trump or "not known"),
        ("Played", join(", ", (_argument(described(each)) for each in attempt.arguments))),
        ("In hand", cards(spares)),
        (
            "Companions",
            say("{}; {} can raise a club", formatter.names(companions), fighters) if companions else "",
        ),
    ]
    shown = Answer(data, labelled(rows)).add(prompt)
    return shown.as_section(IN_PROGRESS, say("{} (entry {:entry})", title, attempt.entry))
