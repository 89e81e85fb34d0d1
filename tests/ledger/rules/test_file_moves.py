"""Moves and guards from a rule file."""

from pathlib import Path

import pytest

from commands.service.catalogue import command_named
from commands.service.house_rules.files import shipped
from ledger.rules import moving

FEAT = """
[counters.feats]
start = 1
max = 1
reset = "day"
[decks.omens]

[moves.feat]
about = "A feat."
by = "player"
takes = { who = "pc" }
steps = [
  { rule = "FT1", require = "counter('feats', who) > 0", else = "{who} is spent." },
  { do = "counter set feats 0 {who}" },
  { do = "roll d6 --by {who}", as = "strain" },
  { if = "strain.total == 1", rule = "FT2", do = "pay {who} world 1gp --for 'a healer'" },
]
gives = { strain = "strain.total" }

[moves.doomed]
by = "player"
takes = { who = "pc" }
steps = [
  { do = "pay world {who} 1gp" },
  { do = "deck draw omens 2 --to {who}" },
  { do = "deck draw omens --face-down" },
  { do = "roll d20" },
  { rule = "FT3", require = "false", else = "Never." },
]

[moves.alms]
takes = { who = "character", amount = "money" }
steps = [{ do = "pay world {who} {amount / 2}" }]

[[guards]]
on = "pay"
rule = "FT4"
require = "amount <= money('100gp')"
else = "{payer} cannot carry {amount}."
"""


@pytest.fixture
def feat(table, written):
    table(f"rules add {written(FEAT)}")
    return table


def purse(table, who="Vane"):
    return table("balance")["balances"][who]


def test_a_move_is_one_entry_with_the_files_rule_ids(feat):
    before = feat.open.head().number
    assert feat("do feat Vane --dice 1") == {"entry": before + 1, "move": "feat", "strain": 1}
    assert purse(feat) == 400
    assert {"FT1", "FT2"} & {step["rule"] for step in feat(f"show {before + 1}")["steps"]} == {"FT2"}
    assert "Vane is spent." in feat.refused("do feat Vane --dice 2", "FT1")


def test_undo_takes_the_whole_move_back(feat):
    feat("do feat Vane --dice 1", "undo")
    assert purse(feat) == 500
    assert feat("counter show feats")["values"]["Vane"] == 1


def test_a_file_cannot_be_undone_from_under_its_moves(feat):
    added = feat.open.head().number
    feat("do alms Vane 1gp")
    feat.refused(f"undo {added}", "G6")


def test_a_move_that_fails_on_the_tables_dice_writes_nothing(feat):
    feat.refused("do feat Mira --dice 1", "G2")
    assert feat("counter show feats")["values"]["Mira"] == 1


def test_a_move_that_fails_after_the_ledger_has_dealt_records_only_that_chance(feat, campaign):
    report = feat.report("do doomed Vane")
    assert not report.ok and report.data["error"]["rule"] == "FT3"
    assert purse(feat) == 500
    assert feat("deck show omens")["left"] == 52
    with campaign.view() as view:
        entry = view.entry(report.data["entry"])
    assert {row.originator_id.partition(":")[0] for row in entry.events} == {"chance", "pile"}
    assert len(entry.facts("pile.drawn")) == 3 and len(entry.facts("chance.rolled")) == 1
    assert "fails at step 5, and changes nothing. Never." in feat.text("log")
    feat("deck draw omens 52")


def test_a_player_cannot_take_back_a_failed_move(feat):
    feat.seat("Kim").report("do doomed Vane")
    feat.seat("Kim").refused("undo", "G11")


def test_a_move_never_mixes_the_tables_dice_with_the_ledgers_cards(feat):
    assert "Too few cards" in feat.not_understood("do doomed Vane --dice 4 --deal")


def test_a_player_moves_only_for_their_own_pc_and_only_where_the_file_allows(feat):
    kim = feat.seat("Kim")
    kim.refused("do feat Mira", "G11")
    kim.refused("do alms Vane 1gp", "G11")
    kim.refused("do feat Vane --dice 6", "G11")
    assert kim("do feat Vane")["move"] == "feat"


def test_money_fills_a_word_with_its_coins(feat):
    feat("do alms Vane 1gp")
    assert purse(feat) == 550


def test_the_gm_can_overrule_a_files_rule(feat):
    assert feat("do feat Vane --dice 2", "do feat Vane --dice 2 --overrule heroic")["overruled"] == ["FT1"]


def test_a_guard_refuses_a_built_in_command_even_as_a_step(feat):
    assert "world cannot carry 101gp" in feat.refused("pay world Vane 101gp", "FT4")
    feat.refused("do alms Vane 400gp", "FT4")
    feat("pay world Vane 100gp")


def test_an_overruled_guard_is_on_the_record(feat):
    assert feat("pay world Vane 101gp --overrule hoard")["overruled"] == ["FT4"]
    assert feat("do alms Vane 400gp --overrule hoard")["overruled"] == ["FT4"]


def test_a_guard_that_cannot_be_worked_out_refuses_and_can_be_overruled(table, written):
    guard = written('guards = [{ on = "roll", require = "purse(by) > 0" }]')
    table(f"rules add {guard}")
    assert "cannot be worked out" in table.refused("roll d6", "house")
    table("roll d6 --overrule anyway", "rules remove house", "roll d6")


def test_a_what_if_plays_the_move_with_other_dice(feat):
    entry = feat("do feat Vane --dice 4")["entry"]
    assert "healer" in feat.text(f"whatif {entry} --dice 1")


def test_moves_offers_what_each_actor_may_begin(feat):
    def offered(table):
        return {offer.arguments["move"]: offer for offer in table.moves()}

    assert offered(feat)["feat"].choices["first"] == ["Vane", "Mira"]
    assert set(offered(feat.seat("Ann"))) == {"feat", "doomed"}
    feat.seat("Kim")(list(offered(feat.seat("Kim"))["feat"].example))
    assert offered(feat)["feat"].choices["first"] == ["Mira"]
    assert "feat" not in offered(feat.seat("Kim"))


def test_help_lists_the_campaigns_moves(feat, campaign):
    assert "feat WHO" in campaign.text("do feat --help")


def test_a_changed_file_replaces_the_old_one_and_says_what_changed(feat, written):
    feat("do feat Vane --dice 1")
    assert "has not changed" in feat.not_understood("rules add house.toml")
    changed = FEAT.replace("world 1gp --for", "world 2gp --for").replace("max = 1", "max = 3")
    assert feat(f"rules add {written(changed.partition('[[guards]]')[0])}")["changes"] == [
        {"kind": "counter", "name": "feats", "how": "changed"},
        {"kind": "move", "name": "feat", "how": "changed"},
        {"kind": "guard", "name": "pay", "how": "removed"},
    ]
    assert feat("counter show feats")["values"] == {"Vane": 0, "Mira": 1}
    feat("day next", "do feat Vane --dice 1")
    assert purse(feat) == 200


def test_a_file_uses_a_counter_that_the_campaign_has_as_it_is(table, written):
    table("counter new feats --start 7")
    assert {"kind": "counter", "name": "feats", "how": "kept"} in table(f"rules add {written(FEAT)}")[
        "changes"
    ]
    assert table("counter show feats")["values"]["Vane"] == 7


def test_a_move_replays_from_the_players_copy_after_its_file_has_gone(feat, written, campaign):
    campaign("session start", "session end", "export journal before.jsonl", "session start")
    feat("do feat Vane")
    feat(f"rules add {written(FEAT.replace('d6', 'd8'))}", "do feat Mira --dice 8", "rules remove house")
    campaign("session end", "export journal players.jsonl")
    Path("house.toml").unlink()
    checked = campaign("verify players.jsonl --deep")
    # An entry that commits to a seed which is still secret is excused that much. No move adds to those.
    assert checked["not_performed"] == campaign("verify before.jsonl --deep")["not_performed"]


def test_steps_that_the_file_would_not_have_made_fail_a_deep_check(terminal, written, monkeypatch):
    feat = campaign = terminal
    campaign("init Forged", "pc add Vane --purse 5gp", f"rules add {written(FEAT)}")
    with monkeypatch.context() as dishonest:
        dishonest.setattr(moving.Play, "_applies", lambda self, step, names: "if" not in step)
        entry = feat("do feat Vane --dice 1")["entry"]
    assert purse(feat) == 500
    assert campaign("verify")["ok"]
    result = campaign.run("verify --deep")
    assert result.code == 1 and f"Entry {entry} does not follow" in result.out


@pytest.mark.parametrize(
    "name", ["O'Brien", 'Al "Ace" Roy', "{who}", "{0}", "--dice", "-x", "a b, c", "}{", "\\"]
)
def test_a_name_stays_a_name(feat, name):
    feat(["pc", "add", "--purse", "2gp", "--", name])
    feat(["do", "--dice", "1", "--", "feat", name])
    assert purse(feat, name) == 100
    assert f"{name} is spent." in feat.refused(["do", "--", "feat", name], "FT1")


def test_an_expression_sees_no_face_down_card(table, written):
    body = """moves.look = { steps = [{ do = "deck draw omens --to Vane --face-down", as = "drew" }], gives = { \
drew = "drew.cards", seen = "cards('omens', 'Vane')", held = "held('omens', 'Vane')" } }\n[decks.omens]"""
    table(f"rules add {written(body)}")
    assert table("do look --gm").items() >= {"drew": [], "seen": [], "held": 1}.items()


def test_a_players_guess_at_anothers_hidden_card_leaves_a_trace(table, written):
    body = """[decks.omens]\n[moves.play]\nby = "player"\ntakes = { who = "pc", card = "card" }
steps = [{ do = "deck discard omens {card} --from Mira" }]"""
    table(f"rules add {written(body)}", "deck draw omens --to Mira --blind --cards 7H")
    guess = table.seat("Kim")("do play Vane 8h")
    assert guess["error"]["rule"] == "G5" and guess["entry"] == table.open.head().number


@pytest.mark.parametrize("name", [*shipped(), "starter"])
def test_the_files_that_ship_hold_their_own_examples(terminal, name):
    if name == "starter":
        name = terminal("rules new Ours")["file"]
    examples = terminal(f"rules check {name}")["examples"]
    assert examples and not any(each["problem"] for each in examples)


def test_an_example_that_does_not_hold_fails_the_check(terminal, written):
    steps = [
        "{ do = 'roll d6 --dice 2', expect = 'result.total == 3' }",
        "{ do = 'roll d6', refused = 'FT1' }",
    ]
    steps += ["{ do = 'import table house.toml' }", "{ do = 'rules add house.toml' }", "{ do = 'backup' }"]
    file = written("".join(f"[[examples]]\nsteps = [{each}]\n" for each in steps))
    result = terminal.run(f"rules check {file}")
    assert result.code == 1 and "5 of 5 examples failed" in result.out


def test_a_guard_keeps_the_names_of_its_commands_values():
    """Rule files name these parameters, so none may be renamed. Add a new command's when it is released."""
    for line in Path(__file__).with_name("guard_names.txt").read_text("utf-8").splitlines():
        command, names = line.split(": ")
        assert set(names.split()) <= {each.name for each in command_named(command).parameters}, command


def test_any_rule_is_told_with_its_source(feat):
    assert "Prodigy" in feat.seat("Kim")("rules show p12")["source"]
    assert feat("rules show T2")["house_default"] and not feat("rules show P12")["house_default"]
    assert "`pay` needs amount <= money('100gp')" in feat.text("rules show FT4")
    assert feat("rules show rests")["moves"] == ["vitals", "hit-die", "short-rest", "long-rest"]
