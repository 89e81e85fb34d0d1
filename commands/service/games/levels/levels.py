"""`levels`."""

from collections.abc import Iterator
from typing import Annotated, NamedTuple

from commands.service.arguments import ENTRY, PERSON, Purpose, Why, some_cards
from commands.service.context import Context
from commands.service.declaring import Group, any_player, owner_of
from commands.service.games.levels._levels_moves import naming, spending
from commands.service.moves import prompts
from commands.service.parameters import Argument, Option, ValueType
from commands.service.suggestions import one_of, suggest
from ledger.cards.card_parser import PLAYING
from ledger.effects.applying import effects_are_applied
from ledger.engine.action import Action
from ledger.errors import BadInput, within
from ledger.games.levels.actions import LARGEST, AddLevels, MakeTest, SpendLevels
from ledger.games.levels.catalogue import FAILURE, SUCCESS, effects, facet_named, facets
from ledger.games.levels.result import Result, latest_result, result_of
from ledger.games.levels.search import Wanted, find_effect
from ledger.games.levels.uses import Use, uses_of
from ledger.world.names import name_of
from projections.documents.answer import Answer
from projections.documents.blocks import next_up
from projections.documents.spans import Blank
from projections.documents.templates import say
from projections.documents.text import Words
from projections.games.levels import levels as reports
from projections.games.levels import menu

levels = Group("Tests, and their success and failure levels (T13).", default="show")


FACET = ValueType("facet", lambda _, typed: facet_named(typed).name, lambda _: list(facets()))
EFFECT = ValueType("effect", choices=lambda _: list(dict.fromkeys(each.name for each in effects().values())))

NAME = Argument(metavar="NAME", help="A PC or an NPC.", type=PERSON)
Test = Annotated[
    int | None, Option(metavar="ENTRY", type=ENTRY, help="An earlier test, in place of their latest.")
]
Success = Annotated[bool, Option("--success", help="Only what successes buy.")]
Failure = Annotated[bool, Option("--failure", help="Only what failures buy.")]
Category = Annotated[str | None, Option(metavar="NAME", help="Only this category, or this Facet's own.")]


def _wanted(success: bool, failure: bool, category: str | None, count: int | None) -> Wanted:
    kind = None if success == failure else SUCCESS if success else FAILURE
    return Wanted(kind, category, None if count is None else within(count, 1, LARGEST, "--levels"))


class Next(NamedTuple):
    next: list[str]


def _what_next(context: Context, result: Result) -> Answer:
    """The "Next:" line. Anyone may see what a test's levels buy, but not everyone may spend them."""
    if not result.has_unspent:
        return Answer(Next([]))
    found = prompts(
        context, [suggest("levels list", naming(context.view, result)), *spending(context.view, result)]
    )
    then = say(", then {}", found[1]) if found[1:] else ""
    return Answer(
        Next([each.line for each in found]), next_up(say("Next: {} shows what that buys{}.", found[0], then))
    )


def _play(context: Context, action: Action, who: str, test: int | None) -> Answer:
    return context.do(action).add(_what_next(context, result_of(context.view, who, test)))


def _no_test_without_a_name(test: int | None) -> None:
    if test is not None:
        raise BadInput(say("--test needs the name of the character who made it."))


@levels.change("test", chance=True)
def make_test(
    context: Context,
    name: Annotated[str, NAME],
    difficulty: Annotated[int, Option(metavar="N", help="The score to reach, from 1 up.")],
    roll: Annotated[
        str | None,
        Option(
            "--roll",
            metavar="ROLL",
            help="The total rolled, such as 14, or dice to roll: 2d10+3.",
            is_chance=lambda typed: "d" not in typed.lower(),
        ),
    ] = None,
    value: Annotated[
        int | None,
        Option(metavar="N", help="In place of a roll, a number that is not rolled. It earns no doubles."),
    ] = None,
    facet: Annotated[str | None, Option(metavar="NAME", help="The Facet that is used.", type=FACET)] = None,
    trump: Annotated[
        str | None,
        Option(metavar="NAME", help="The Facet that the test calls for.", type=FACET),
    ] = None,
    waive: Annotated[bool, Option("--waive", help="Forgive the failure for the wrong yin or yang.")] = False,
    ordeal: Annotated[
        tuple[str, ...] | None,
        Option(
            metavar="CARDS",
            type=some_cards(PLAYING),
            joined=", ",
            help="The cards played in an Ordeal, to count their pips.",
        ),
    ] = None,
    purpose: Purpose = "",
) -> Answer:
    """Make a test, and count its success and failure levels."""
    earlier = latest_result(context.view, name)
    report = context.do(MakeTest(name, difficulty, roll, facet, trump, waive, ordeal or (), purpose, value))
    if value is None and reports.lacks_numbers(context.view, name):
        command = suggest(
            "pc set", {"name": name_of(context.view, name), "geometry": Blank("N"), "nemesis": Blank("N")}
        )
        report.note(say("Numerology is on, but their sheet has no numbers: {}.", command))
    if earlier and earlier.has_unspent:
        report.note(
            say(
                "Their last test keeps its {}: use `--test {}`.",
                reports.tally(earlier.unspent),
                earlier.entry,
            )
        )
    return report.add(_what_next(context, result_of(context.view, name)))


@levels.change("add")
def add(
    context: Context,
    name: Annotated[str, NAME],
    why: Why,
    successes: Annotated[int, Option("--successes", "--success", metavar="N", help="Success levels.")] = 0,
    failures: Annotated[int, Option("--failures", "--failure", metavar="N", help="Failure levels.")] = 0,
    test: Test = None,
) -> Answer:
    """Add levels to a character's latest test, with a reason."""
    return _play(context, AddLevels(name, why, successes, failures, test), name, test)


@levels.change("spend", players=owner_of("name"), chance=True)
def spend(
    context: Context,
    name: Annotated[str, NAME],
    effect: Annotated[str, Argument("EFFECT", EFFECT, "A name from `@levels list`.", joined=" ")],
    count: Annotated[
        int | None, Option("--levels", metavar="N", help="How many. Default: the effect's cost.")
    ] = None,
    success: Success = False,
    failure: Failure = False,
    category: Category = None,
    note: Annotated[str, Option(metavar="TEXT", help="What happened, for the record.")] = "",
    test: Test = None,
    use: Annotated[
        str | None,
        Option("--use", metavar="WORD", help="Which of the effect's uses, such as cancel or strains."),
    ] = None,
    amount: Annotated[
        int | None,
        Option(metavar="N", help="How much Stress, Sway or the like, where that can vary.", gm_only=True),
    ] = None,
    on: Annotated[
        str | None, Option(metavar="NAME", type=PERSON, help="Whom it eases, if someone else.")
    ] = None,
) -> Answer:
    """Spend levels on an effect. The ledger changes the Score, levels and counters, and the table does the rest."""
    found = find_effect(
        effect, _wanted(success, failure, category, count), result_of(context.view, name, test)
    )
    spent = context.perform(SpendLevels(name, found.id, count, test, note, use, amount, on))
    if (use, amount) == (None, None) and not spent.outcome.applied and effects_are_applied(context.view):
        spent.report.note(*_not_counted(uses_of(found, spent.outcome.bought.levels)))
    return spent.report.add(_what_next(context, result_of(context.view, name, test)))


def _not_counted(uses: list[Use]) -> Iterator[Words]:
    """What the ledger would have kept, had it been told more."""
    if optional := [use.name for use in uses if use.optional]:
        yield say("The table applies it. With `--use {}`, the ledger would.", one_of(optional))
    elif any(use.takes_amount and not use.most for use in uses):
        yield say("The table applies it. With `--amount N` from the GM, the ledger would.")


@levels.read("list", players=any_player)
def list_(
    context: Context,
    name: Annotated[str | None, NAME] = None,
    count: Annotated[int | None, Option("--levels", metavar="N", help="Only what costs this many.")] = None,
    success: Success = False,
    failure: Failure = False,
    category: Category = None,
    test: Test = None,
) -> Answer:
    """What a character can afford, by category. With no name, every effect."""
    wanted = _wanted(success, failure, category, count)
    if name is None:
        _no_test_without_a_name(test)
        return menu.menu(context.view, wanted, None)
    return menu.menu(context.view, wanted, result_of(context.view, name, test))


@levels.read("show", players=any_player)
def show(context: Context, name: Annotated[str | None, NAME] = None, test: Test = None) -> Answer:
    """A character's latest test. With no name, everyone's unspent levels."""
    if name is None:
        _no_test_without_a_name(test)
        report = reports.unspent(context.view)
        return (
            report
            if report.blocks
            else report.say(say("Nobody has unspent levels. They come from `levels test`."))
        )
    result = result_of(context.view, name, test)
    return reports.details(context.view, result).add(_what_next(context, result))


@levels.read("facets", players=any_player)
def facets_(context: Context) -> Answer:
    """The 24 Facets, with their suits, opposites and own effects."""
    return menu.facet_table()
