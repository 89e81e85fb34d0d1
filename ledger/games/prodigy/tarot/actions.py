"""Reading the cards for a PC, and naming the people in the reading."""

from typing import NamedTuple

from ledger.cards.dealing import draw, fresh_pile, shuffle
from ledger.engine.action import Action, action
from ledger.engine.decision import Decision
from ledger.errors import BadInput, Remedy, choose
from ledger.games.prodigy import ATTRIBUTE_TABLE, MONTH_TABLE
from ledger.games.prodigy.tarot import rules
from ledger.games.prodigy.tarot.pc_reading import Reading, reading_of
from ledger.play.characters import add_character
from ledger.tables.table import table_named
from ledger.values import Inline
from ledger.world.names import PEOPLE, kind_of, name_of, require
from ledger.world.sheet import acting_pc


class Interpretation(NamedTuple):
    """T2 to T4. `house_defaults` names what rested on one: "month", "attributes" or both."""

    sums: list[int]
    attributes: list[int]
    month: int | None
    month_name: str | None
    circle: int
    house_defaults: list[str]


class CardsRead(NamedTuple):
    pc: str
    heart: str
    cards: list[str]
    interpretation: Inline[Interpretation]


class PersonNamed(NamedTuple):
    pc: str
    role: str
    name: str
    added: bool
    cards: list[str]


@action("tarot.read")
class Read(Action):
    pc: str

    def perform(self, decision: Decision) -> CardsRead:
        sheet, reading, name = (
            acting_pc(decision, self.pc),
            decision.rely_on(Reading, self.pc),
            name_of(decision, self.pc),
        )
        if reading.cards:
            hint = Remedy("tarot.show", pc=name)
            decision.refuse("T1", f"{name} has had their reading.", hint, entry=reading.entry)
        pile = fresh_pile(decision, f"tarot:{decision.party}", "tarot")
        (heart,) = draw(decision, pile, 1, "heart", f"{name}'s heart")
        cards = draw(decision, pile, rules.ROWS * rules.COLUMNS, "spread", f"{name}'s spread")
        shuffle(decision, pile)
        decision.announce("tarot.read", "T1", pc=self.pc, card=heart, cards=cards)
        if sheet.detail("heart", heart) != heart:
            decision.explain("tarot.replaced", "T5", card=sheet.detail("heart"))
        sheet.describe({"heart": heart})
        found = _interpret(decision, heart, cards)
        reading.lay(decision.number, heart, cards, *found)
        return CardsRead(name, heart, cards, found)


def _interpret(decision: Decision, heart: str, cards: list[str]) -> Interpretation:
    born = table_named(decision, MONTH_TABLE).find(heart)
    month, month_name = rules.read_month(born.text if born else "")
    house = {"month": bool(born and born.house_default), "attributes": False}
    decision.explain("tarot.born", "T3", month=month, month_name=month_name, house_default=house["month"])
    table, sums, attributes = table_named(decision, ATTRIBUTE_TABLE), [], []
    for number, row in enumerate(rules.rows_of(cards), 1):
        counts = [rules.count_of(card) for card in row]
        sums.append(sum(counts))
        attributes.append(rules.attribute_for(table, sums[-1]))
        is_house = bool((found := table.find(sums[-1])) and found.house_default)
        house["attributes"] |= is_house
        decision.explain(
            "tarot.row",
            "T2",
            row=number,
            cards=row,
            counts=counts,
            sum=sums[-1],
            attribute=attributes[-1],
            house_default=is_house,
        )
    pairs = rules.pairs_in(cards)
    circle = max(pairs, rules.SMALLEST_CIRCLE)
    decision.explain("tarot.circle", "T4", pairs=pairs, circle=circle)
    house_defaults = [what for what, used in house.items() if used]
    return Interpretation(sums, attributes, month, month_name, circle, house_defaults)


@action("tarot.person")
class NamePerson(Action):
    """T4. `person` is someone in the campaign already; otherwise an NPC is added with the `name`."""

    pc: str
    role: str
    person: str | None = None
    name: str = ""
    about: str = ""

    def perform(self, decision: Decision) -> PersonNamed:
        acting_pc(decision, self.pc)
        reading, role = reading_of(decision, self.pc), choose(self.role, rules.ROLES, "role")
        if self.person is None:
            person = add_character(
                decision, "npc", self.name, details=(("about", self.about),) if self.about else ()
            )
        else:
            person = self._checked(decision, reading, role, self.person)
        replaced = reading.people.get(role)
        reading.name_person(role, person)
        cards = [reading.cards[position - 1] for position in rules.ROLES[role].positions]
        decision.announce(
            "tarot.cast", "T4", pc=self.pc, role=role, person=person, cards=cards, replaces=replaced
        )
        added = self.person is None
        return PersonNamed(name_of(decision, self.pc), role, name_of(decision, person), added, cards)

    def _checked(self, decision: Decision, reading: Reading, role: str, person: str) -> str:
        name = require(decision, person, *PEOPLE).name
        if person == self.pc:
            raise BadInput(f"{name} cannot be one of the people in their own reading.")
        if self.about:
            raise BadInput(
                f"{name} exists already.",
                Remedy("tarot.describe", kind=kind_of(person), name=name),
            )
        if reading.people.get(role) == person:
            raise BadInput(f"{name} has that role already.")
        if kind_of(person) == "pc":
            decision.refuse(
                "T4",
                f"{name} is a PC, and the people of a reading are NPCs.",
                Remedy("tarot.allow_pc"),
            )
        for other, holder in reading.people.items():
            if holder == person and not rules.may_be_one_person(role, other):
                hint = "Only the closest may also be the leader, the core or the fringe."
                decision.refuse("T4", f"In this reading {name} is already {rules.ROLES[other].title}.", hint)
        return person
