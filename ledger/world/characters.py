"""Adding, changing and retiring PCs and NPCs."""

from collections.abc import Mapping
from typing import Any

from ledger.cards.tarot import TAROT
from ledger.engine.act import Act
from ledger.engine.action import Action, action
from ledger.errors import BadInput, Refused, choose, within
from ledger.journal.encoding import Json
from ledger.money.purse import balance_of, pay
from ledger.registry import call_hooks, games
from ledger.world.names import HOLDERS, PEOPLE, WORLD, christen, fold, kind_of, name_of, require
from ledger.world.sheet import Sheet

Skills = tuple[tuple[str, int], ...]
Details = tuple[tuple[str, Any], ...]

ANY_SKILL = range(-1000, 1001)
# What a sheet may hold besides skills: any text, a number in a range, or one of some words.
DETAILS: Mapping[str, range | tuple[str, ...] | None] = {
    "player": None,
    "about": None,
    "companions": range(1001),
    "heart": TAROT,
    "alignment": ("lawful", "neutral", "chaotic"),
    "level": range(101),
    "geometry": range(1, 14),
    "nemesis": range(1, 14),
}


def game_skills() -> dict[str, range]:
    return {name: tiers for _, game in games() for name, tiers in game.skills.items()}


def _fill_in(act: Act, ref: str, skills: Skills, details: Details) -> Json:
    sheet = act.get(Sheet, ref)
    tiers: dict[str, int] = {}
    for typed, tier in skills:
        name = fold(typed)
        if not name:
            raise BadInput("A skill needs a name.", "Write it as --skill orator=2.")
        if name in tiers:
            raise BadInput(f"The skill {name} is given twice.")
        allowed = game_skills().get(name, ANY_SKILL)
        tiers[name] = within(tier, allowed[0], allowed[-1], f"The tier in {name}")
    if tiers:
        sheet.train(tiers)
    if checked := {name: _checked(name, value) for name, value in details}:
        sheet.describe(checked)
    # G8: a heart card is drawn in a reading, so one that is simply set is declared.
    act.declared = act.declared or "heart" in checked
    return {"skills": tiers, "details": checked}


def _checked(name: str, value: Any) -> Any:
    allowed = DETAILS[choose(name, DETAILS, "detail")]
    if isinstance(allowed, range):
        return within(value, allowed[0], allowed[-1], f"--{name}")
    return choose(value, allowed, name) if allowed and value else value


def add_character(act: Act, kind: str, name: str, skills: Skills = (), details: Details = ()) -> str:
    ref = christen(act, choose(kind, PEOPLE, "kind of character"), name)
    party = require(act, act.party, "party").key if kind_of(ref) == "pc" else None
    if party:
        act.get(Sheet, ref).join(party)
    act.announce("character.added", who=ref, party=party, **_fill_in(act, ref, skills, details))
    return ref


@action("character.add")
class AddCharacter(Action):
    kind: str
    name: str
    skills: Skills = ()
    details: Details = ()
    purse: int = 0

    def perform(self, act: Act) -> Json:
        ref = add_character(act, self.kind, self.name, self.skills, self.details)
        if self.purse:
            pay(act, WORLD, ref, self.purse, "opening purse")
            act.announce("character.purse", who=ref, amount=self.purse)
        return {"name": name_of(act, ref)}


@action("character.set")
class ChangeCharacter(Action):
    who: str
    skills: Skills = ()
    details: Details = ()
    party: str | None = None

    def perform(self, act: Act) -> Json:
        named = require(act, self.who, *PEOPLE)
        if not (self.skills or self.details or self.party):
            raise BadInput("Nothing was given to set.", "For example: --skill orator=2.")
        sheet = act.get(Sheet, self.who)
        if self.party is not None:
            require(act, self.who, "pc")
            require(act, self.party, "party")
            sheet.join(self.party)
            act.announce("character.joined", "G7", who=self.who, party=self.party)
        act.side_with(sheet.party)
        if self.skills or self.details:
            act.announce(
                "character.changed", who=self.who, **_fill_in(act, self.who, self.skills, self.details)
            )
        return {"name": named.name, "skills": dict(sheet.skills)}


@action("character.retire")
class Retire(Action):
    who: str
    why: str = ""
    heir: str | None = None

    def perform(self, act: Act) -> Json:
        named = require(act, self.who, *PEOPLE)
        if named.retired:
            hint = f"`campaign {kind_of(self.who)} return` brings them back, and `campaign pay` moves their money."
            raise Refused("G10", f"{named.name} has been retired already.", hint)
        act.side_with(act.glance(Sheet, self.who).party)
        named.retire()
        act.announce("character.retired", "G10", who=self.who, why=self.why)
        inherited = 0
        if self.heir is not None:
            require(act, self.heir, *HOLDERS)
            if inherited := max(balance_of(act, self.who), 0):
                pay(act, self.who, self.heir, inherited, "inheritance")
                act.announce("character.inherited", "G10", heir=self.heir, amount=inherited)
        call_hooks("on_retire", act, self.who)
        return {"name": named.name, "inherited": inherited}


@action("character.return")
class Return(Action):
    who: str

    def perform(self, act: Act) -> Json:
        named = require(act, self.who, *PEOPLE)
        if not named.retired:
            raise Refused("G10", f"{named.name} has not been retired.")
        act.side_with(act.glance(Sheet, self.who).party)
        named.come_back()
        act.announce("character.returned", "G10", who=self.who)
        return {"name": named.name}
