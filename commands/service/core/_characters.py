"""The verbs that `pc` and `npc` share."""

import re
from collections.abc import Collection, Mapping
from typing import Annotated

from commands.service.arguments import HOLDER, TAROT_CARD, NewName, Purse, Why, named
from commands.service.context import Context
from commands.service.declaring import Group, any_player
from commands.service.moves import sheet_of_games
from commands.service.parameters import Argument, Option, Parameter, ValueType
from commands.service.renaming import add_rename
from ledger.cards.card_parser import TAROT_CARDS
from ledger.cards.tarot import TAROT
from ledger.engine.view import View
from ledger.errors import BadInput, Remedies, Remedy, did_you_mean
from ledger.play.characters import (
    AddCharacter,
    ChangeCharacter,
    Details,
    Retire,
    Return,
    Skills,
    all_details,
    game_skills,
)
from ledger.registry import Detail
from ledger.world.names import fold
from ledger.world.sheet import Sheet
from projections.documents.answer import Answer
from projections.documents.spans import Suggestion
from projections.documents.templates import say
from projections.overviews import character_sheet
from projections.overviews.dossier import dossier
from projections.play import characters
from projections.play.estates import left_with_heir

SkillTiers = Annotated[
    list[str] | None,
    Option("--skill", metavar="NAME=TIER", help="Any skill, such as orator=2 or orator+=1."),
]


def whole_sheet(context: Context, ref: str, but: Collection[str] = ()) -> Answer:
    """All that is known of a character, for `pc show` and for the chronicle."""
    in_play = sheet_of_games(context, ref)
    sheet = character_sheet.character(context.view, ref, context.audience, in_play)
    return sheet.add(dossier(context.view, context.model, ref, gm=context.gm, but=but))


def _field(_: View, typed: str) -> tuple[str, str]:
    name, equals, text = typed.partition("=")
    if not equals:
        raise BadInput(f'"{typed}" is not a field and its text.', say("Write it as `--field class=Rogue`."))
    return name, text


OwnFields = Annotated[
    list[tuple[str, str]] | None,
    Option(
        metavar="NAME=TEXT",
        type=ValueType("field", _field),
        help="Any field, such as class=Rogue.",
    ),
]
# Empty text clears it.
HEART_CARD = TAROT_CARD._replace(read=lambda _, typed: typed and TAROT_CARDS.card(typed))


def _skills(typed: list[str] | None, sheet: Sheet | None = None) -> Skills:
    """`orator+=1` counts on from the sheet's tier."""
    found = []
    for pair in (pair for text in typed or () for pair in text.split(",")):
        if not (match := re.fullmatch(r"(.+?)\s*([+-]?)[=:]\s*([+-]?[0-9]{1,9})", pair.strip())):
            raise BadInput(f'"{pair}" is not a skill and its tier.', Remedy("character.write_skill"))
        name, sign, number = match[1], match[2], int(match[3])
        if sign:
            number = (sheet.skill(fold(name)) if sheet else 0) + (number if sign == "+" else -number)
        found.append((name, number))
    return tuple(found)


def _warn_of_plus(report: Answer, typed: list[str] | None) -> Answer:
    for name, tier in re.findall(r"([^,=:]*[^,=:+-])[=:]\s*\+([0-9]+)", ",".join(typed or ())):
        report.note(
            f"That sets {name.strip()} to {tier}. To raise it by {tier}, undo this and write {name.strip()}+={tier}."
        )
    return report


def _option_for(detail: Detail) -> Parameter:
    choices = detail.choices
    if isinstance(choices, range):
        return Parameter(detail.name, int, Option(metavar="N", help=detail.meaning), None)
    if choices is None:
        metavar, kind = "TEXT", None
    elif choices == TAROT:
        metavar, kind = "CARD", HEART_CARD
    else:
        metavar, kind = "WORD", ValueType(detail.name, choices=lambda _: choices)
    return Parameter(detail.name, str, Option(metavar=metavar, type=kind, help=detail.meaning), None)


def _given(details: Mapping[str, str | int | None]) -> Details:
    return tuple((name, value) for name, value in details.items() if value is not None)


def _warn_of_slips(report: Answer, skills: Skills) -> Answer:
    """Any skill is allowed, but a misspelt one would silently count as tier 0 in a game."""
    known = game_skills()
    for name, _ in skills:
        if fold(name) not in known and (guess := did_you_mean(name, known, closeness=0.75)):
            report.note(f'No game uses the skill "{name}". {guess}')
    return report


def character_commands(kind: str, help: str) -> Group:
    group = Group(help, default="list")
    who = Argument("NAME", named(kind))
    detail_options = [_option_for(detail) for detail in all_details().values()]

    @group.change("add", more=detail_options, secret=kind == "npc")
    def add(
        context: Context,
        name: NewName,
        skill: SkillTiers = None,
        field: OwnFields = None,
        purse: Purse = 0,
        **details: str | int | None,
    ) -> Answer:
        """Add a character."""
        skills = _skills(skill)
        return _warn_of_slips(
            context.do(AddCharacter(kind, name, skills, _given(details), purse, tuple(field or ()))), skills
        )

    @group.change("set", more=detail_options)
    def set_(
        context: Context,
        name: Annotated[str, who],
        skill: SkillTiers = None,
        field: OwnFields = None,
        **details: str | int | None,
    ) -> Answer:
        """Change a sheet. Tier 0 or empty text clears a value; --party moves a PC."""
        skills, party = (
            _skills(skill, context.view.load(Sheet, name)),
            context.party if kind == "pc" else None,
        )
        report = context.do(ChangeCharacter(name, skills, _given(details), party, tuple(field or ())))
        return _warn_of_plus(_warn_of_slips(report, skills), skill)

    add_rename(group, kind)

    @group.change("retire")
    def retire(
        context: Context,
        name: Annotated[str, who],
        why: Why = "",
        heir: Annotated[
            str | None, Option(metavar="NAME", type=HOLDER, help="Who gets their purse and things.")
        ] = None,
    ) -> Answer:
        """Take a character out of play, and list their loose ends."""
        return context.do(Retire(name, why, heir)).add(character_sheet.loose_ends(context.view, name))

    @group.change("return")
    def return_(
        context: Context,
        name: Annotated[str, who],
        reclaim: Annotated[
            bool, Option(help="Their heir gives back what is left of the inheritance.")
        ] = False,
    ) -> Answer:
        """Bring a retired character back, and offer what their heir still has of theirs."""
        report = context.do(Return(name, reclaim, corrected=reclaim))
        return report if reclaim else report.add(left_with_heir(context.view, name))

    @group.read("show", players=any_player)
    def show(context: Context, name: Annotated[str, who]) -> Answer:
        """A character's sheet, things, counters, debts, threads, notes and latest dealings."""
        return whole_sheet(context, name)

    @group.read("list", players=any_player)
    def list_(
        context: Context, retired: Annotated[bool, Option("--all", help="The retired too.")] = False
    ) -> Answer:
        """Everyone in play."""
        return characters.characters(
            context.view, kind, context.party if kind == "pc" else None, retired=retired
        )

    return group


REMEDIES: Remedies = {
    "character.name_player": "The GM gives a player their seat with `pc set NAME --player PLAYER`.",
    "character.own_option": "Set it with {name:option}.",
    "character.write_skill": "Write it as `--skill orator=2`.",
    "character.set_something": "For example: `--skill orator=2`.",
    "character.bring_back": lambda kind: say("Bring them back with {}.", Suggestion(f"{kind} return")),
    "character.retired_already": lambda kind: say(
        "{} brings them back, and `pay` moves their money.", Suggestion(f"{kind} return")
    ),
}
