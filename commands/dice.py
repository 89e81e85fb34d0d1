"""Dice, and the cut."""

from typing import Annotated

from typer import Argument, Option

from commands.framework.arguments import Purpose
from commands.framework.context import Context
from commands.framework.verbs import Noun
from ledger.chance.actions import Cut, Roll
from ledger.world.names import PEOPLE
from projections.report import Report

commands = Noun()


@commands.change("roll", chance=True)
def roll(
    context: Context,
    notation: Annotated[
        list[str], Argument(metavar="DICE", help='Such as 2d6+1, d%, 4dF, 4d6kh3, "d6!" or "3d6*10".')
    ],
    purpose: Purpose = "",
    by: Annotated[str | None, Option(metavar="NAME", help="The character who rolls.")] = None,
) -> Report:
    """Roll dice, on the record."""
    return context.do(Roll(" ".join(notation), purpose, None if by is None else context.find(by, *PEOPLE)))


@commands.change("cut")
def cut(context: Context, words: Annotated[list[str], Argument(metavar="WORDS")]) -> Report:
    """Mix a player's words into every later draw and roll, and print a seal. This cannot be undone."""
    return context.sealed(context.do(Cut(" ".join(words))))
