"""A bad file is refused with the place and the cause, and a hostile one meets a limit."""

import random
import tracemalloc

import pytest

from commands.parser.root import parse_request
from commands.service.host import Host
from commands.service.house_rules.examples import play_examples, scratch
from commands.service.house_rules.files import Found, shipped
from ledger.engine.decision import Call
from ledger.errors import BadInput
from ledger.rules.actions import AddRules, document_in
from ledger.rules.expressions import Evaluator
from ledger.rules.functions import FUNCTIONS
from tests.support.fuzzing import mutants, no_crash_or_hang

MOST_BYTES = 50_000_000


def move(*steps):
    return f"[moves.go]\nsteps = [{', '.join(steps)}]"


@pytest.mark.parametrize(
    ("body", "told"),
    [
        ("abuot = 'x'", 'house.toml: There is no field "abuot". Did you mean about?'),
        ("about = \n", "line 2"),
        ("[counters.hp]\nmax = '3'", "counter hp, field max: It must be a whole number"),
        ("[counters.hp]\nmax = 3\nstart = 4", "The counter hp: A counter's start must be from 0 to 3"),
        (move("{ say = 'x' }", "{ do = 'pya a b 1' }"), 'move go, step 2: There is no command "pya".'),
        (move("{ do = 'pay a b' }"), "`pay` needs AMOUNT"),
        (move("{ do = 'roll d6 --dice 6' }"), "does not take --dice"),
        (move("{ do = 'note x --secret' }"), "does not take --secret"),
        (move("{ do = 'note x --to Kim' }"), "does not take --to"),
        (move("{ do = 'roll six' }"), "move go, step 1"),
        (move("{ do = 'import table x.csv' }"), "`import table` cannot be a step"),
        (move("{ do = 'undo' }"), "`undo` cannot be a step"),
        (move("{ do = 'counter add grit 1' }"), 'There is no counter "grit"'),
        (move("{ require = 'counter(\"grit\")' }"), 'There is no counter "grit"'),
        (move("{ require = 'countr(1)' }"), "Did you mean counter"),
        (move("{ require = 'day(1)' }"), "It is written day()"),
        (move("{ require = 'who > 1' }"), 'There is no name "who"'),
        (move("{ require = 'day() = 1' }"), "Write == to compare"),
        (move("{ say = '{later}' }", "{ let = '1', as = 'later' }"), 'There is no name "later"'),
        (move("{ say = 'a { b' }"), "without its partner"),
        (move("{ say = 'x', do = 'roll d6' }"), "exactly one of"),
        (move("{ do = 'do go' }"), "move go: It calls itself"),
        (move("{ do = 'do to' }") + "\n[moves.to]\nsteps = [{ do = 'do go' }]", "It calls itself"),
        (move("{ rule = 'P12', require = 'true' }"), "The rule id P12 is taken"),
        (move("{ rule = 'AC1', require = 'true' }"), "taken by the rule file action-cards"),
        ("[moves.round]\nsteps = [{ say = 'x' }]", "action-cards has a move of that name"),
        ("guards = [{ on = 'undo', require = 'true' }]", "guard 1: `undo` cannot have a guard"),
        ("guards = [{ on = 'pay', require = 'pc' }]", "The names here are: amount, payee, payer, purpose"),
        ("a" + ".a" * 40_000 + " = 1", "more than 100 dots"),
        ("# " + "x" * 100_000, "at most 100,000 characters"),
    ],
    ids=lambda value: value[:40],
)
def test_a_bad_file_is_refused_with_the_place_and_the_cause(table, written, body, told):
    table("rules add action-cards")
    assert told in table.not_understood(f"rules add {written(body)}")


@pytest.fixture
def evaluate(table):
    with table.open.reading(table.actor) as context:
        yield lambda text: Evaluator(context.view, "party:1", 200_000).value(text, {"roll": {"total": 4}})


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("roll.total + 7 / 2", 7),
        ("[value(c) for c in ['AS', '10D', 'JK', '-2', 'Boon']]", [14, 10, 0, -2, 0]),
        ("[suit('AS'), suit('JK')]", ["spades", ""]),
        ("ranked(['a', 'b', 'c'], [1, 2, 1])", ["b", "a", "c"]),
        ("purse('Vane') - money('5sp') == money('4gp 5sp')", True),
        ("sum([purse(pc) for pc in pcs()]) / money('1gp')", 5),
        ("min(3, 2) + max([1, 5]) + len(range(4)[1:])", 10),
    ],
)
def test_an_expression_has_the_value_that_the_manual_gives(evaluate, text, value):
    assert evaluate(text) == value


@pytest.mark.parametrize(
    "text",
    [
        *("roll.__class__", "'a'.upper()", "__import__('os')", "open('house.toml')", "rand()", "list('ab')"),
        *("len", "f'{roll}'", "'%s' % roll", "'a' * 9", "9 ** 9", "1 << 9", "lambda: 1", "(x := 1)", "1.5"),
        *("1 / 0", "purse('Vane') > 4", "999999999 * 999999999", "-" * 400 + "1", "range(1001)"),
        "[[a for a in range(1000)] for b in range(1000)]",
    ],
    ids=lambda text: text[:30],
)
def test_an_expression_reaches_nothing_else_and_meets_its_limits(evaluate, text):
    with pytest.raises(BadInput):
        evaluate(text)


def loops(step, depth):
    for _ in range(depth):
        step = f"{{ for = 'n in range(1000)', steps = [{step}] }}"
    return step


@pytest.mark.parametrize(
    ("steps", "told"),
    [
        ([loops("{ let = '1', as = 'x' }", 5)], "200,000 operations"),
        ([loops("{ do = 'pay world Vane 1' }", 1)], "at most 200 commands"),
        ([loops("{ say = 'x' }", 2)], "at most 2,000 things"),
        (["{ let = '[1]', as = 'x' }", loops("{ let = 'x + x', as = 'x' }", 1)], "at most 10,000 items"),
        (["{ let = '1', as = 'x' }", loops("{ let = '[x]', as = 'x' }", 1)], "at most 12 deep"),
        (["{ let = '2', as = 'x' }", loops("{ let = 'x * x', as = 'x' }", 1)], "A number can be at most"),
    ],
    ids=range(6),
)
def test_a_runaway_move_meets_a_stated_limit_and_changes_nothing(table, written, steps, told):
    table(f"rules add {written(move(*steps))}")
    assert told in table.not_understood("do go")


@pytest.mark.parametrize(
    ("step", "told"), [("do go", "depth of steps"), ("export journal out.jsonl", "cannot be a step")]
)
def test_a_stored_file_that_was_never_checked_is_held_to_the_same_limits(table, campaign, step, told):
    with table.open._turn() as stored, stored.changing() as work:
        work.perform(AddRules('name = "house"\n' + move(f"{{ do = '{step}' }}")), Call("gm"))
    assert told in table.not_understood("do go")


@pytest.fixture
def little_memory():
    tracemalloc.start()
    yield
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < MOST_BYTES


def random_expression(rng, depth):
    if depth == 0:
        return rng.choice(["0", "1", "-3", "999", "'Vane'", "'AS'", "'1gp'", "''", "roll", "true", "x", "[]"])
    parts = [random_expression(rng, rng.randrange(depth)) for _ in range(3)]
    forms = [
        *(f"({{}} {sign} {{}})" for sign in ("+", "-", "*", "/", "%", "<", "==", "in", "and", "or")),
        *("[{}, {}]", "{}[{}]", "{}[{}:{}]", "({}).total", "({} if {} else {})", "[{} for x in {} if {}]"),
        *(f"{name}({', '.join(['{}'] * rng.randint(0, 2))})" for name in FUNCTIONS),
    ]
    return rng.choice(forms).format(*parts)


def test_any_expression_gives_a_value_or_a_clear_error(evaluate, long, little_memory):
    rng, values = random.Random(0), 0
    made = [random_expression(rng, 3) for _ in range(20_000 if long else 1000)]
    for text in (*made, *mutants(made[:200], 20_000 if long else 500, longest=300)):
        with no_crash_or_hang(text):
            evaluate(text)
            values += 1
    assert values > 50


def test_any_rule_file_plays_or_gives_a_clear_error(long, little_memory):
    rng, played = random.Random(0), 0
    for seed in range(2000 if long else 30):
        lines = rng.choice(list(shipped().values())).split("\n")
        place = rng.randrange(len(lines))
        (lines[place],) = mutants([lines[place]], 1, longest=300, seed=seed)
        text = "\n".join(lines)
        with no_crash_or_hang(text):
            with scratch(Found("fuzzed", text), Host(parse_request)):
                examples = document_in(text).get("examples", [])
            played += len(list(play_examples(Found("fuzzed", text), examples, Host(parse_request))))
    assert played > 1
