"""`levels`."""

from typing import Annotated

from commands.service.arguments import Purpose, Why, names_of
from commands.service.context import Context
from commands.service.declaring import Group, any_player
from commands.service.parameters import Argument, Option, ValueType
from ledger.cards.reading import PLAYING
from ledger.engine.action import Action
from ledger.errors import BadInput, within
from ledger.games.levels.actions import LARGEST, AddLevels, MakeTest, SpendLevels
from ledger.games.levels.catalogue import FAILURE, SUCCESS, facet_named, facets
from ledger.games.levels.result import latest_result, result_of
from ledger.games.levels.search import Wanted, find_effect
from ledger.world.names import PEOPLE
from projections.games.levels import levels as reports
from projections.games.levels import menu
from projections.report import Report

levels = Group("Tests, and their success and failure levels (T13).", default="show")


FACET = ValueType("facet", choices=lambda _: list(facets()))

NAME = Argument(metavar="NAME", help="A PC or an NPC.", type=names_of(*PEOPLE))
Test = Annotated[int | None, Option(metavar="ENTRY", help="An earlier test, in place of their latest.")]
Success = Annotated[bool, Option("--success", help="Only what successes buy.")]
Failure = Annotated[bool, Option("--failure", help="Only what failures buy.")]
Category = Annotated[str | None, Option(metavar="NAME", help="Only this category, or this Facet's own.")]


def _wanted(success: bool, failure: bool, category: str | None, count: int | None) -> Wanted:
    kind = None if success == failure else SUCCESS if success else FAILURE
    return Wanted(kind, category, None if count is None else within(count, 1, LARGEST, "--levels"))


def _move(context: Context, action: Action, who: str, test: int | None) -> Report:
    return context.do(action).add(reports.next_moves(context.view, result_of(context.view, who, test)))


def _no_test_without_a_name(test: int | None) -> None:
    if test is not None:
        raise BadInput("--test needs the name of the character who made it.")


@levels.change("test", chance=True)
def make_test(
    context: Context,
    name: Annotated[str, NAME],
    difficulty: Annotated[int, Option(metavar="N", help="The score to reach, from 1 up.")],
    roll: Annotated[
        str | None,
        Option("--roll", metavar="ROLL", help="The total rolled, such as 14, or dice to roll: 2d10+3."),
    ] = None,
    facet: Annotated[str | None, Option(metavar="NAME", help="The Facet that is used.", type=FACET)] = None,
    trump: Annotated[
        str | None,
        Option(metavar="NAME", help="The Facet that the test calls for.", type=FACET),
    ] = None,
    waive: Annotated[bool, Option("--waive", help="Forgive the failure for the wrong yin or yang.")] = False,
    ordeal: Annotated[
        list[str] | None, Option(metavar="CARDS", help="The cards played in an Ordeal, to count their pips.")
    ] = None,
    purpose: Purpose = "",
) -> Report:
    """Make a test, and count its success and failure levels."""
    who, cards = context.find(name, *PEOPLE), tuple(PLAYING.cards(*ordeal or ()))
    used, called_for = (None if typed is None else facet_named(typed).name for typed in (facet, trump))
    earlier = latest_result(context.view, who)
    report = context.do(MakeTest(who, difficulty, roll, used, called_for, waive, cards, purpose))
    report.say(*reports.lacking_numbers(context.view, who))
    if earlier and reports.has_unspent(earlier):
        report.say(
            f"  Their last test keeps its {reports.tally(earlier.unspent)}: use --test {earlier.entry}."
        )
    return report.add(reports.next_moves(context.view, result_of(context.view, who)))


@levels.change("add")
def add(
    context: Context,
    name: Annotated[str, NAME],
    why: Why,
    successes: Annotated[int, Option("--successes", "--success", metavar="N", help="Success levels.")] = 0,
    failures: Annotated[int, Option("--failures", "--failure", metavar="N", help="Failure levels.")] = 0,
    test: Test = None,
) -> Report:
    """Add levels to a character's latest test, with a reason."""
    who = context.find(name, *PEOPLE)
    return _move(context, AddLevels(who, why, successes, failures, test), who, test)


@levels.change("spend")
def spend(
    context: Context,
    name: Annotated[str, NAME],
    effect: Annotated[list[str], Argument(metavar="EFFECT", help="A name from `levels list`.")],
    count: Annotated[
        int | None, Option("--levels", metavar="N", help="How many. Default: the effect's cost.")
    ] = None,
    success: Success = False,
    failure: Failure = False,
    category: Category = None,
    note: Annotated[str, Option(metavar="TEXT", help="What happened, for the record.")] = "",
    test: Test = None,
) -> Report:
    """Spend levels on an effect. It is recorded, and the table applies it."""
    who, wanted = context.find(name, *PEOPLE), _wanted(success, failure, category, count)
    found = find_effect(" ".join(effect), wanted, result_of(context.view, who, test))
    return _move(context, SpendLevels(who, found.id, count, test, note), who, test)


@levels.read("list", players=any_player)
def list_(
    context: Context,
    name: Annotated[str | None, NAME] = None,
    count: Annotated[int | None, Option("--levels", metavar="N", help="Only what costs this many.")] = None,
    success: Success = False,
    failure: Failure = False,
    category: Category = None,
    test: Test = None,
) -> Report:
    """What a character can afford, by category. With no name, every effect."""
    wanted = _wanted(success, failure, category, count)
    if name is None:
        _no_test_without_a_name(test)
        return menu.menu(context.view, wanted, None)
    return menu.menu(context.view, wanted, result_of(context.view, context.find(name, *PEOPLE), test))


@levels.read("show", players=any_player)
def show(context: Context, name: Annotated[str | None, NAME] = None, test: Test = None) -> Report:
    """A character's latest test. With no name, everyone's unspent levels."""
    if name is None:
        _no_test_without_a_name(test)
        report = reports.unspent(context.view)
        return (
            report
            if report.lines
            else report.say("Nobody has unspent levels. They come from `campaign levels test`.")
        )
    result = result_of(context.view, context.find(name, *PEOPLE), test)
    return reports.details(context.view, result).add(reports.next_moves(context.view, result))


@levels.read("facets", players=any_player)
def facets_(context: Context) -> Report:
    """The 24 Facets, with their suits, opposites and own effects."""
    return menu.facet_table()
