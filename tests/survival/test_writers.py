import json
from pathlib import Path

from ledger.money.purse import payments_in
from tests.support.processes import together
from tests.support.terminal import Terminal

WRITERS = range(8)


def test_eight_processes_writing_at_once_lose_and_double_nothing(anywhere, long):
    each = 100 if long else 5
    anywhere("pc add Vane")

    def write(tell, writer):
        for turn in range(each):
            tag = f"{writer}.{turn}"
            tell([anywhere(f"pay world Vane 1 --for {tag}")["entry"], tag])
            if turn % 3 == writer % 3:
                anywhere("roll d20")
                assert anywhere("balance")["balances"]["Vane"] >= 100 * (turn + 1)

    acknowledged = sorted(pair for told in together(write, WRITERS) for pair in told)
    with anywhere.view() as view:
        stored = [
            [entry.number, paid[3]] for entry in view.timeline.store.entries() for paid in payments_in(entry)
        ]
    assert stored == acknowledged
    assert len(stored) == 8 * each
    assert anywhere("balance")["balances"]["Vane"] == 800 * each
    assert anywhere("verify --deep")["rebuilt"] == []


def test_g2_racing_payments_cannot_overdraw_a_purse(anywhere):
    anywhere("pc add Vane", "pay world Vane 3gp")
    codes = together(lambda tell, _: tell(anywhere.run("pay Vane world 1gp").code), WRITERS)
    assert sorted(codes) == [[0]] * 3 + [[1]] * 5


def test_of_racing_inits_one_makes_the_campaign(anywhere):
    new = Terminal(Path("new")) if isinstance(anywhere.path, Path) else anywhere.database.terminal("new")
    results = [told[0] for told in together(lambda tell, n: tell(new.run(f"init Name{n}")), WRITERS)]
    (winner,) = (n for n, (code, _, _) in enumerate(results) if code == 0)
    assert sum("already exists" in error for _, _, error in results) == 7
    assert new("status")["name"] == f"Name{winner}"


def test_a_backup_made_among_writers_holds_every_entry_acknowledged_before_it(anywhere):
    def work(tell, worker):
        for turn in range(3):
            entry = anywhere("roll d6")["entry"]
            if worker == 0:
                anywhere(f"backup {turn}.backup")
                assert Terminal(Path(f"{turn}.backup"))("verify --deep")["entries"] >= entry

    together(work, range(3))
    assert anywhere("verify")["entries"] == 10


def test_h5_racing_claims_never_give_a_pc_two_fate_cards(anywhere, long):
    cards = {"Cultist": "3 of Cups", "Hound": "5 of Cups"}
    lines = ["pc add Vane", "horror open Tannery --horror 'Werewolf=The Moon' --theme cups"]
    for name, card in cards.items():
        lines += [
            f"npc add {name}",
            f"horror throw {name} --cards '{card}'",
            f"horror defeat {name} --blow Vane",
        ]
    Path("fight.txt").write_text("\n".join(lines))
    anywhere("run fight.txt")

    for _ in range(100 if long else 2):
        raced = together(
            lambda tell, card: tell(anywhere.run(f"fate claim Vane '{card}' --json").out), cards.values()
        )
        outputs = {card: json.loads(told[0]) for card, told in zip(cards.values(), raced, strict=True)}
        (won,) = (card for card, output in outputs.items() if "entry" in output)
        assert [output["error"]["rule"] for output in outputs.values() if "error" in output] == ["H5"]
        assert anywhere("fate list")["fates"] == {"Vane": won}
        anywhere(f"undo {outputs[won]['entry']}")
    anywhere("verify --deep")
