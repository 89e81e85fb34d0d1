"""Rule files together with retirement, containers, amendments and long waits."""

import pytest

from projections.cards.felt import results
from projections.documents.text import plain

INTEREST = """
[[triggers]]
on = "month"
steps = [{ for = "each in debts()", do = "debt raise {each.id} {each.owed / 20} --for interest" }]
"""
BONDS = """
counters.bonded = { of = "item", max = 1 }
limits = [{ rule = "BO1", each = "pc", measure = "carried('bonded', who)", most = 1 }]
[moves.bond]
by = "player"
takes = { who = "pc", thing = "item" }
steps = [{ do = "counter set bonded 1 {thing}" }]
"""


def held(table, who, more=""):
    return {each["name"]: each["count"] for each in table(f"item list {who} {more}")["items"]}


def replays(table):
    return table(f"replay 1-{table('status')['entries']} --gm")["matches"]


def purses(table):
    return [table("balance")["balances"][name] for name in ("Vane", "Mira")]


@pytest.fixture
def dealt(table):
    """Vane has 12 against the house's 19, for 2gp."""
    table("pay world Mira 5gp", "rules add blackjack", "do blackjack Vane 2gp --cards '7S 5S KC 9D'")
    return table


@pytest.mark.parametrize("leaving", ["pc retire Vane", "deck shuffle blackjack --all"])
def test_a_hand_that_was_left_is_void_once_the_next_is_dealt(dealt, leaving):
    dealt(leaving)
    assert "void" in dealt.text("do blackjack Mira 1gp --cards 'KS QS 8S 10C'")
    if "retire" in leaving:
        dealt("pc return Vane")
    dealt.refused("do stand Vane", "BJ2")
    dealt.refused("do hit Vane", "BJ2")
    assert dealt("do stand Mira")["result"] == "wins"
    assert purses(dealt) == [300, 600]
    assert "void" not in dealt.text("do blackjack Vane 1gp")


def test_a_hand_goes_on_after_a_return_or_with_the_houses_card_turned_up(dealt):
    dealt("pc retire Vane", "pc return Vane", "deck reveal blackjack --from table")
    dealt.refused("do blackjack Mira 1gp", "BJ1")
    assert "Stand (Vane)" in dealt.text("moves")
    assert dealt.text("do stand Vane").splitlines()[1].strip() == "Vane loses with 12 against 19."


def test_the_cards_on_the_felt_say_who_has_won(dealt):
    dealt("do stand Vane")
    with dealt.open.reading(dealt.actor) as context:
        (game,) = results(context.view, gm=False)
    assert list(map(plain, game.remarks)) == ["Vane loses with 12 against 19."]


def test_a_ration_is_no_players_bag_and_a_trigger_eats_nothing_inside_it(table):
    table(
        "rules add travel", "item add Ration --to Mira", "item add Wand --to Vane", "item add Sack --to Vane"
    )
    table.seat("Kim").refused("item give Wand Ration", "G11")
    table.seat("Kim")("item give Wand Sack")
    table("item give Wand Ration", "day next")
    assert held(table, "Mira") == {"Wand": 1}
    assert replays(table)


def test_the_refusal_of_a_second_one_tells_how_to_free_its_name(table, written):
    table(f"rules add {written(BONDS)}", "item add Potion --to Vane", "item add Arrow --count 2 --to Vane")
    assert "Arrow" not in table.seat("Kim").text("moves")
    table.seat("Kim")("do bond Vane Potion")
    assert "item identify Potion NAME --from Vane" in str(table.refused("item add Potion --to Mira", "G12"))
    table("item identify Potion Keepsake --from Vane", "item add Potion --count 2 --to Mira")
    assert "Keepsake (bonded 1 of 1)" in table.text("pc show Vane")


def test_a_players_undo_may_return_to_what_the_gm_allowed(table, written):
    table(f"rules add {written(BONDS)}", "item add Ring --to Vane", "item add Boots --to Mira")
    table("do bond Vane Ring", "do bond Mira Boots", "item give Boots Vane --overrule gift")
    table.seat("Kim")("item give Boots Mira", "undo")
    assert held(table, "Vane") == {"Ring": 1, "Boots": 1}


@pytest.mark.parametrize("revealed_after", [0, 1, 2, 3])
def test_a_secret_item_is_reclaimed_whenever_it_is_revealed(table, revealed_after):
    table("pc add Oto")
    secret = table("item add Vial --to Oto --secret")["entry"]
    story = ["pc retire Oto --heir Mira", "pc retire Mira --heir Vane", "pc return Oto --reclaim"]
    for line in story[:revealed_after]:
        table(line)
    assert held(table, ["Oto", "Mira", "Vane", "Oto"][revealed_after], "--gm") == {"Vial": 1}
    table(f"reveal {secret}", *story[revealed_after:])
    assert (held(table, "Oto"), held(table, "Vane")) == ({"Vial": 1}, {})
    assert replays(table)


def test_a_secret_item_stays_with_the_heir_unless_it_is_reclaimed(table):
    table("item add Vial --to Vane --secret", "pc retire Vane --heir Mira", "pc return Vane --reclaim")
    table("undo", "pc return Vane")
    assert held(table, "Mira", "--gm") == {"Vial": 1}


def test_amending_a_debt_tells_how_to_amend_its_interest(table, written):
    table(f"rules add {written(INTEREST)}")
    loan, wait = table("debt add Vane Warden 200gp")["entry"], table("day next 60")["entry"]
    ways = [
        each["command"].removeprefix("campaign ") for each in table(f"amend {loan} 100gp")["not_reworked"]
    ]
    assert ways == [f"amend {wait} --amount AMOUNT --which {which}" for which in (1, 2)]
    table(*(way.replace("AMOUNT", right) for way, right in zip(ways, ("5gp", "525cp"), strict=True)))
    assert table("debt list")["debts"][0]["amount"] == 11_025


def test_amending_a_count_names_the_waits_that_met_the_old_one(table):
    found = table("rules add travel", "item add Ration --to Vane")["entry"]
    waits = [table("day next")["entry"] for _ in range(2)]
    table("day next", "undo")
    assert [each["entry"] for each in table(f"amend {found} --count 12")["not_reworked"]] == waits


def test_a_long_wait_is_one_list_with_each_day_named_once(table):
    table("rules add travel", "item add Ration --count 30 --to Vane")
    table("schedule add Vane Warden 1cp --every day")
    receipt = table.text("day next 9")
    for told in (receipt, table.text("show last")):
        assert [told.count(f"Day {day}:") for day in range(2, 11)] == [1] * 9
        assert "More f" not in told
    assert "TR1" not in receipt
    line = table("show last")["text"]
    assert line.count("More f") == 1 and "Day" not in line.partition("More f")[2]
    assert "Day 2:" not in table.text("status").partition("Last entry")[2].partition("\n")[0]
    assert "Vane" not in table("pc show Mira")["dealings"][-1]["text"]


def test_a_rest_ends_what_lasts_until_then_for_those_who_rest(table):
    def lasting():
        return {name for name in ("dazed", "weary", "lost", "cursed") if name in table.text("effect list")}

    table("effect apply 'condition dazed until rest; condition cursed until dawn' --to Vane")
    table("effect apply 'condition weary until a rest; party: condition lost until rest' --to Mira")
    table("counter reset rest Vane")
    assert lasting() == {"weary", "lost", "cursed"}
    table("counter new hp --reset rest", "counter reset rest")
    assert lasting() == {"cursed"}
    table("undo")
    assert replays(table)
    assert lasting() == {"weary", "lost", "cursed"}


def test_an_items_page_follows_its_bag(table):
    table(
        "item add Sack --to Mira",
        "item give Sack Vane",
        "item add Pouch --to Sack",
        "item add Wand --to Pouch",
    )
    table("item give Sack Mira")
    assert "Pouch (1) with Mira" in table.text("item show Wand")
    assert [each["text"] for each in table("item show Wand")["history"]][1:] == [
        "Sack goes from Vane to Mira."
    ]
    table("item use Sack")
    assert "Wand goes with Pouch" in table("show last")["text"]


def test_a_first_value_with_a_maximum_is_no_gain(table):
    table("account add Gull", "counter new hull --of account", "counter set hull 22 Gull --max 30")
    assert "Gull" not in [each["name"] for each in table("report recap --day 1")["gains"]]
    table("counter spend hull 4 Gull")
    (gull,) = (each for each in table("report recap --day 1")["gains"] if each["name"] == "Gull")
    assert (gull["gained"], gull["lost"]) == ([], ["4 hull"])
