"""Two campaigns differ only in which cards are face down. A command that both refuse is refused in the same words."""

from contextlib import closing
from itertools import product

import pytest

from ledger.errors import LedgerError
from tests.support.table import Table
from tests.support.terminal import Terminal

LISTS = [
    "7H",
    "8H",
    "2C",
    "7H 7H",
    "8H 8H",
    "7H 8H",
    "8H 7H",
    "7H 2C",
    "9S 7H",
    "7H 9S 8H",
    "7H XX",
    "7H 3D",
    "3D 4D",
]
COMMANDS = [
    *(f"deck draw d {more} --cards '{{}}'" for more in ("1", "2", "3", "2 --face-down", "1 --dice 4")),
    "deck peek d 2 --cards '{}'",
    "deck peek d 3 --open --cards '{}'",
    *(
        f"deck {verb} d '{{}}' {more}"
        for verb in ("discard", "return", "remove", "remove --for-good", "reveal", "pass --to Mira")
        for more in ("", "--from Vane", "--from Mira", "--happened day:99")
    ),
    "deck pass d '{}' --from Vane --to Mira --as Kim",
    "deck discard d '{}' --as Kim",
    "table roll omens --cards '{}'",
]


def dealt(folder, hand, top, secret):
    folder.mkdir()
    rows = f'<p>Rain.</p><section class=\\"secret\\">{secret}</section>'
    (folder / "t.json").write_text(
        f'{{"formula": "1d2", "results": [{{"range": [1, 2], "text": "{rows}"}}]}}'
    )
    campaign = Terminal(folder / "test.campaign")
    campaign("init Test", "pc add Vane --player Kim", "pc add Mira", "deck new d", "deck draw d --cards 2C")
    campaign(f"deck draw d 2 --to Vane --blind --cards '{hand} 9S'", f"deck peek d --cards {top}")
    campaign(f"import table {folder / 't.json'} --name omens")
    return closing(Table(campaign.path))


def refusal(table, command):
    try:
        table.report(command)
    except LedgerError as error:
        return (
            type(error),
            error.rule,
            error.message,
            [vars(each) if hasattr(each, "key") else each for each in error.advice],
        )
    table("undo")
    return None


@pytest.fixture
def twins(tmp_path):
    with (
        dealt(tmp_path / "a", "7H", "3D", "A ghost") as one,
        dealt(tmp_path / "b", "8H", "4D", "A dog") as other,
    ):
        yield one, other


def test_a_refusal_tells_nothing_of_what_is_face_down(twins):
    only_one_refuses = set()
    for template, cards in product(COMMANDS, LISTS):
        command = template.format(cards)
        one, other = (refusal(table, command) for table in twins)
        if one and other:
            assert one == other, command
        elif one or other:
            only_one_refuses.add((one or other)[2])
    assert only_one_refuses == {"Those cards do not agree with the ones that are face down."}


def test_what_everyone_can_see_is_refused_by_name(twins):
    assert "7H is not in the pile" in twins[0].refused("deck draw d 3 --cards '7H 7H'", "G5")
    assert "2C is not there" in twins[0].refused("deck discard d 7H 2C --from Vane", "G5")
