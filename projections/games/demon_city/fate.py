"""Fate cards and offers in words."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from ledger.engine.view import View
from ledger.games.demon_city import REWARDS
from ledger.games.demon_city.fate import Fate
from ledger.games.demon_city.offers import FateOffer, FateOffers
from ledger.games.demon_city.texts import meaning_of, reward_for
from ledger.journal.entry import Entry
from ledger.world.names import everyone, name_of
from ledger.world.sheet import Sheet
from projections.documents.quoting import quote
from projections.documents.report import Report
from projections.documents.text import card, columns, listed, section
from projections.engine.formatting import Formatter, Phrase
from projections.engine.shares import Correction

PHRASES: dict[str, Phrase] = {
    "fate.claimed": "{pc:name} claims {card:card} as a fate card[, giving up {swapped:card}].",
    "fate.forfeited": "So {pc:name} passes on the offer from {foe:name} (entry {offer}).",
    "fate.granted": "{pc:name} is granted the fate card {card:card}[, in place of {swapped:card}][: {why}].",
    "fate.lapsed": "{pc:name}'s fate card, {card:card}, lapses.",
    "fate.offer_lapsed": "The offer from {foe:name} (entry {offer}) lapses, with {cards:cards} unclaimed.",
    "fate.offered": lambda t, v: f"On offer: {t.cards(v['cards'])}. {t.name(v['pcs'][0])} chooses first.",
    "fate.passed": "{pc:name} passes on the offer from {foe:name}.",
    "fate.revoked": "{pc:name}'s fate card, {card:card}, is revoked[: {why}].",
    "fate.reward": "The reward of {card:card}: {text}",
    "fate.used": "{pc:name} uses the fate card {card:card}[ for {purpose}].",
}


class HeldCard(NamedTuple):
    """A PC's fate card, and where it was won."""

    pc: str
    card: str
    reward: str | None
    case: str | None
    foe: str | None
    entry: int
    day: int
    session: int | None
    happened: str | None
    declared: bool


class ShownOffer(NamedTuple):
    kind: str
    entry: int
    party: str
    case: str
    foe: str
    cards: list[str]
    rewards: dict[str, str | None]
    first: str | None
    waiting: list[str]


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
                pc=name_of(view, pc),
                card=won["card"],
                reward=reward_for(view, won["card"]),
                case=won["case"] and name_of(view, won["case"]),
                foe=won["foe"] and name_of(view, won["foe"]),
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


def unlisted_rewards(view: View, offered: Iterable[str]) -> Report:
    """What to make of those of these cards that have no reward."""
    unlisted = [each for each in offered if reward_for(view, each) is None]
    return Report(
        lines=[f"  {card(each)} lists no reward, so it is {in_its_spirit(view, each)}." for each in unlisted]
    )


def _lines(view: View, fates: Mapping[str, list[HeldCard]]) -> list[str]:
    formatter, rows = Formatter.of(view), []
    for name, cards in fates.items():
        if not cards:
            rows.append((name, "no fate card"))
        for held in cards:
            how = "declared" if held.declared else "won"
            when = (held.happened or f"day {held.day}").replace(":", " ")
            template = f"{{card:card}}, {how}[ from {{foe}}][ in {{case}}] ({when}, entry {{entry}})"
            rows.append((name, formatter.fill(template, held._asdict())))
            rows.append(("", f"Reward: {held.reward or in_its_spirit(view, held.card)}"))
    return columns(rows)


def open_offers(view: View, party: str | None = None) -> list[FateOffer]:
    books = (view.load(FateOffers, each.key) for each in everyone(view, "party") if party in (None, each.key))
    return [offer for book in books for offer in book if offer.is_open]


def _offers(view: View, offers: list[FateOffer]) -> tuple[list[ShownOffer], list[str]]:
    found, lines = [], []
    for offer in offers:
        shown = ShownOffer(
            kind="offer",
            entry=offer.number,
            party=name_of(view, offer.book.key),
            case=name_of(view, offer.case),
            foe=name_of(view, offer.foe),
            cards=offer.left,
            rewards={each: reward_for(view, each) for each in offer.left},
            first=offer.first and name_of(view, offer.first),
            waiting=[name_of(view, pc) for pc in offer.waiting],
        )
        rewards = columns(
            (card(each), text or in_its_spirit(view, each)) for each, text in shown.rewards.items()
        )
        title = f"On offer from {shown.foe} (entry {offer.number})"
        found.append(shown)
        lines += section(title, [*rewards, f"To choose: {choosers(view, offer)}."])
    return found, lines


def offers_report(view: View, offers: list[FateOffer]) -> Report:
    shown, lines = _offers(view, offers)
    return Report(OpenOffers(shown), lines)


def choosers(view: View, offer: FateOffer) -> str:
    """Who has yet to choose, such as "Vane, then Mira and Oto"."""
    names = [name_of(view, pc) for pc in offer.waiting]
    return f"{names[0]}, then {listed(names[1:])}" if offer.first and names[1:] else listed(names)


def _fates(view: View, party: str | None) -> dict[str, list[HeldCard]]:
    pcs = (pc for pc in everyone(view, "pc") if party in (None, view.load(Sheet, pc.key).party))
    return {pc.name: held for pc in pcs if (held := _held(view, pc.key)) or not pc.retired}


def _cards(fates: Mapping[str, list[HeldCard]]) -> dict[str, str | None]:
    """Each PC's newest."""
    return {name: held[-1].card if held else None for name, held in fates.items()}


def fate_list(view: View, party: str | None) -> Report:
    fates = _fates(view, party)
    held = [each for cards in fates.values() for each in cards]
    report = Report(FateList(_cards(fates), held), _lines(view, fates))
    report.add(offers_report(view, open_offers(view, party)))
    if any(each.reward is None for each in held):
        report.say("", f"Bring in the rewards' texts with `campaign import table FILE --name {REWARDS}`.")
    return report


def status(view: View) -> Report:
    offers, lines = _offers(view, open_offers(view))
    fates = {name: held for name, held in _fates(view, None).items() if held}
    return Report(FateStatus(offers, _cards(fates)), [*lines, *section("Fate cards", _lines(view, fates))])


def sheet(view: View, ref: str, gm: bool) -> Report:
    report = Report()
    if held := _held(view, ref):
        report.add(
            Report(FateOnSheet(held[-1], tuple(held[:-1])), section("Fate card", _lines(view, {"": held})))
        )
    if offers := [offer for offer in open_offers(view) if offer.is_open_to(ref)]:
        report.add(offers_report(view, offers))
    return report


def loose_ends(view: View, ref: str) -> list[str]:
    hint = "it lapses when the next case opens, or now with `campaign fate revoke`."
    return [f"The fate card {held}: {hint}" for held in view.load(Fate, ref).cards]


def corrections(view: View, entry: Entry) -> list[Correction]:
    found = []
    # Newest first, so that a swap's new card is revoked before its old one is granted again.
    for row, fields in reversed(entry.facts("fate.gained", "fate.lost")):
        pc = row.originator_id.partition(":")[2]
        name, which, held = name_of(view, pc), fields["card"], view.load(Fate, pc).held
        if row.topic == "fate.lost":
            what = f"{name}'s fate card {card(which)} was {fields['how']}."
            found.append(Correction("fate card", what, f"fate grant {quote(name)} {quote(which)}"))
        elif any(won["entry"] == entry.number for won in held):
            command = f"fate revoke {quote(name)}" + (f" {quote(which)}" if len(held) > 1 else "")
            found.append(Correction("fate card", f"{name} got the fate card {card(which)}.", command))
        else:
            found.append(
                Correction(
                    "fate card", f"{name} got the fate card {card(which)}, and no longer has it.", None
                )
            )
    return found
