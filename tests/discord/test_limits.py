"""A crowded campaign, with the longest names. `running` holds all that is sent to Discord's limits."""

import random
from pathlib import Path

import pytest

from commands.discord.slashes import DECLARED, slash_commands
from tests.discord import limits
from tests.discord.server import running
from tests.discord.test_moves import RULES, make_any_move

LONG = "🐉_*" * 40
FEAST = """
[moves.feast]
about = "ABOUT"
takes = { who = "pc..." }
steps = [{ for = "each in who", do = "pay world {each} 1sp" }]
[moves.show]
by = "player"
takes = { who = "pc", thing = "item", to = "pc" }
steps = [{ say = "{who} shows {thing} to {to}." }]
"""


def test_fifty_pcs_and_two_thousand_items(fragile):
    pcs = [f"P{number} {LONG}" for number in range(50)]
    lines = [
        f'pc add "{each}" --player "K{at} {LONG}" --skill orator=9 --purse 9gp' for at, each in enumerate(pcs)
    ]
    lines += [f'item add "I{number} {LONG * (number % 40 == 0)}" --to "{pcs[0]}"' for number in range(2000)]
    lines += ["place add Town --day-rate 1sp", f'npc add "W {LONG}" --skill ascetic=3', "deck new Fate"]
    Path("crowd.txt").write_text("\n".join(lines))
    Path("inn.toml").write_text(RULES.replace("DRINKS", '"ale"') + FEAST.replace("ABOUT", "Eat well. " * 15))
    fragile("pc add Vane --player Kim", "session start")
    with running(fragile) as server:
        (kim,) = server.set_up("Kim")
        gm, rng = server.gm, random.Random(3)
        server.elsewhere(
            "run crowd.txt", "rules add inn.toml", f'deck draw Fate 40 --to "{pcs[0]}" --face-down'
        )
        seats = gm("seat", account=kim, player=f"K0 {LONG}")
        assert len(seats.messages) > 1 and seats.text.count("\n") == 50
        server.elsewhere(
            f'persuade start "{pcs[0]}" "W {LONG}" --cards "9H 9D 2S | 2H 3H 4H 5D 6D 7D 8C 9C 10C"'
        )

        for slash in slash_commands():
            for option in (each["name"] for each in slash["options"] if each.get("autocomplete")):
                for typed in ("", "1"):
                    (gm if slash["name"] == "seat" else kim).completes(slash["name"], option, typed)
        assert len(kim.completes("give", "item")) == 25
        (item, *_), (to, *_) = kim.completes("give", "item", "I1960"), kim.completes("give", "to", "P49")
        given = kim("give", item=item, to=to).text
        assert given.startswith(f"**Entry {server.entries}. I1960") and "P49" in given

        assert "More" in kim("sheet", name="P0").labels
        replies = [
            kim.words(each) for each in ("status", "item list", "pc list", "moves", "balance", "help all")
        ]
        assert all(each.text for each in (*replies, kim("search", words="I1", all=True), kim("why")))
        feast = gm.chooses(gm("moves"), "Other moves", "Feast")
        gm.writes(gm.taps(feast, "Write the rest"), more=f"{pcs[1]}\n{pcs[2]}")
        assert "feast" in server.posts[-1]
        for person in (kim, gm) * 3:
            make_any_move(rng, server, person, person("moves"))
        gm.words("session end --overrule late")
        assert kim("recap").text.startswith("## Game session 1")


def test_the_slash_commands_are_those_that_players_need():
    wanted = {
        "roll",
        "pay",
        "give",
        "spend",
        "sheet",
        "note",
        "request",
        "why",
        "dispute",
        "recap",
        "search",
        "do",
    }
    assert DECLARED.keys() >= wanted
    limits.check_commands(slash_commands())


@pytest.mark.parametrize(
    "change",
    [
        {"content": "🐉" * 1001},
        {"allowed_mentions": {"parse": ["everyone"]}},
        {"components": [{"type": 1, "components": [{"type": 2, "custom_id": "a", "label": "a" * 81}]}]},
    ],
)
def test_the_check_itself_can_fail(change):
    limits.check_message(message := {"content": "a", "allowed_mentions": {"parse": []}})
    with pytest.raises(AssertionError):
        limits.check_message(message | change)
