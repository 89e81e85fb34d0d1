import pytest

FRIENDS = "--with Ann --with Bo --with Cy --with Di --with Ed"


@pytest.fixture
def friends(town):
    """Three who fight and two who do not."""
    town(*(f"npc add {name} --skill combatant=1" for name in ("Ann", "Bo", "Cy")), "npc add Di", "npc add Ed")


@pytest.mark.parametrize(("reading", "status"), [("any", "won"), ("outrank", "lost")])
def test_p5_the_setting_decides_whether_a_low_trump_beats_a_high_one(town, played, reading, status):
    town(f"house set persuasion.trump {reading}")
    played("KH", "2H")
    assert town("persuade resolve")["status"] == status


def test_p5_an_undefeated_joker_fails_the_attempt_with_no_consequence(town, played):
    played("5H JK", "6H JK")
    town.refused("persuade raise JK", "P5")
    ended = town("persuade resolve")
    assert (ended["status"], ended["undefeated"], ended["consequences"]) == ("lost", ["JK"], [])


def test_p5_a_pair_that_does_not_beat_is_refused_unless_overruled(town, played):
    played("9H", "KC")
    town.refused("persuade resolve --beat 9H=KC", "P5")
    town.refused("persuade resolve --beat KC=9H", "G5")
    town.not_understood("persuade resolve --beat 9H")
    assert town("persuade resolve --beat 9H=KC --overrule 'a fine speech'")["status"] == "won"


@pytest.mark.parametrize(
    ("card", "suit"), [("7H", "diamonds"), ("7D", "hearts"), ("7S", "clubs"), ("7C", "spades")]
)
def test_p6_a_discard_changes_suit_within_colour_and_the_card_keeps_its_name(town, played, card, suit):
    played("9H", f"{card} JK")
    town(f"persuade change {card} --discard JK")
    assert town("persuade show")["played"] == [{"card": card, "suit": suit, "value": 7}]


def test_p6_one_discard_buys_one_thing_for_another_card(town, played):
    played("9C 9H", "7D 7S 2C")
    town.refused("persuade change 7D --discard 7D", "P6")
    town("persuade change 7D --discard 2C")
    town.refused("persuade change 7S --discard 2C", "G5")
    town.refused("persuade raise 7D", "P6")


def test_p6_a_discarded_played_card_beats_nothing(town, played):
    played("2S 3H", "AS 4D")
    town("persuade change 4D --discard AS")
    assert town("persuade resolve")["undefeated"] == ["2S"]


def test_p6_a_heart_is_raised_as_a_diamond_after_one_discard(town, played):
    played("2S 9H", "3S 7H 2C 3C")
    town("persuade raise 7H --discard 2C")
    town.refused("persuade raise 7H --discard 3C", "P6")
    town("persuade raise 7H")
    ended = town("persuade resolve")
    assert (ended["status"], ended["paid"]) == ("won", 200)


def test_p6_a_spade_is_raised_as_a_club_after_a_discard(town, played, friends):
    played("2H 9S", "3H 7S 2C", FRIENDS)
    town.refused("persuade raise 7S --by 2", "P6")
    town("persuade raise 7S --by 2 --discard 2C")
    ended = town("persuade resolve")
    assert (ended["status"], ended["paid"]) == ("won", 0)


def test_p6_no_value_goes_above_14_and_a_raised_card_keeps_its_suit(town, played):
    played("9H", "QD 2C")
    town.refused("persuade raise QD --by 3 --overrule please", "P6")
    town.not_understood("persuade raise QD --by 0")
    assert town("persuade raise QD --by 2")["value"] == 14
    town.refused("persuade change QD --discard 2C", "P6")


@pytest.mark.parametrize(("theirs", "by", "paid"), [("6D", 0, 50), ("8D", 1, 100), ("9D", 2, 200)])
def test_p7_a_diamond_costs_the_day_rate_doubled_for_each_point(town, played, theirs, by, paid):
    played(f"2S {theirs}", "3S 7D")
    assert town(*[f"persuade raise 7D --by {by}"] * bool(by), "persuade resolve")["paid"] == paid
    balances = town("balance")["balances"]
    assert (balances["Vane"], balances["Warden"]) == (1000 - paid, paid)


def test_p7_a_bribe_is_paid_though_it_is_neutralised_and_the_attempt_lost(town, played):
    played("2D 9S", "7D KC")
    ended = town("persuade resolve --beat 2D=7D")
    assert (ended["neutralised"], ended["undefeated"], ended["paid"]) == (["7D"], ["2D", "9S"], 50)


def test_p7_an_idle_diamond_costs_nothing_even_if_raised(town, played):
    played("9H", "7D")
    assert town("persuade raise 7D --by 2", "persuade resolve")["paid"] == 0


def test_p7_a_card_that_cannot_be_paid_for_beats_nothing_and_the_raise_says_so(town, played):
    played("2S 9D", "3S 4D")
    assert "beats nothing" not in town.text("persuade raise 4D --by 4")
    assert "4D would cost 16gp and Vane has 10gp" in town.text("persuade raise 4D")
    town.refused("persuade resolve --beat 9D=4D", "P7")
    ended = town("persuade resolve --beat 2S=3S")
    assert (ended["undefeated"], ended["paid"]) == (["9D"], 0)


def test_p7_the_rate_is_that_of_the_place_where_the_party_is(town, played):
    town("place add Capital --day-rate 2gp", "place enter Capital")
    played("2D", "3D")
    assert town("persuade resolve")["paid"] == 200


@pytest.mark.parametrize(
    ("guards", "options"),
    [("--companions 3", ""), ("--companions 2", "Judge"), ("--companions 9", "--companions 3")],
)
def test_p8_five_companions_can_spend_one_against_four_guards(town, played, friends, guards, options):
    town(f"npc set Warden {guards}", "npc add Judge")
    played("2H 9C", "3H 7C", f"{options} {FRIENDS}")
    town.refused("persuade raise 7C --by 2", "P8")
    assert town("persuade raise 7C")["value"] == 8
    town.refused("persuade raise 7C", "P8")


def test_p8_only_those_with_a_combatant_rank_raise_and_each_once(town, played, friends):
    played("9H 9C", "2C 3C", FRIENDS)
    town.refused("persuade raise 2C --with Di", "P8")
    town("persuade raise 2C --with Bo")
    town.refused("persuade raise 3C --with Bo", "P8")
    town.refused("persuade raise 3C --by 3", "P8")
    assert "backed by Ann and Cy" in town.text("persuade raise 3C --by 2")


def test_g10_a_companion_retired_since_the_deal_raises_no_club(town, played, friends):
    played("9C", "6C", FRIENDS)
    town("npc retire Ann")
    town.refused("persuade raise 6C --with Ann", "G10")
    town.refused("persuade raise 6C --by 3", "P8")
    assert town("persuade show")["fighters_to_spend"] == 2
    assert "Ann" not in town.text("persuade show")
    assert "raise 6C" not in town.text("persuade advise")
    assert "backed by Bo and Cy" in town.text("persuade raise 6C --by 2")
    town("npc return Ann")
    assert "backed by Ann" in town.text("persuade raise 6C")


def test_g10_a_retired_companion_does_not_help_to_outnumber(town, played, friends):
    played("9C", "8C", f"--companions 3 {FRIENDS}")
    town("npc retire Di")
    town.refused("persuade raise 8C", "P8")


def test_g4_the_gm_may_let_a_retired_companion_raise(town, played, friends):
    played("9C", "8C", FRIENDS)
    town("npc retire Ann")
    assert town("persuade raise 8C --with Ann --overrule 'a last blow'")["overruled"] == ["G10"]


def test_p8_a_lone_companion_cannot_be_spent(town, played, friends):
    played("9C", "2C", "--with Ann")
    town.refused("persuade raise 2C", "P8")


def test_p9_the_ledger_sets_only_what_the_player_does_not(town, played):
    played("5H KC", "6H 2S")
    assert town("persuade resolve")["undefeated"] == ["5H"]
    town("undo")
    assert town("persuade resolve --beat 5H=6H")["undefeated"] == ["KC"]
