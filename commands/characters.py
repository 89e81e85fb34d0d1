"""`pc` and `npc`, which have the same verbs."""

import re
from typing import Annotated, Any

from typer import Argument, Option

from commands.framework.arguments import NewName, Purse, Why, names_of
from commands.framework.context import Context
from commands.framework.verbs import Noun
from commands.renaming import add_rename
from ledger.cards.reading import TAROT_CARDS
from ledger.errors import BadInput, did_you_mean
from ledger.world.characters import (
    AddCharacter,
    ChangeCharacter,
    Details,
    Retire,
    Return,
    Skills,
    game_skills,
)
from ledger.world.names import fold
from projections import characters
from projections.report import Report

commands = Noun()

SkillTiers = Annotated[
    list[str] | None,
    Option("--skill", metavar="NAME=TIER", help="Any skill, such as orator=2. Repeat for more."),
]
Player = Annotated[str | None, Option(metavar="NAME", help="Who plays them.")]
About = Annotated[str | None, Option(metavar="TEXT", help="A line that everyone may read.")]
Companions = Annotated[int | None, Option(metavar="N", help="How many stand with an NPC (P8).")]
Heart = Annotated[str | None, Option(metavar="CARD", help="Their heart card, from the tarot (T5).")]
Alignment = Annotated[str | None, Option(metavar="WORD", help="lawful, neutral or chaotic (F2).")]
Level = Annotated[int | None, Option(metavar="N", help="Their level (F1).")]
Geometry = Annotated[int | None, Option(metavar="N", help="Their Geometry number, 1 to 13 (L4).")]
Nemesis = Annotated[int | None, Option(metavar="N", help="Their Nemesis number, 1 to 13 (L4).")]


def _skills(typed: list[str] | None) -> Skills:
    found = []
    for pair in (pair for text in typed or () for pair in text.split(",")):
        if not (match := re.fullmatch(r"(.+?)\s*[=:]\s*([+-]?[0-9]{1,9})", pair.strip())):
            raise BadInput(f'"{pair}" is not a skill and its tier.', "Write it as --skill orator=2.")
        found.append((match[1], int(match[2])))
    return tuple(found)


def _details(*values: Any) -> Details:
    """The values are in the order of DETAILS."""
    given = dict(
        zip(
            ("player", "about", "companions", "heart", "alignment", "level", "geometry", "nemesis"),
            values,
            strict=True,
        )
    )
    given["heart"] = given["heart"] and TAROT_CARDS.card(given["heart"])
    return tuple((name, value) for name, value in given.items() if value is not None)


def _warn_of_slips(report: Report, skills: Skills) -> Report:
    """Any skill is allowed, but a misspelt one would silently count as tier 0 in a game."""
    known = game_skills()
    for name, _ in skills:
        if fold(name) not in known and (guess := did_you_mean(name, known, closeness=0.75)):
            report.say(f'  No game uses the skill "{name}". {guess}')
    return report


def _declare(kind: str, help: str) -> None:
    noun = commands.noun(kind, help, default="list")
    who = Argument(metavar="NAME", autocompletion=names_of(kind))

    @noun.change("add")
    def add(
        context: Context,
        name: NewName,
        skill: SkillTiers = None,
        purse: Purse = None,
        player: Player = None,
        about: About = None,
        companions: Companions = None,
        heart: Heart = None,
        alignment: Alignment = None,
        level: Level = None,
        geometry: Geometry = None,
        nemesis: Nemesis = None,
    ) -> Report:
        """Add a character."""
        skills, details = (
            _skills(skill),
            _details(player, about, companions, heart, alignment, level, geometry, nemesis),
        )
        added = AddCharacter(kind, name, skills, details, 0 if purse is None else context.money(purse))
        return _warn_of_slips(context.do(added), skills)

    @noun.change("set")
    def set_(
        context: Context,
        name: Annotated[str, who],
        skill: SkillTiers = None,
        player: Player = None,
        about: About = None,
        companions: Companions = None,
        heart: Heart = None,
        alignment: Alignment = None,
        level: Level = None,
        geometry: Geometry = None,
        nemesis: Nemesis = None,
    ) -> Report:
        """Change a sheet. Tier 0 or empty text clears a value; --party moves a PC."""
        skills, details = (
            _skills(skill),
            _details(player, about, companions, heart, alignment, level, geometry, nemesis),
        )
        changed = ChangeCharacter(
            context.find(name, kind), skills, details, context.party if kind == "pc" else None
        )
        return _warn_of_slips(context.do(changed), skills)

    add_rename(noun, kind)

    @noun.change("retire")
    def retire(
        context: Context,
        name: Annotated[str, who],
        why: Why = "",
        heir: Annotated[str | None, Option(metavar="NAME", help="Who gets their purse.")] = None,
    ) -> Report:
        """Take a character out of play, and list their loose ends."""
        ref = context.find(name, kind)
        report = context.do(Retire(ref, why, None if heir is None else context.holder(heir)))
        return report.add(characters.loose_ends(context.view, ref))

    @noun.change("return")
    def return_(context: Context, name: Annotated[str, who]) -> Report:
        """Bring a retired character back."""
        return context.do(Return(context.find(name, kind)))

    @noun.read("show")
    def show(context: Context, name: Annotated[str, who]) -> Report:
        """A character's sheet, purse, cards and pending consequences."""
        return characters.character(context.view, context.find(name, kind), gm=context.gm)

    @noun.read("list")
    def list_(
        context: Context, retired: Annotated[bool, Option("--all", help="The retired too.")] = False
    ) -> Report:
        """Everyone in play."""
        return characters.characters(
            context.view, kind, context.party if kind == "pc" else None, retired=retired
        )


_declare("pc", "Player characters.")
_declare("npc", "Non-player characters.")
