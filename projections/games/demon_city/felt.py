"""Each open case and each open offer, as it lies on the table."""

from collections.abc import Iterator

from ledger.engine.view import View
from ledger.games.demon_city.case import Case, latest_case, open_cases
from ledger.games.demon_city.rules import carried_value
from ledger.games.demon_city.scene import Scene
from ledger.games.demon_city.texts import reward_for
from ledger.journal.encoding import Json
from ledger.world.names import everyone
from ledger.world.parties import has_several_parties
from projections.cards.felt import InPlay, ending, last_touching, steps_touching
from projections.documents.layouts import Layout, face, row
from projections.documents.templates import say
from projections.documents.text import Words
from projections.engine.formatting import Formatter
from projections.games.demon_city.cases import clash_line, clashes_in
from projections.games.demon_city.fate import choosers, in_its_spirit, open_offers


def _latest_throw(view: View, case: Case, scene: Scene) -> tuple[int, Json]:
    """Its entry and its step's values, while its cards are on the table."""
    steps = steps_touching(view, scene.id, case.opened or 0) if scene.lying else ()
    return next(((entry, step.values) for entry, step in steps if step.key == "horror.thrown"), (0, {}))


def _thrown(formatter: Formatter, scene: Scene, latest: Json) -> Layout:
    """H3: a high card counts 10 in the round that it is thrown, and its second digit only when it comes back."""
    name, carried = formatter.name_of, scene.all_carried()
    throws = [(foe, False, each["cards"], each["values"]) for foe, each in scene.throws.items()]
    if latest and (latest["damage"] or latest["foe"] not in scene.throws):
        is_fresh = latest["round"] == scene.round
        lying = [card for card in scene.cards() if is_fresh or card not in carried]
        kept = [each for each in zip(latest["cards"], latest["values"], strict=True) if each[0] in lying]
        throws.append(
            (latest["foe"], latest["damage"], [card for card, _ in kept], [worth for _, worth in kept])
        )

    def worth(card: str, now: int) -> str:
        return f"worth {now} now, then {carried_value(card)}" if card in carried else f"worth {now}"

    layout = [
        row(
            f"Damage from {name(foe)}" if is_damage else f"From {name(foe)}",
            (face(card, worth(card, now)) for card, now in zip(cards, values, strict=True)),
        )
        for foe, is_damage, cards, values in throws
    ]
    shown = {card for _, _, cards, _ in throws for card in cards}
    for foe in scene.carriers():
        label = f"{name(foe)} carries into {'this' if scene.due(foe) else 'next'} round's Clash"
        waiting = (card for card in scene.carried(foe) if card not in shown)
        layout.append(row(label, (face(card, f"worth {carried_value(card)}") for card in waiting)))
    return layout


def cases(view: View, formatter: Formatter) -> Iterator[InPlay]:
    name = formatter.name_of
    for case in open_cases(view):
        scene, opened = view.load(Scene, case.party), case.opened or 0
        deal, thrown = _latest_throw(view, case, scene)
        latest = last_touching(view, case.id, opened)
        remarks: list[Words] = [f"Combat, round {scene.round}."] if scene.combat else []
        remarks += map(clash_line, clashes_in(view, scene))
        whose = f" ({name(case.party)})" if has_several_parties(view) else ""
        yield InPlay(
            opened,
            f"The case {name(case.key)}{whose}",
            _thrown(formatter, scene, thrown),
            remarks,
            latest,
            deal,
        )


def _cases_closed(view: View, formatter: Formatter) -> Iterator[InPlay]:
    for party in everyone(view, "party"):
        if (case := latest_case(view, party.key)) and case.closed:
            yield ending(view, formatter, case.opened or 0, ["horror.closed"], case.closed)


def offers(view: View, formatter: Formatter) -> Iterator[InPlay]:
    for offer in open_offers(view):
        rewards = [
            say("{:card}: {}", each, reward_for(view, each) or in_its_spirit(view, each))
            for each in offer.left
        ]
        yield InPlay(
            offer.number,
            say("On offer from {}", formatter.name(offer.foe)),
            [row("", map(face, offer.left))],
            [*rewards, say("To choose: {}.", choosers(view, offer))],
            last_touching(view, offer.book.id, offer.number),
        )


RESULTS = {"horror": _cases_closed}
IN_PLAY = {"fate": offers, "horror": cases}
