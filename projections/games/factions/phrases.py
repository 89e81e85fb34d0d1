"""The words for each step of faction play."""

from collections.abc import Callable, Iterable

from ledger.games.factions.rules import BOTH, FACTION, GM
from ledger.games.factions.turn import Trump
from ledger.journal.encoding import Json
from ledger.world.names import WORLD
from projections.documents.spans import Name
from projections.documents.templates import say
from projections.documents.text import Words, listed, name_text, plain, spans_of
from projections.engine.formatting import Formatter, Phrase

SIDES = {FACTION: "the faction", GM: "the GM", BOTH: "each side"}
TELLERS = {FACTION: "the players", GM: "the GM"}
REASONS = {
    "ace": "{card:card} is an ace, so it beats {against:card}.",
    "later_ace": "{card:card} is the later ace, so it cancels {against:card}.",
    "off_suit": "{against:card} is out of suit, so it loses to {card:card}.",
    "higher": "{card:card}, worth {value}, beats {against:card}, worth {beaten_value}.",
    "heart": "{card:card} is a heart card played against the garrison, so {against:card} cannot win.",
    "tie": "Both are worth {value}, so the lead, {card:card}, wins.",
}


def position(is_reversed: bool) -> str:
    """Which way up a card lies."""
    return "Reversed" if is_reversed else "Normal"


def trumps_line(trumps: Iterable[Trump]) -> Words:
    return listed(say("{:card} ({})", each.card, position(each.reversed)) for each in trumps)


def _opening(side: Words) -> Words:
    """As it starts a sentence."""
    first = spans_of(side)[0]
    if isinstance(first, Name):
        return name_text(first.text[0].upper() + first.text[1:], first.ref)
    return plain(side)[0].upper() + plain(side)[1:]


def _worded(template: str) -> Callable[[Formatter, Json], Words]:
    """A template in which sides, owners and positions are put into words."""

    def phrase(formatter: Formatter, values: Json) -> Words:
        words: Json = {
            key: "the GM" if values[key] == WORLD else formatter.name(values[key])
            for key in ("owner", "was")
            if key in values
        }
        if "side" in values:
            side = words.get("owner") or SIDES[values["side"]]
            words |= {"side": side, "Side": _opening(side)}
        if "reversed" in values:
            words["reversed"] = position(values["reversed"])
        if "kind" in values:
            words["kind"] = values["kind"].title()
        if "trumps" in values:
            words["trumps"] = trumps_line(Trump(**each) for each in values["trumps"])
        return formatter.fill(template, values | words)

    return phrase


def _move(verb: str) -> Phrase:
    def phrase(formatter: Formatter, values: Json) -> Words:
        who = "For the GM, the ledger" if values["auto"] and "owner" not in values else "{Side}"
        return _worded(who + " {verb} {card:card}[ with {asset:name} ({asset_card:card})].")(
            formatter, values | {"verb": verb}
        )

    return phrase


def _story(formatter: Formatter, values: Json) -> Words:
    told = values | {"tellers": listed(TELLERS[side] for side in values["tellers"])}
    return formatter.fill(
        "The story of {cards:cards} in turn {turn} of {faction:name}, by {tellers}: {text:said}", told
    )


def _founded(formatter: Formatter, values: Json) -> Words:
    kind = "NPC faction" if values["npc"] else "faction"
    return formatter.fill(
        "The {kind} {faction:name} is founded[, with {amount:money} in its coffers].", values, kind=kind
    )


PHRASES: dict[str, Phrase] = {
    "faction.aligned": "The garrison ({garrison:names}) has a net alignment of {net}, so it is {alignment}.",
    "faction.answered": _move("plays"),
    "faction.ante_returned": "{card:card} is the faction's first winning diamond: {amount:money} comes back to the coffers.",
    "faction.anted": "The ante is {amount:money}: {percent}% of the {coffers:money} in the coffers.",
    "faction.asset_granted": _worded("{asset:name} ({card:card}) is granted to {owner} as an Asset."),
    "faction.asset_lost": _worded(
        "{asset:name} ({card:card}) is no longer an Asset of {owner}[: {why:said}]."
    ),
    "faction.asset_passed": _worded("{asset:name} passes from {was} to {owner}[: {why:said}]."),
    "faction.asset_revoked": _worded("{asset:name} ({card:card}) is revoked from {owner}[: {why:said}]."),
    "faction.asset_tied": "{asset:name} is tied to {who:name}, and serves only while they are in the garrison.",
    "faction.asset_untied": "{asset:name} is no longer tied to {who:name}.",
    "faction.assumed": _worded(
        "{card:card} is Assumed as {asset:name}, an Asset of {owner} from the next turn."
    ),
    "faction.automated": lambda t, v: (
        "The ledger plays the GM's side from here." if v["on"] else "The GM plays their own side from here."
    ),
    "faction.dealt": lambda t, v: t.fill(
        "{faction:name} is dealt {cards:cards}, and {rival:name} {against:cards}."
        if "rival" in v
        else "The faction is dealt {cards:cards}, and the GM {against:cards}.",
        v,
    ),
    "faction.disbanded": "The faction {faction:name} is disbanded[: {why:said}].",
    "faction.drew_on": _worded('It draws on {who:name}\'s {kind} "{text:said}".'),
    "faction.flipped": _worded("{Side} gives up {card:card}, and {trump:card} is now {reversed}."),
    "faction.founded": _founded,
    "faction.garrisoned": "{who:name} enters the garrison of {faction:name}[, paying dues of {dues:money}].",
    "faction.gm_aligned": "The GM's d3 shows {face}, so that side is {alignment}.",
    "faction.jokers": lambda t, v: _worded(
        "{Side} plays " + ("both Jokers." if v["count"] == 2 and v["side"] != BOTH else "a Joker.")
    )(t, v),
    "faction.judged": lambda t, v: t.fill(REASONS[v["reason"]], v),
    "faction.leans": "{faction:name} is {alignment}.",
    "faction.led": _move("leads"),
    "faction.newcomer": _worded(
        "{card:card} is a winning court card: {side} may bring in a new NPC or faction."
    ),
    "faction.realigned": "{faction:name} is {alignment} from now on.",
    "faction.recalled": "{who:name} leaves the garrison of {faction:name}.",
    "faction.rolled": _worded("{Side} rolls {dice}: {faces:numbers} makes {total}, for a hand of {size}."),
    "faction.story": _story,
    "faction.swapped": _worded("{Side} swaps the Trumps, to {trumps}."),
    "faction.trait_dropped": _worded('{who:name} gives up the {kind} "{text:said}".'),
    "faction.trait_gained": _worded('{who:name} gains the {kind} "{text:said}".'),
    "faction.trick": _worded("Trick {trick} goes to {owner}."),
    "faction.trump": _worded("The d22 shows {face}: the Trump is {card:card}, {reversed}."),
    "faction.turn_abandoned": "Turn {turn} of {faction:name} is abandoned: {why:said}.",
    "faction.turn_began": "Turn {turn} of {faction:name} begins[, against {rival:name}].",
    "faction.turn_ended": "Turn {turn} of {faction:name} is over, with {won:#trick} won and {lost} lost.",
}
