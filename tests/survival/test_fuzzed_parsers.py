"""Whatever is typed gives a value within the stated limits, or a clear error."""

import random
from pathlib import Path

import pytest

from commands.formats.source import Source
from commands.service.command_file import lines_in
from commands.service.core.demo import examples
from ledger.cards.card_parser import PLAYING, TAROT_CARDS, reader_for
from ledger.chance import notation
from ledger.engine.supply import read_dice
from ledger.money.coins import LARGEST, Coinage
from ledger.store.memory import forget
from tests.support.fuzzing import mutants, no_crash_or_hang

CARDS = [
    "9H 9D | JH",
    "king of hearts, K♥ TS",
    "jk",
    "The Moon, 7 of Swords",
    "XVIII; 18, ace of coins",
    "Judgment",
    "queen of staves | the fool",
    "Red Dragon",
]
MONEY = ["12gp 5sp", "12.5 gp", "1,200gp and 3 copper", "$4.20", "3 crowns, 2 pennies", "7"]
COINAGES = ["standard", "5e", "decimal", "crown=240 shilling=12 penny=1", "(pp=1000) gp=100 cp=1"]
ROLLS = ["2d6+1", "d%", "4dF", "4d6kh3", "d6!", "(3d6 - 2) * 10", "1000d1000000dl1", "-d2x"]
LINES = [
    'pay world Vane "12gp 5sp" --for “the bounty” --happened day:1',
    "$ campaign roll 2d6+1 --dice '4 2' # a comment",
    "note O'Brien's room #3 \\\n  —secret",
    "pc add Mira --purse 3gp",
    "deck new Omens --kind tarot\ndeck draw Omens 2 --cards 'The Moon, 7 of Swords'",
    "persuade start Vane Warden --cards '9H 9D | JH 7D 2C'",
    "day advance 2\nundo 4 --corrects 3",
]


@pytest.fixture
def count(long):
    return 30_000 if long else 400


def read_some(texts, read):
    """Many must be read and many refused, or the inputs test little."""
    accepted = tried = 0
    for text in texts:
        tried += 1
        with no_crash_or_hang(text):
            read(text)
            accepted += 1
    assert tried / 100 < accepted < tried * 0.99


@pytest.mark.parametrize(
    "reader",
    [PLAYING, TAROT_CARDS, reader_for("own", ["Red Dragon", "Red", "jk"])],
    ids=["playing", "tarot", "own"],
)
def test_cards(reader, count):
    def read(text):
        assert set(reader.cards(text)) <= set(reader.names)

    read_some(mutants(CARDS, count, longest=500), read)


@pytest.mark.parametrize("spec", ["standard", "decimal", COINAGES[3]])
def test_money(spec, count):
    coinage = Coinage.read(spec)

    def read(text):
        amount = coinage.parse(text)
        assert 0 <= amount <= LARGEST
        assert coinage.parse(coinage.format(amount)) == amount

    read_some(mutants(MONEY, count), read)


def test_coinages(count):
    def read(text):
        coinage = Coinage.read(text)
        assert Coinage.read(coinage.spec) == coinage
        assert coinage.format(12345)

    read_some(mutants(COINAGES, count), read)


def test_dice(count):
    def dice_in(expression):
        if isinstance(expression, notation.Operation):
            return dice_in(expression.left) + dice_in(expression.right)
        return expression.number if isinstance(expression, notation.Dice) else 0

    def read(text):
        assert dice_in(notation.parse(text)) <= notation.MOST_DICE

    read_some(mutants(ROLLS, count), read)
    read_some(mutants(["4 2", "+ - 0", "100, 1 | 3"], count), read_dice)


def test_the_lines_of_command_files(count):
    def read(text):
        assert all(
            line.words and 1 <= line.number <= text.count("\n") + 1 for line in lines_in(text, "notes")
        )

    read_some(mutants(LINES, count), read)


def test_the_bytes_of_command_files(count):
    def files():
        for seed, text in enumerate(mutants(LINES, count, longest=100)):
            rng = random.Random(seed)
            data = text.encode(rng.choice(["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"]), "replace")
            yield data[: rng.randint(0, len(data))] + rng.randbytes(rng.choice([0, 1, 9]))

    def read(data):
        Path("notes").write_bytes(data)
        assert "\r" not in Source(Path("notes"), 1).text

    read_some(files(), read)


def all_or_nothing(campaign, words, text):
    before = campaign.path.read_bytes()
    with no_crash_or_hang(text):
        result = campaign.run(words)
    assert result.code == 0 or (result.err.strip() and campaign.path.read_bytes() == before), text
    return result.code


def test_whole_command_files(campaign, count):
    campaign("pc add Vane", "npc add Warden")
    codes = set()
    for text in mutants(LINES, count // 10, longest=500):
        Path("notes.txt").write_text(text, "utf-8", "surrogateescape")
        codes.add(all_or_nothing(campaign, ["run", "notes.txt", "--again"], text))
    assert {0, 2} <= codes


def test_rolls_from_the_command_line(campaign, count):
    codes = {all_or_nothing(campaign, ["roll", "--", text], text) for text in mutants(ROLLS, count // 20)}
    assert codes == {0, 2}


@pytest.mark.parametrize("example", examples())
def test_the_examples_with_one_word_spoiled(example, terminal, long):
    """Each spoiled line is tried in the state that the lines before it have made."""
    lines = [line.words for line in lines_in(examples()[example], example)]
    rng = random.Random(example)
    terminal.path = Path("spoiled.campaign")
    assert terminal.run(lines[0]).code == 0
    for words in lines[1:]:
        before = terminal.path.read_bytes()
        for _ in range(15 if long else rng.random() < 0.3):
            at = rng.randrange(min(1, len(words) - 1), len(words))
            (word,) = mutants([words[at]], 1, longest=500, seed=rng.random())
            spoiled = [*words[:at], word.replace("\0", ""), *words[at + 1 :]]
            all_or_nothing(terminal, spoiled, repr(spoiled))
            terminal.path.write_bytes(before)
            forget(terminal.path)
        terminal.run(words)
    assert terminal("verify --deep")["entries"] > 1
