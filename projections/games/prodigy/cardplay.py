"""The table during a bout of any skill, and the moves that can be made next."""

from ledger.cards.pile import Pile
from ledger.cards.playing import SUITS
from ledger.engine.view import View
from ledger.errors import Refused
from ledger.games.prodigy.cardplay.bout import RESISTANCE, Bout, described
from ledger.games.prodigy.cardplay.companions import fighters_to_spend, present
from ledger.games.prodigy.cardplay.opening import day_rate, in_sight, noun_for, resistance_of
from ledger.games.prodigy.cardplay.rules import Argument, price
from ledger.journal.encoding import Json
from ledger.money.purse import balance_of
from ledger.world.names import everyone, name_of
from ledger.world.parties import party_option
from projections import text
from projections.formatting import Formatter, Phrase
from projections.report import Report


def _argument(argument: Json) -> str:
    """A played card, with what it has become."""
    dealt = described(Argument.of(argument["card"]))
    changed = f" (as {argument['value']} of {SUITS[argument['suit']]})" if argument != dealt else ""
    return text.card(argument["card"]) + changed


def _beats(why: str) -> Phrase:
    return lambda t, v: (
        _argument(v["argument"])
        + t.fill(f" beats {{card:card}}{why}", v)
        + ", by the player's choice" * v["own"]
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
    "cardplay.outnumbered": "With {held:#card} against {needed}, it fails at once.",
    "cardplay.played": "{pc:name} plays {cards:cards} against {against:cards}.",
    "cardplay.put_back": "With no tier, {card:card} goes back and another is drawn.",
    "cardplay.resisted": "At tier {tier}, the resistance is {cards:cards}.",
    "cardplay.stands": "Nothing is left that beats {card:card}.",
    "cardplay.too_dear": "{card:card} would cost {price:money} more, which a purse of {purse:money} cannot meet.",
    "cardplay.trump": _suited("The first card makes {trump} trump.", "trump"),
    "cardplay.unlocked": "{discard:card} is discarded so that {card:card} can be raised.",
}


def command(view: View, bout: Bout, words: str) -> str:
    return f"campaign {noun_for(bout)} {words}{party_option(view, bout.key)}"


def open_bouts(view: View, noun: str) -> list[Bout]:
    bouts = (view.load(Bout, party.key) for party in everyone(view, "party"))
    return [bout for bout in bouts if bout.is_open and noun_for(bout) == noun]


def after_ending(outcome: Json) -> Report:
    if not outcome["consequences"]:
        return Report({"next": []})
    listing = "campaign consequence list"
    return Report({"next": [listing]}, [f"Next: `{listing}` says how each consequence is settled."])


def _beyond_the_purse(view: View, bout: Bout) -> list[str]:
    try:
        rate = day_rate(view, bout.key)
    except Refused as refusal:
        # The party has moved on since the deal. `status` must still open.
        return [f"{refusal.message} {refusal.hint}"]
    purse, formatter = balance_of(view, bout.pc), Formatter.of(view)
    return [
        f"  {text.card(each.card)} would cost {formatter.money(price(each, rate))} and {formatter.name(bout.pc)} has "
        f"{formatter.money(purse)}, so as it is it beats nothing. (P7)"
        for each in bout.arguments
        if price(each, rate) > max(purse, 0)
    ]


def next_moves(view: View, bout: Bout) -> Report:
    if not bout.played:
        count = len(view.load(Pile, bout.pile).zone(RESISTANCE))
        play = command(view, bout, "play" + " CARD" * count)
        return Report({"next": [play]}, [f"Next: `{play}`, with {count} of {text.cards(bout.hand)}."])
    moves = [
        command(view, bout, words)
        for words in ("resolve", "advise", "raise CARD --by N", "change CARD --discard CARD")
    ]
    return Report(
        {"next": moves},
        [
            *_beyond_the_purse(view, bout),
            f"Next: `{moves[0]}`. Before that you may `raise`, `change` or ask to `advise`.",
        ],
    )


def table(view: View, bout: Bout, *, gm: bool) -> Report:
    seen, formatter = in_sight(view, bout), Formatter.of(view, gm=gm)
    spares = [bout.hand[place] for place in bout.spares]
    companions, fighters = present(view, bout), fighters_to_spend(view, bout)
    data = {
        "status": bout.status,
        "entry": bout.entry,
        "pc": name_of(view, bout.pc),
        "party": name_of(view, bout.key),
        **seen,
        "played": [described(each) | {"suit": SUITS.get(each.suit or "")} for each in bout.arguments],
        "fighters_to_spend": fighters,
        **({"against": resistance_of(view, bout)} if gm or bout.played else {}),
    }
    rows = [
        ("Against", formatter.cards(view.load(Pile, bout.pile).zone(RESISTANCE))),
        ("Trump", seen["trump"] or "not known"),
        ("Played", ", ".join(_argument(described(each)) for each in bout.arguments)),
        ("In hand", text.cards(spares)),
        ("Companions", companions and f"{formatter.names(companions)}; {fighters} can raise a club"),
    ]
    return Report(data, text.columns(row for row in rows if row[1])).add(next_moves(view, bout))
