"""Fate cards and offers in words."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from ledger.engine.view import View
from ledger.games.demon_city import REWARDS
from ledger.games.demon_city.fate import Fate
from ledger.games.demon_city.offers import FateOffer, FateOffers
from ledger.games.demon_city.texts import meaning_of, reward_for
from ledger.journal.entry import Entry
from ledger.world.names import everyone
from ledger.world.sheet import Sheet
from projections.documents.answer import Answer
from projections.documents.blocks import IN_PROGRESS, Items, Section, apart, lined_up, section
from projections.documents.templates import say, suggestion
from projections.documents.text import Words, card, listed
from projections.engine.formatting import Formatter, Phrase, named
from projections.engine.shares import Correction

PHRASES: dict[str, Phrase] = {
    "fate.claimed": "{pc:name} claims {card:card} as a fate card[, giving up {swapped:card}].",
    "fate.forfeited": "So {pc:name} passes on the offer from {foe:name} (entry {offer:entry}).",
    "fate.granted": "{pc:name} is granted the fate card {card:card}[, in place of {swapped:card}][: {why:said}].",
    "fate.lapsed": "{pc:name}'s fate card, {card:card}, lapses.",
    "fate.offer_lapsed": "The offer from {foe:name} (entry {offer:entry}) lapses, with {cards:cards} unclaimed.",
    "fate.offered": lambda t, v: say(
        "On offer: {}. {} chooses first.", t.cards(v["cards"]), t.name(v["pcs"][0])
    ),
    "fate.passed": "{pc:name} passes on the offer from {foe:name}.",
    "fate.revoked": "{pc:name}'s fate card, {card:card}, is revoked[: {why:said}].",
    "fate.reward": "The reward of {card:card}: {text}",
    "fate.used": "{pc:name} uses the fate card {card:card}[ for {purpose:said}].",
}


class HeldCard(NamedTuple):
    """A PC's fate card, and where it was won."""

    pc: Words
    card: str
    reward: str | None
    case: Words | None
    foe: Words | None
    entry: int
    day: int
    session: int | None
    happened: str | None
    declared: bool


class ShownOffer(NamedTuple):
    kind: str
    entry: int
    party: Words
    case: Words
    foe: Words
    cards: list[str]
    rewards: dict[str, str | None]
    first: Words | None
    waiting: Sequence[Words]


class OpenOffers(NamedTuple):
    offers: list[ShownOffer]


class FateList(NamedTuple):
    fates: dict[str, str | None]
    held: list[HeldCard]


class FateStatus(NamedTuple):
    in_progress: list[ShownOffer]
    fates: Mapping[str, str | None] = {}


class FateOnSheet(NamedTuple):
    """`fate` is the newest. Only a house rule allows `older_fates`."""

    fate: HeldCard
    older_fates: Sequence[HeldCard] = ()


def _held(view: View, pc: str) -> list[HeldCard]:
    found = []
    for won in view.load(Fate, pc).held:
        header = view.entry(won["entry"]).header
        found.append(
            HeldCard(
                pc=named(view, pc),
                card=won["card"],
                reward=reward_for(view, won["card"]),
                case=won["case"] and named(view, won["case"]),
                foe=won["foe"] and named(view, won["foe"]),
                entry=won["entry"],
                day=header.day,
                session=header.session,
                happened=header.happened,
                declared=won["declared"],
            )
        )
    return found


def in_its_spirit(view: View, which: str) -> str:
    """For a card that no table gives a reward: something for the Host to make one from."""
    return f"a turn of luck, to do with {meaning_of(view, which)}"


def unlisted_rewards(view: View, offered: Iterable[str]) -> Answer:
    """What to make of those of these cards that have no reward."""
    unlisted = [each for each in offered if reward_for(view, each) is None]
    return Answer().note(
        *(say("{:card} lists no reward, so it is {}.", each, in_its_spirit(view, each)) for each in unlisted)
    )


def _lines(view: View, fates: Mapping[str, list[HeldCard]]) -> Items:
    formatter = Formatter.of(view)
    rows: list[tuple[Words, Words]] = []
    for name, cards in fates.items():
        if not cards:
            rows.append((name, "no fate card"))
        for held in cards:
            how = "declared" if held.declared else "won"
            when = (held.happened or f"day {held.day}").replace(":", " ")
            template = "{card:card}, {how}[ from {foe}][ in {case}] ({when}, entry {entry:entry})"
            rows.append((name, formatter.fill(template, held._asdict(), how=how, when=when)))
            rows.append(("", f"Reward: {held.reward or in_its_spirit(view, held.card)}"))
    return lined_up(rows)


def open_offers(view: View, party: str | None = None) -> list[FateOffer]:
    books = (view.load(FateOffers, each.key) for each in everyone(view, "party") if party in (None, each.key))
    return [offer for book in books for offer in book if offer.is_open]


def _offers(view: View, offers: list[FateOffer]) -> tuple[list[ShownOffer], list[Section]]:
    found, lines = [], []
    for offer in offers:
        shown = ShownOffer(
            kind="offer",
            entry=offer.number,
            party=named(view, offer.book.key),
            case=named(view, offer.case),
            foe=named(view, offer.foe),
            cards=offer.left,
            rewards={each: reward_for(view, each) for each in offer.left},
            first=offer.first and named(view, offer.first),
            waiting=[named(view, pc) for pc in offer.waiting],
        )
        rewards = lined_up(
            (card(each), text or in_its_spirit(view, each)) for each, text in shown.rewards.items()
        )
        title = say("On offer from {} (entry {:entry})", shown.foe, offer.number)
        found.append(shown)
        lines.append(section(IN_PROGRESS, title, rewards, say("To choose: {}.", choosers(view, offer))))
    return found, lines


def offers_report(view: View, offers: list[FateOffer]) -> Answer:
    shown, lines = _offers(view, offers)
    return Answer(OpenOffers(shown), *lines)


def choosers(view: View, offer: FateOffer) -> Words:
    """Who has yet to choose, such as "Vane, then Mira and Oto"."""
    names = [named(view, pc) for pc in offer.waiting]
    return say("{}, then {}", names[0], listed(names[1:])) if offer.first and names[1:] else listed(names)


def _fates(view: View, party: str | None) -> dict[str, list[HeldCard]]:
    pcs = (pc for pc in everyone(view, "pc") if party in (None, view.load(Sheet, pc.key).party))
    return {pc.name: held for pc in pcs if (held := _held(view, pc.key)) or not pc.retired}


def _cards(fates: Mapping[str, list[HeldCard]]) -> dict[str, str | None]:
    """Each PC's newest."""
    return {name: held[-1].card if held else None for name, held in fates.items()}


def fate_list(view: View, party: str | None) -> Answer:
    fates = _fates(view, party)
    held = [each for cards in fates.values() for each in cards]
    report = Answer(FateList(_cards(fates), held), _lines(view, fates))
    report.add(offers_report(view, open_offers(view, party)))
    if any(each.reward is None for each in held):
        report.say(apart(say("Bring in the rewards' texts with `import table FILE --name {}`.", REWARDS)))
    return report


def status(view: View) -> Answer:
    offers, lines = _offers(view, open_offers(view))
    fates = {name: held for name, held in _fates(view, None).items() if held}
    return Answer(
        FateStatus(offers, _cards(fates)), *lines, section("cards", "Fate cards", _lines(view, fates))
    )


def sheet(view: View, ref: str, gm: bool) -> Answer:
    report = Answer()
    if held := _held(view, ref):
        report.add(
            Answer(
                FateOnSheet(held[-1], tuple(held[:-1])),
                section("card", "Fate card", _lines(view, {"": held})),
            )
        )
    if offers := [offer for offer in open_offers(view) if offer.is_open_to(ref)]:
        report.add(offers_report(view, offers))
    return report


def loose_ends(view: View, ref: str) -> list[Words]:
    told = "The fate card {:card}: it lapses when the next case opens, or now with `fate revoke`."
    return [say(told, held) for held in view.load(Fate, ref).cards]


def corrections(view: View, entry: Entry) -> list[Correction]:
    found = []
    # Newest first, so that a swap's new card is revoked before its old one is granted again.
    for row, fields in reversed(entry.facts("fate.gained", "fate.lost")):
        pc = row.originator_id.partition(":")[2]
        name, which, held = named(view, pc), fields["card"], view.load(Fate, pc).held
        if row.topic == "fate.lost":
            what = say("{}'s fate card {:card} was {}.", name, which, fields["how"])
            found.append(Correction("fate card", what, suggestion("fate grant {} {}", name, which)))
        elif any(won["entry"] == entry.number for won in held):
            command = suggestion("fate revoke {} {}" if len(held) > 1 else "fate revoke {}", name, which)
            found.append(Correction("fate card", say("{} got the fate card {:card}.", name, which), command))
        else:
            found.append(
                Correction(
                    "fate card", say("{} got the fate card {:card}, and no longer has it.", name, which), None
                )
            )
    return found
