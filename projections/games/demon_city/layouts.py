"""How Demon City's cards lie on the table."""

from ledger.games.demon_city.scene import Scene
from projections.chronicle.layouts import Layouts, nothing, one_card
from projections.documents.layouts import Layout, row
from projections.reports.scope import StepRow


def horrors_table(layouts: Layouts, step: StepRow) -> Layout:
    values, name = step.values, layouts.scope.name_of
    lying = layouts.scope.view.as_of(step.entry).load(Scene, step.party).lying
    carried = {each["card"]: each["foe"] for each in lying if each["due"]}
    thrown = [
        layouts.face(card, f"worth {worth}" + (", carried" if card in carried else ""))
        for card, worth in zip(values["cards"], values["values"], strict=True)
    ]
    others = (layouts.face(card, name(foe)) for card, foe in carried.items() if card not in values["cards"])
    return [row("On the table", thrown), row("Still carried", others)]


def clash(layouts: Layouts, step: StepRow) -> Layout:
    values, name = step.values, layouts.scope.name_of
    best, foe_won = max(values["worth"]), values["winner"] == values["foe"]
    thrown = (
        layouts.face(card, f"worth {worth}", won=foe_won and worth == best)
        for card, worth in zip(values["cards"], values["worth"], strict=True)
    )
    return [row(f"Against {name(values['pc'])}'s {max(values['values']) + values['bonus']}", thrown)]


LAYOUTS = {
    "fate.claimed": one_card,
    "fate.granted": one_card,
    "horror.clashed": clash,
    "horror.thrown": horrors_table,
    # The Throw has shown these already.
    "horror.carried": nothing,
}
