"""Adding, changing and retiring PCs and NPCs."""

from typing import Any, NamedTuple

from ledger.cards.tarot import TAROT
from ledger.counters.counter import keeping_counts
from ledger.engine.action import Action, action
from ledger.engine.decision import Decision
from ledger.errors import BadInput, Refused, Remedy, choose, within
from ledger.items.item import RECLAIMED, bequeath, give_back
from ledger.journal.encoding import Json
from ledger.money.purse import balance_of, pay
from ledger.play.estates import estate_of
from ledger.registry import Detail, games
from ledger.world.names import (
    HOLDERS,
    LONGEST_NAME,
    PEOPLE,
    WORLD,
    Added,
    Named,
    add_named,
    fold,
    kind_of,
    name_of,
    require,
    require_in_use,
)
from ledger.world.sheet import Sheet

Skills = tuple[tuple[str, int], ...]
Details = tuple[tuple[str, Any], ...]
Fields = tuple[tuple[str, str], ...]

ANY_SKILL = range(-1000, 1001)
CORE_DETAILS = (
    Detail("player", "Who plays them."),
    Detail("about", "A line that everyone may read."),
    Detail("heart", "Their heart card, from the tarot (T5).", TAROT),
)


class SheetChanged(NamedTuple):
    name: str
    skills: dict[str, int]


class Retired(NamedTuple):
    name: str
    inherited: int


def all_details() -> dict[str, Detail]:
    """What a sheet may hold besides skills."""
    declared = (*CORE_DETAILS, *(detail for _, game in games() for detail in game.details))
    return {detail.name: detail for detail in declared}


def game_skills() -> dict[str, range]:
    return {name: tiers for _, game in games() for name, tiers in game.skills.items()}


def _fill_in(decision: Decision, ref: str, skills: Skills, details: Details, fields: Fields) -> Json:
    sheet = decision.rely_on(Sheet, ref)
    tiers: dict[str, int] = {}
    for typed, tier in skills:
        name = fold(typed)
        if not name:
            raise BadInput("A skill needs a name.", Remedy("character.write_skill"))
        if name in tiers:
            raise BadInput(f"The skill {name} is given twice.")
        allowed = game_skills().get(name, ANY_SKILL)
        tiers[name] = within(tier, allowed[0], allowed[-1], f"The tier in {name}")
    if tiers:
        sheet.train(tiers)
    if checked := {name: _checked(name, value) for name, value in details}:
        sheet.describe(checked)
    # G8: a heart card is drawn in a reading, so one that is simply set is declared.
    decision.declared = decision.declared or "heart" in checked
    told: Json = {"skills": tiers, "details": checked}
    if fields:
        told["fields"] = _own_fields(fields)
        sheet.fill_in(told["fields"])
    return told


def _own_fields(fields: Fields) -> dict[str, str]:
    found: dict[str, str] = {}
    for typed, text in fields:
        name = fold(typed)
        within(len(name), 1, LONGEST_NAME, "The length of a field's name")
        if name in all_details():
            raise BadInput(
                f"The ledger itself keeps the field {name}.", Remedy("character.own_option", name=name)
            )
        if name in found:
            raise BadInput(f"The field {name} is given twice.")
        found[name] = text.strip()
    return found


def _checked(name: str, value: Any) -> Any:
    details = all_details()
    allowed = details[choose(name, details, "detail")].choices
    if isinstance(allowed, range):
        return within(value, allowed[0], allowed[-1], f"The {name}")
    return choose(value, allowed, name) if allowed and value else value


def add_character(
    decision: Decision, kind: str, name: str, skills: Skills = (), details: Details = (), fields: Fields = ()
) -> str:
    ref = add_named(decision, choose(kind, PEOPLE, "kind of character"), name)
    party = require(decision, decision.party, "party").key if kind_of(ref) == "pc" else None
    if party:
        require_in_use(decision, party)
        decision.rely_on(Sheet, ref).join(party)
    decision.announce(
        "character.added", who=ref, party=party, **_fill_in(decision, ref, skills, details, fields)
    )
    return ref


@action("character.add")
class AddCharacter(Action):
    kind: str
    name: str
    skills: Skills = ()
    details: Details = ()
    purse: int = 0
    fields: Fields = ()
    # Whether the purse was copied from a sheet, which a log of the same money may follow.
    imported: bool = False

    def perform(self, decision: Decision) -> Added:
        ref = add_character(decision, self.kind, self.name, self.skills, self.details, self.fields)
        if self.purse:
            pay(decision, WORLD, ref, self.purse, "opening purse")
            decision.announce("character.purse", who=ref, amount=self.purse)
        return Added(name_of(decision, ref))


@action("character.set")
class ChangeCharacter(Action):
    who: str
    skills: Skills = ()
    details: Details = ()
    party: str | None = None
    fields: Fields = ()

    def perform(self, decision: Decision) -> SheetChanged:
        named = require(decision, self.who, *PEOPLE)
        if not (self.skills or self.details or self.fields or self.party):
            raise BadInput("Nothing was given to set.", Remedy("character.set_something"))
        sheet = decision.rely_on(Sheet, self.who)
        if self.party is not None:
            require(decision, self.who, "pc")
            require_in_use(decision, require(decision, self.party, "party").key)
            with keeping_counts(decision, self.who):
                sheet.join(self.party)
            decision.announce("character.joined", "G7", who=self.who, party=self.party)
        decision.side_with(sheet.party)
        if self.skills or self.details or self.fields:
            decision.announce(
                "character.changed",
                who=self.who,
                **_fill_in(decision, self.who, self.skills, self.details, self.fields),
            )
        return SheetChanged(named.name, dict(sheet.skills))


@action("character.retire")
class Retire(Action):
    who: str
    why: str = ""
    heir: str | None = None

    def perform(self, decision: Decision) -> Retired:
        named = require(decision, self.who, *PEOPLE)
        if named.retired:
            hint = Remedy("character.retired_already", kind=kind_of(self.who))
            raise Refused("G10", f"{named.name} has been retired already.", hint)
        if self.heir == self.who and decision.rules >= 2:
            raise BadInput(f"{named.name} cannot be their own heir.")
        decision.side_with(decision.load(Sheet, self.who).party)
        named.retire()
        decision.announce("character.retired", "G10", who=self.who, why=self.why)
        inherited = 0
        if self.heir is not None:
            require(decision, self.heir, *HOLDERS)
            if inherited := max(balance_of(decision, self.who), 0):
                pay(decision, self.who, self.heir, inherited, "inheritance")
                decision.announce("character.inherited", "G10", heir=self.heir, amount=inherited)
            bequeath(decision, self.who, self.heir)
        for _, game in games():
            if game.on_retire:
                game.on_retire()(decision, self.who)
        return Retired(named.name, inherited)


@action("character.return")
class Return(Action):
    """With `reclaim`, the heir gives back what they still have of the inheritance."""

    who: str
    reclaim: bool = False
    # Whether the inheritance is as later corrections have left it, and not as it was first paid.
    corrected: bool = False

    def perform(self, decision: Decision) -> Added:
        named = require(decision, self.who, *PEOPLE)
        if not named.retired:
            raise Refused("G10", f"{named.name} has not been retired.")
        party = decision.load(Sheet, self.who).party
        decision.side_with(party)
        decision.announce("character.returned", "G10", who=self.who)
        if self.reclaim:
            self._reclaim(decision)
        named.come_back()
        if party and decision.load(Named, party).retired:
            decision.rely_on(Named, party).come_back()
            decision.announce("name.brought_back", ref=party)
        return Added(named.name)

    def _reclaim(self, decision: Decision) -> None:
        if not (estate := estate_of(decision, self.who, corrected=self.corrected)):
            raise BadInput(f"No heir still has anything of {name_of(decision, self.who)}'s.")
        # An heir with nothing to give back in the open may have a secret thing, so that is no reason to refuse.
        heir, who, purpose = estate.heir, self.who, RECLAIMED
        if estate.money:
            pay(decision, heir, who, estate.money, purpose)
            decision.announce(
                "money.paid", "G10", payer=heir, payee=who, amount=estate.money, purpose=purpose
            )
        for item, count in estate.items.items():
            give_back(decision, item, count, heir, who)
