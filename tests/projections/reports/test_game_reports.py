def rows(campaign, report, keys, options=""):
    return [tuple(row[key] for key in keys.split()) for row in campaign(f"report {report} {options}")[report]]


def test_c2_a_journey_counts_the_cards_that_stood_apart_from_those_warded(every_game):
    found = rows(every_game, "journeys", "destination status legs warded cards hazards last_day")
    assert found == [("Belfry", "ended", 2, 1, ["3 of Cups", "The Tower"], ["catastrophe"], 3)]
    assert rows(every_game, "journeys", "status legs", "--at 10") == [("open", 1)]
    assert rows(every_game, "journeys", "legs", "--day 3") == [(2,)]
    assert rows(every_game, "journeys", "legs", "--session 2") == []


def test_e3_a_job_shows_what_it_needed_and_brought_in(every_game):
    found = rows(every_game, "jobs", "status flipped successes needs gathered")
    assert found == [("completed", 2, 1, ["3 protein"], ["4 protein"])]


def test_a_case_counts_its_throws_defeats_and_claims(every_game):
    found = rows(every_game, "cases", "name status throws combats defeated claimed")
    assert found == [("The Tannery", "closed", 2, 1, ["Werewolf"], ["The Moon", "7 of Swords"])]


def test_h5_h7_each_fate_card_is_followed_until_it_is_used_swapped_or_lapses(every_game):
    every_game("fate grant Mira 'The Sun' --swap", "horror open Next --horror Ghoul=Death --theme cups")
    assert rows(every_game, "fates", "pc card gained status") == [
        ("Vane", "The Moon", "claimed", "used"),
        ("Mira", "7 of Swords", "claimed", "swapped"),
        ("Mira", "The Sun", "declared", "lapsed"),
    ]
    every_game("undo")
    assert rows(every_game, "fates", "status", "--character Mira") == [("swapped",), ("held",)]


def test_f3_f7_a_turn_shows_its_ante_its_tricks_and_what_was_assumed(every_game):
    assert rows(every_game, "turns", "turn status ante won lost assumed garrison") == [
        (1, "ended", 100, 4, 1, ["Mother Ash"], ["Vane"]),
        (2, "open", 90, 1, 0, [], ["Vane"]),
    ]
    assert rows(every_game, "turns", "turn", "--character Mira") == []


def test_f4_a_turn_shows_its_trumps_as_they_ended_up(campaign):
    campaign("pc add Vane --purse 100gp", "faction new Rats", "faction garrison Vane")
    campaign("faction turn --dice '1 1 22' --cards 'JK AC 2D 3D 4D | JK 2S 3S 4S 5S 6S 7S'")
    assert rows(campaign, "turns", "trumps") == [(["The Fool reversed"],)]
    campaign("faction reverse AC")
    assert rows(campaign, "turns", "trumps") == [(["The Fool"],)]


def test_f1_f3_coffers_tell_dues_and_antes_from_other_money(every_game):
    every_game("pay world Rats 5gp --for dues", "pay Rats Judge 2gp --for ante")
    found = rows(every_game, "coffers", "dues antes other_income other_spending balance")
    assert found == [(1000, 190, 500, 200, 1110)]


def test_f6_an_asset_is_followed_from_being_assumed_to_being_lost(every_game):
    every_game("faction asset tie Ash Mira", "faction asset lose Ash")
    assert rows(every_game, "assets", "card owner tied_to gained uses status") == [
        ("QD", "Rats", "Mira", "assumed", 1, "lost")
    ]
    life = [each["text"] for each in every_game("report asset ash")["entries"]]
    assert len(life) == 4
    assert "leads 2C with Mother Ash" in life[1]
    assert "Trick 1 goes to Rats" in life[1]


def test_a_recap_leaves_out_the_moves_of_a_turn_but_not_what_came_of_them(every_game):
    text = every_game.text("report recap 3")
    assert "is Assumed as Mother Ash" in text
    assert "4 tricks won" in text
    assert "leads" not in text


def test_f4_no_report_names_a_card_in_the_gms_hand(every_game):
    every_game("chronicle players.html", "chronicle gm.html --gm")
    assert every_game("report card KS")["entries"] == []
    assert every_game("report search KS")["matches"] == 0
    assert every_game("sql \"select * from cards where card = 'KS'\"")["rows"] == []
    assert every_game("report card KS --gm")["draws"] == 1
    assert '"KS"' not in every_game.path.with_name("players.html").read_text("utf-8")
    assert '"KS"' in every_game.path.with_name("gm.html").read_text("utf-8")


def test_only_the_gm_sees_a_cards_secret_tie_in_its_life(table):
    table("horror open Case --horror 'Werewolf=The Moon' --theme swords")
    assert table("report card 'The Moon'")["entries"] == []
    (row,) = table("report card 'The Moon' --gm")["entries"]
    assert "The Moon is the horror Werewolf" in row["text"]
