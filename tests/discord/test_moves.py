"""Games and rule files, played by buttons and menus."""

import random
import re
import threading
from pathlib import Path

import pytest

from commands.discord import bot
from commands.discord.desk import Desk
from commands.service.keys import Keys
from commands.service.moves import RARE
from tests.discord.limits import BUTTON
from tests.discord.server import Shown, running
from tests.simulation.simulator import AREAS, Simulator
from tests.simulation.test_moves import GAMES
from tests.support.table import Table

PERSUASION = 'persuade start Vane Warden --cards "9H 9D | JH 7D 2C"'
RULES = """
name = "inn"
[moves.tip]
about = "Leave a coin."
by = "player"
takes = { who = "pc" }
steps = [{ do = "pay {who} world 1sp" }]
[moves.toast]
by = "player"
takes = { who = "pc", drink = [DRINKS], coins = "money" }
steps = [{ do = "pay {who} world {coins} --for {drink}" }]
[moves.raid]
steps = [{ say = "Raid!" }]
"""


def add_rules(server, text=RULES):
    Path("inn.toml").write_text(text.replace("DRINKS", ", ".join(f'"ale{each}"' for each in range(60))))
    server.elsewhere("rules add inn.toml")


def test_a_persuasion_is_played_by_post_across_restarts(server, kim):
    server.elsewhere(PERSUASION)
    assert "9H and 1 card face down" in server.board.text
    assert server.board.menus["Play 2 cards from Vane's hand"] == ["JH", "7D", "2C"]
    server.restart()
    assert "Vane plays JH 7D against 9H 9D" in kim.chooses(server.board, "Play", "JH", "7D").text
    raising = kim.taps(server.board, "Raise 7D")
    server.restart()
    priced = kim.chooses(raising, "By how much", "2")
    server.restart()
    kim.taps(priced, "Play it")
    assert server.history()[-1].id == server.board.messages[0].id
    assert "Vane persuades Warden" in kim.taps(server.board, "Resolve: win").text
    # P7: the day rate of 5sp, doubled twice.
    assert server.terminal("balance")["balances"]["Vane"] == 800
    assert server.board is None and "Vane persuades Warden" in server.posts[-1]


def test_a_wrong_repeated_or_stale_tap_records_nothing(server, kim, ben):
    server.elsewhere(PERSUASION)
    board, before = server.board, server.entries
    assert "cannot act for Vane" in ben.chooses(board, "Play", "JH", "7D").text
    assert "Only the GM" in kim.chooses(board, "Other moves", "Abandon").text
    # An entry that is no part of the game leaves its buttons good, and where they are.
    ben("roll", dice="d6")
    assert server.board.messages[0].id == board.messages[0].id
    kim.chooses(board, "Play", "JH", "7D")
    assert f"recorded already, as entry {before + 2}" in kim.chooses(board, "Play", "JH", "7D").text
    assert "moved on" in kim.chooses(board, "Play", "JH", "2C").text
    assert "moved on" in server.gm.chooses(board, "Play", "JH", "7D").text
    # The same cards in a later game are not what was tapped on.
    server.elsewhere(
        "persuade abandon --why rain", "day next", 'persuade start Vane Warden --cards "9S 9C | JH 7D 2C"'
    )
    assert "moved on" in kim.chooses(board, "Play", "7D", "2C").text
    assert server.entries == before + 5


def test_what_a_lost_game_leaves_owing_stays_on_the_board_until_it_is_settled(server, kim):
    server.elsewhere(PERSUASION, "persuade play JH 7D")
    kim.taps(server.board, "Resolve: lose, with 9D")
    assert "Vane fails to persuade Warden" in server.board.text
    server.elsewhere("contest record Mira mechanist --won")
    assert "refuses" in kim.taps(kim.taps(server.board, "Refuse to pay"), "Play it").text
    assert server.board is None


def test_a_board_that_a_moderator_removes_comes_back(server, kim):
    server.elsewhere(PERSUASION)
    server.make(lambda: server.env.backend.delete_message(server.channel.id, server.board.messages[0].id))
    kim("roll", dice="d6")
    assert "Vane is persuading" in server.board.text


def test_a_rule_files_moves_follow_the_file_and_take_long_lists_and_writing(server, kim):
    assert kim.completes("do", "move") == []
    add_rules(server)
    assert kim.completes("do", "move") == ["tip", "toast"] and "raid" in server.gm.completes("do", "move")
    assert kim.completes("do", "first", move="toast") == ["Vane"]
    assert kim.completes("do", "second", "ale59", move="toast") == ["ale59"]
    kim("do", move="toast", first="Vane", second="ale1", third="1gp")

    drinks = kim.taps(kim("moves"), "Toast")
    last = kim.taps(kim.taps(drinks, "More (1 of 3)"), "More (2 of 3)")
    assert last.menus == {"Drink": [f"ale{each}" for each in range(50, 60)]}
    dialog = kim.taps(kim.chooses(last, "Drink", "ale57"), "Write the rest")
    server.restart()
    assert "ale57" in kim.writes(dialog, third="2gp").text
    assert server.terminal("balance")["balances"]["Vane"] == 700

    old = kim("moves")
    add_rules(server, RULES.replace("Leave a coin", "Leave much").replace("1sp", "5gp"))
    assert "moved on" in kim.taps(old, "Tip").text


def test_a_move_outside_any_game_records_once_even_if_the_bot_dies_during_it(server, kim, monkeypatch):
    add_rules(server)
    mine = kim("moves")
    kim.taps(mine, "Tip")
    assert "recorded already" in kim.taps(mine, "Tip").text

    mine, real = kim("moves"), Keys.note
    with monkeypatch.context() as patch:
        patch.setattr(Keys, "note", lambda keys, key, use: use.is_settled or real(keys, key, use))
        kim.taps(mine, "Tip")
    server.restart()
    assert "nothing was recorded" in kim.taps(mine, "Tip").text
    assert server.terminal("balance")["balances"]["Vane"] == 980


def test_a_dialog_that_cannot_open_in_time_is_offered_again(server, players, monkeypatch):
    server.elsewhere(PERSUASION)
    step, freed = server.gm.chooses(server.board, "Other moves", "Abandon"), threading.Event()
    with monkeypatch.context() as patch:
        patch.setattr(bot, "FOR_A_DIALOG", 0)
        patch.setattr(Desk, "dialog", lambda *_: freed.wait(0.05))
        again = server.gm.taps(step, "Write the rest")
    server.gm.writes(server.gm.taps(again, "Write the rest"), why="rain")
    assert "rain" in server.posts[-1] and server.board is None


def test_a_face_down_hand_is_played_from_a_private_reply(server, kim, ben):
    server.elsewhere("deck new Fate", 'deck draw Fate 2 --to Vane --face-down --cards "QS 3D"')
    mine = kim("moves")
    assert "QS 3D" in mine.text and "QS" not in ben("moves").text
    cards = kim.chooses(mine, "Moves", "Vane: show")
    kim.chooses(cards, "Cards", "3D")
    assert "3D" in server.posts[-1] and "QS" not in "".join(server.posts)


def written(rng, name):
    return f"Word{rng.randrange(10**6)}" if name in ("name", "text", "why") else str(rng.randint(1, 3))


def use_any(rng, person, shown):
    """Use one of its controls, as someone might who wants the game to go on."""
    if shown.result and (modal := shown.result.modal):
        boxes = (each["component"] for each in modal["components"])
        return person.writes(
            shown, **{it["custom_id"]: it.get("value") or written(rng, it["custom_id"]) for it in boxes}
        )
    moves = [it for it in shown.controls if it[1]["custom_id"].startswith(("play", "step", "write"))]
    if not moves:
        return None
    message, control = rng.choice(moves)
    if control["type"] == BUTTON:
        return person.taps(Shown([message]), control["label"])
    wanted = [it for it in control["options"] if "Abandon" not in it["label"]] or control["options"]
    chosen = rng.sample(wanted, control["min_values"])
    return person.chooses_values(message, control, [each["value"] for each in chosen])


def make_any_move(rng, server, person, shown):
    """Returns the last reply."""
    before = server.entries
    while server.entries == before and (reply := use_any(rng, person, shown)):
        shown = reply
    return shown


@pytest.mark.parametrize("name", GAMES)
def test_every_game_can_be_played_by_its_controls(name, tmp_path, long):
    if not (long or name in ("faction", "horror")):
        pytest.skip("It runs with --long.")
    rng, simulator = random.Random(2), Simulator(tmp_path / "moves.campaign", 2, [name])
    table, played = Table(simulator.campaign.path), 0
    with running(simulator.campaign) as server:
        (kim,) = server.set_up("Kim")
        for _ in range(40 if long else 5):
            while not table.moves(gm=True):
                AREAS[name].begin(rng, table)
                server.wait()
            # Whatever is likely to be played is in the channel.
            assert server.board or all(each.rank == RARE for each in table.moves())
            before, gm = server.entries, server.gm
            if server.board and rng.random() < 0.5:
                reply = make_any_move(rng, server, gm, server.board)
            elif table.seat("Kim").moves() and rng.random() < 0.5:
                reply = make_any_move(rng, server, kim, kim("moves"))
            else:
                reply = make_any_move(rng, server, gm, gm.taps(gm("moves"), "With secrets"))
            assert not re.search("moved on|recorded already|no move", reply.text), reply.text
            played += server.entries > before
    table.close()
    # What is written at random may be refused.
    assert played >= (30 if long else 3)
    assert simulator.campaign("verify --deep")["ok"]
