"""Each open case and each open offer, as it lies on the table."""

from collections.abc import Iterator

from ledger.engine.view import View
from ledger.games.demon_city.case import open_cases
from ledger.games.demon_city.rules import carried_value
from ledger.games.demon_city.scene import Scene
from ledger.games.demon_city.texts import reward_for
from ledger.world.parties import has_several_parties
from projections.cards.felt import InPlay
from projections.documents.layouts import face, row
from projections.documents.templates import say
from projections.documents.text import Words
from projections.engine.formatting import Formatter
from projections.games.demon_city.cases import clash_line, clashes_in
from projections.games.demon_city.fate import choosers, in_its_spirit, open_offers


def cases(view: View, formatter: Formatter) -> Iterator[InPlay]:
    name = formatter.name_of
    for case in open_cases(view):
        scene = view.load(Scene, case.party)
        thrown = [each for each in scene.lying if not each["due"]]
        layout = [
            row(f"From {name(foe)}", (face(each["card"]) for each in thrown if each["foe"] == foe))
            for foe in dict.fromkeys(each["foe"] for each in thrown)
        ]
        for foe in scene.carriers():
            label = f"{name(foe)} carries into {'this' if scene.due(foe) else 'next'} round's Clash"
            layout.append(
                row(label, (face(each, f"worth {carried_value(each)}") for each in scene.carried(foe)))
            )
        remarks: list[Words] = [f"Combat, round {scene.round}."] if scene.combat else []
        remarks += map(clash_line, clashes_in(view, scene))
        whose = f" ({name(case.party)})" if has_several_parties(view) else ""
        yield InPlay(case.opened or 0, f"The case {name(case.key)}{whose}", layout, remarks)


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
        )


IN_PLAY = {"fate": offers, "horror": cases}
