from pathlib import Path

import pytest

from ledger.cards.pile import Pile


@pytest.fixture
def kitchen(campaign):
    campaign("pc add Pip --skill foraging=2 --skill social=5 --purse 10gp")
    return campaign


@pytest.fixture
def job(kitchen):
    kitchen("explore start --stars 4")
    return kitchen


def play(campaign, card, options):
    return campaign(f"explore flip --cards {card}", f"explore resolve {options}")


def test_e1_the_grid_is_four_by_four_and_a_cell_is_drawn_when_flipped(job):
    assert job("explore show")["grid"] == [[None] * 4] * 4
    assert job("explore flip c2 --cards 10S")["grid"][1] == [None, None, "10S", None]
    assert job("explore flip --cards 2H")["cell"] == "A1"
    assert "  2  ##    ##    10S*  ##\n" in job.text("explore show")


def test_e1_neither_a_cell_nor_a_card_comes_up_twice(job):
    job("explore flip B2 --cards 7H")
    assert "7H" in job.refused("explore flip B2", "E1")
    job.refused("explore flip --cards 7H", "G5")
    job.refused("explore flip --cards JK", "G5")
    assert "D4" in job.not_understood("explore flip E1")


def test_e1_a_five_star_deck_has_two_of_each_black_face_and_no_more(kitchen):
    kitchen(
        "explore start --stars 5",
        "explore flip --cards KS",
        "explore flip --cards KS",
        "explore flip --cards KH",
    )
    kitchen.refused("explore flip --cards KS", "G5")
    kitchen.refused("explore flip --cards KH", "G5")


def test_e1_the_gm_may_give_another_grid_and_other_faces(kitchen):
    started = kitchen("explore start --stars 5 --grid 2x1 --faces 'KS KS KS'")
    assert (started["grid"], started["deck"]) == ([[None, None]], 43)
    kitchen("explore flip", "explore flip")
    assert "explore end" in kitchen.refused("explore flip", "E1")


@pytest.mark.parametrize(
    "options",
    [
        "--stars 6",
        "--stars 0",
        "--tier 5",
        "--tier 0",
        "--grid 0x4",
        "--grid big",
        "--need protein",
        "--faces 7H",
    ],
)
def test_an_impossible_job_is_not_understood(kitchen, options):
    kitchen.not_understood(f"explore start {options}")


def test_e1_a_grid_cannot_outnumber_its_deck(kitchen):
    assert "43" in kitchen.refused("explore start --stars 1 --grid 7x7", "G5")


def test_g7_each_party_has_one_job_and_a_pantry_of_its_own(job):
    job.refused("explore start --overrule please", "E1")
    job("party add Rivals", "pc add Bo --party Rivals", "explore start --party Rivals")
    assert "--party" in job.not_understood("explore flip")
    job(
        "explore flip --party Rivals --cards 2H",
        "explore resolve Bo --stat foraging --category egg --dice '11 3'",
    )
    assert job("pantry --party Rivals")["portions"] == {"egg": 3}
    assert job("pantry")["portions"] == {}


@pytest.mark.parametrize(
    "command", ["flip", "resolve Pip", "end", "abandon --why rain", "buy Pip 1 --for rope", "show"]
)
def test_e1_nothing_is_played_without_a_job(kitchen, command):
    assert "explore start" in kitchen.refused(f"explore {command}", "E1")


def test_e2_a_spade_takes_social_unless_overruled(job):
    assert play(job, "3S", "Pip --dice 6")["total"] == 11
    job("explore flip --cards 4S")
    job.refused("explore resolve Pip --stat foraging --dice 6", "E2")
    assert job("explore resolve Pip --stat foraging --dice 6 --overrule 'a gift of herbs'")["total"] == 8


def test_e2_other_suits_take_the_stat_that_the_player_names(job):
    job("explore flip --cards 4C")
    assert "foraging +2" in job.not_understood("explore resolve Pip --dice 9")
    job.not_understood("explore resolve Pip --stat juggling --dice 9")
    resolved = job("explore resolve Pip --stat combat --bonus 1 --dice 9")
    assert (resolved["total"], resolved["outcome"], resolved["portions"]) == (10, "no, but", 0)


def test_e2_a_card_is_resolved_once_and_only_when_face_up(job):
    job.refused("explore resolve Pip", "E2")
    play(job, "3S", "Pip --dice 6")
    job.refused("explore resolve Pip --cell A1", "E2")
    job.refused("explore resolve Pip --cell B1", "E1")


def test_in_a_larger_party_the_pc_must_be_named(job):
    job("pc add Bo", "explore flip --cards 3S")
    assert "which PC" in job.not_understood("explore resolve")


@pytest.mark.parametrize(
    ("dice", "portions"),
    [("3", 0), ("8", 0), ("9 5", 5), ("14 5", 7), ("19 5", 7), ("20 5 8", 9), ("1 1", 0)],
)
def test_e3_a_success_yields_the_die_plus_0_2_or_4(job, dice, portions):
    assert play(job, "5D", f"--stat foraging --category grain --dice '{dice}'")["portions"] == portions
    assert job("pantry")["portions"] == ({"grain": portions} if portions else {})


@pytest.mark.parametrize(("tier", "sides"), [(1, 6), (2, 8), (3, 10), (4, 12)])
def test_e3_the_restaurants_tier_gives_the_die_and_lasts_between_jobs(kitchen, tier, sides):
    kitchen(f"explore start --tier {tier}", "explore end", "explore start", "explore flip --cards AH")
    kitchen.refused(f"explore resolve --stat foraging --dice '9 {sides + 1}'", "G5")
    assert kitchen(f"explore resolve --stat foraging --dice '9 {sides}'")["portions"] == sides


def test_e3_the_hearts_bonus_is_for_hearts_alone(job):
    assert play(job, "2H", "--stat combat --dice 5")["total"] == 5
    job("house set explore.hearts_bonus 3")
    assert play(job, "3H", "--stat combat --dice 5")["total"] == 8
    assert play(job, "3D", "--stat combat --dice 5")["total"] == 5


def test_e3_a_job_is_completed_only_by_what_it_gathered(kitchen):
    kitchen("pantry add protein=50", "explore start --need protein=6 --need '1 spice'")
    assert play(kitchen, "2H", "--stat foraging --dice '9 6'")["missing"] == {"spice": 1}
    ended = kitchen("explore end")
    assert (ended["status"], ended["missing"]) == ("failed", {"spice": 1})
    kitchen("undo")
    assert play(kitchen, "3H", "--stat foraging --dice '9 2'")["category"] == "spice"
    assert kitchen("explore end")["status"] == "completed"
    assert kitchen("pantry")["portions"] == {"protein": 56, "spice": 2}


def test_e3_the_pantry_counts_what_is_gained_and_used_and_never_goes_below_nothing(kitchen):
    kitchen.refused("pantry use protein=1", "E3")
    kitchen("pantry add 5 proteins 2 spice", "pantry use protein=3 --for stew")
    assert "has 2 spice" in kitchen.refused("pantry use prot=1 spice=3", "E3")
    assert "spice" in kitchen.not_understood("pantry use spyce=1")
    shown = kitchen("pantry")
    assert shown["portions"] == {"proteins": 2, "spice": 2}
    assert (shown["gained"], shown["used"]) == ({"proteins": 5, "spice": 2}, {"proteins": 3})


def test_g4_an_overruled_use_empties_the_shelf_and_owes_nothing(kitchen):
    kitchen("pantry add egg=1", "pantry use egg=3 --overrule borrowed", "pantry add egg=2")
    assert kitchen("pantry")["portions"] == {"egg": 2}


def test_g6_portions_that_were_cooked_cannot_be_unforaged(job):
    found = play(job, "2H", "--stat foraging --category egg --dice '9 4'")["entry"]
    job("pantry use egg=4")
    job.refused(f"undo {found}", "G6")


@pytest.mark.parametrize(
    ("card", "outcome", "success"),
    [
        ("KS", "won", True),
        ("KS", "fled", False),
        ("QD", "done", True),
        ("QD", "declined", False),
        ("JC", "passed", False),
    ],
)
def test_e4_the_table_records_how_a_face_card_ended(job, card, outcome, success):
    resolved = play(job, card, f"--outcome {outcome}")
    assert (resolved["outcome"], resolved["success"], resolved["portions"] > 0) == (outcome, success, success)
    assert job("explore show")["cells"][0]["outcome"] == outcome


def test_e4_a_boss_can_guard_a_required_ingredient_and_money(kitchen):
    kitchen("explore start --need truffle=3")
    assert play(kitchen, "KH", "Pip --outcome won --portions 3 --reward 5gp")["missing"] == {}
    assert kitchen("pc show Pip")["balance"] == 1500


def test_e4_a_solo_player_rolls_for_a_boss_at_2_less_for_each_tier_above_1(job):
    assert play(job, "KH", "--dice 11")["outcome"] == "won"
    lost = play(job, "KS", "--dice 16 --reward 5gp")
    assert (lost["total"], lost["outcome"], lost["portions"], lost["reward_paid"]) == (10, "lost", 0, 0)
    job("house set explore.tier_penalty 0")
    assert play(job, "QS", "--dice 6")["outcome"] == "done"


def test_e4_a_side_quest_can_wait_while_other_cards_are_played(job):
    job("explore flip --cards QH", "explore flip --cards KH", "explore flip --cards 2S")
    assert job("explore resolve --outcome done")["card"] == "QH"
    assert job("explore resolve --dice 2")["card"] == "2S"
    assert job("explore end")["unresolved"] == ["B1"]


@pytest.mark.parametrize(
    ("card", "options"),
    [
        ("2H", "--outcome won"),
        ("2H", "--stat foraging --portions 9"),
        ("2S", "--category egg"),
        ("KH", "--outcome done"),
        ("KH", "--outcome won --stat combat"),
        ("JH", "--stat social"),
    ],
)
def test_an_option_that_does_not_fit_the_card_is_not_understood(job, card, options):
    job(f"explore flip --cards {card}")
    job.not_understood(f"explore resolve Pip {options}")


def test_e4_purchases_are_payments_to_a_merchant_on_the_grid(job):
    job("house set effects recorded")
    job.refused("explore buy Pip 1gp --for rope", "E4")
    job("explore flip --cards JD", "explore flip --cards 2H", "explore buy Pip 3gp --ingredient spice=2")
    job.refused("explore buy Pip 1gp --for rope --cell B1", "E4")
    job.refused("explore buy Pip 8gp --ingredient spice=2", "G2")
    assert job("pc show Pip")["balance"] == 700
    assert job("pantry")["portions"] == {"spice": 2}


@pytest.mark.parametrize(
    ("name", "rows"),
    [
        *((name, 10) for name in ("ingredients", "social", "events", "complications", "rewards")),
        *((name, 4) for name in ("bosses", "quests", "merchants")),
        ("orders", 6),
    ],
)
def test_e5_each_house_table_has_a_row_for_every_face_of_its_die(campaign, name, rows):
    table = campaign(f"table show explore-{name}")
    assert table["dice"] == f"d{rows}"
    assert [row["key"] for row in table["rows"]] == [str(number + 1) for number in range(rows)]
    assert all(row["text"] and row["house_default"] for row in table["rows"])


def test_e5_both_red_suits_share_one_prompt_table(job):
    heart, diamond, other = (job(f"explore flip --cards {card}") for card in ("7H", "7D", "8D"))
    assert heart["text"] == diamond["text"] != other["text"]
    assert "(house default)" in job.text("explore flip")


def test_e5_the_gms_tables_replace_the_house_defaults(job):
    Path("explore-social.csv").write_text("key,text\nA,A talking goose\n3S,The mayor\n")
    Path("explore-complications.csv").write_text("d4,text\n1-3,Bees\n4,More bees\n")
    job("import table explore-social.csv", "import table explore-complications.csv")
    flips = [job(f"explore flip --cards {card}") for card in ("AS", "3S", "4S")]
    assert [each["text"] for each in flips[:2]] == ["A talking goose", "The mayor"]
    assert [each["house_default"] for each in flips] == [False, False, True]
    assert job("explore resolve --dice '1 4'")["complication"] == {
        "total": 4,
        "text": "More bees",
        "house_default": False,
    }


def test_e5_a_table_that_could_not_be_played_is_refused_when_imported(campaign):
    Path("explore-bosses.csv").write_text("key,text,portions\n1,A troll,lots\n")
    assert "lots" in campaign.not_understood("import table explore-bosses.csv")


def test_e5_a_rolled_order_grows_with_the_stars(kitchen):
    assert kitchen("explore start --stars 3 --order --dice 1")["needs"] == {"protein": 9, "vegetable": 6}


def test_t5_a_flipped_card_is_in_the_whole_partys_hand(job):
    job("pc add Bo --heart 'Knight of Cups'")
    assert job("explore flip --cards JH")["stakes"] == [{"pc": "Bo", "card": "JH", "effect": "benefit"}]
    assert job("explore flip --cards JD")["stakes"] == []


def test_g9_an_abandoned_job_returns_its_cards_and_keeps_what_it_found(job):
    play(job, "2H", "--stat foraging --dice '9 4'")
    job.not_understood("explore abandon --why ' '")
    assert job("explore abandon --why rain")["status"] == "abandoned"
    with job.view() as view:
        assert view.load(Pile, "explore:party:1").left == 52
    status = job("status")
    assert (status["in_progress"], status["pantries"]) == ([], {"The party": {"assorted": 4}})


def test_a_job_is_one_group_of_entries_and_shows_in_status_and_on_the_sheet(job):
    began = job("status")["in_progress"][0]["entry"]
    play(job, "2H", "--stat foraging --dice '9 4'")
    play(job, "2S", "--dice 2")
    last = job("explore end")["entry"]
    assert {job(f"show {entry}")["within"] for entry in range(began, last + 1)} == {began}
    assert job("pc show Pip")["exploration"] == {"cards": 2, "successes": 1, "portions": 4}


def test_a_solo_player_can_play_a_whole_deck_by_following_the_hints(kitchen):
    moves, flips = kitchen("explore start --order --grid 1x43")["next"], 0
    while moves:
        move = next(each for each in moves if " buy " not in each).removeprefix("campaign ")
        flips += move == "explore flip"
        moves = kitchen(move.replace("combat|foraging|social", "foraging")).get("next")
    assert flips == 43
    assert [each["kind"] for each in kitchen("explore show")["cells"] if not each["outcome"]] == ["merchant"]


def test_a_party_with_no_pc_is_told_to_add_one(campaign):
    assert campaign("explore start")["next"][0] == "campaign pc add NAME"
    campaign("explore flip --cards 7S")
    assert "`campaign pc add NAME`" in campaign.not_understood("explore resolve")
    campaign("pc add Pip")
    assert campaign("explore show")["next"] == ["campaign explore resolve Pip"]
