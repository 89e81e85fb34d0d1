import pytest
from freezegun import freeze_time


def test_g3_the_day_moves_only_by_command(campaign):
    with freeze_time("2031-01-01"):
        assert campaign("day")["day"] == 1
        assert campaign("day next 3")["day"] == 4
    campaign.not_understood("day next 0")


def test_g3_the_wall_clock_is_recorded_and_decides_nothing(campaign):
    with freeze_time("2030-05-01 20:00"):
        campaign(
            "pc add Ada",
            "npc add Smith",
            "persuade record Ada Smith --won",
            "consequence add grudge Ada Smith --days 2",
        )
    for moment in ("2040-01-01", "1999-01-01"):
        with freeze_time(moment):
            campaign.refused("persuade record Ada Smith --won", "P12")
            assert len(campaign("consequence list")["consequences"]) == 1
    with freeze_time("1999-01-01"):
        entry = campaign("day next 2", "persuade record Ada Smith --won")["entry"]
    assert campaign(f"show {entry}")["time"] == "1999-01-01T00:00:00+00:00"


def test_g7_place_and_game_session_belong_to_a_party_but_the_day_does_not(campaign):
    campaign("place add Town", "place add Wood", "party add Scouts", "pc add Ada", "pc add Bo --party Scouts")
    campaign("place enter Wood --party scouts", "session start", "session start --party Scouts", "day next")
    parties = campaign("party list")["parties"]
    assert [(each["members"], each["place"], each["session"]) for each in parties] == [
        (["Ada"], "Town", 1),
        (["Bo"], "Wood", 2),
    ]
    assert campaign("status --party Scouts")["day"] == 2
    assert "--party" in campaign.not_understood("session end")


def test_g7_an_entry_belongs_to_the_acting_pcs_party(campaign):
    campaign("party add Scouts", "pc add Bo", "pc set Bo --party Scouts", "session start --party Scouts")
    shown = campaign(f"show {campaign('pay world Bo 1gp')['entry']}")
    assert (shown["party"], shown["session"]) == ("Scouts", 1)


def test_game_sessions_start_end_and_take_titles(campaign):
    campaign.refused("session end", "G7")
    campaign("session start --number 57")
    campaign.refused("session start", "G7")
    campaign("session end", "session title 'The pit'", "session start --title Again")
    found = campaign("session list")["sessions"]
    assert [(each["session"], each["title"]) for each in found] == [(57, "The pit"), (58, "Again")]


def test_g10_retiring_lists_loose_ends_and_an_heir_gets_the_purse(campaign):
    campaign(
        "pc add Ada --purse 4gp", "pc add Bo", "npc add Smith", "consequence add loan Ada Smith --amount 9gp"
    )
    ends = campaign("pc retire Ada")["loose_ends"]
    assert ["4gp" in ends[0], "loan of 9gp" in ends[1]] == [True, True]
    campaign.refused("persuade record Ada Smith --won", "G10")
    assert [pc["name"] for pc in campaign("pc list")["pcs"]] == ["Bo"]
    assert campaign("pc return Ada", "pc retire Ada --heir Bo")["inherited"] == 400
    assert campaign("balance Ada Bo")["balances"] == {"Ada": 0, "Bo": 400}


def test_a_sheet_takes_any_skill_and_a_players_name(campaign):
    campaign(
        "pc add Ada --skill Orator=2 --skill 'sea lore=-1' --player Kim", "pc set Ada --skill orator=0,cook=3"
    )
    sheet = campaign("pc show Ada")
    assert (sheet["skills"], sheet["player"]) == ({"sea lore": -1, "cook": 3}, "Kim")


def test_p1_tiers_run_from_0_to_10(campaign):
    assert "0 to 10" in campaign.not_understood("npc add Monk --skill ascetic=11")


def test_a_misspelt_game_skill_is_kept_but_pointed_out(campaign):
    assert "Did you mean orator?" in campaign.text("pc add Ada --skill oratr=2")


def test_a_name_is_a_label_that_can_change(campaign):
    entry = campaign("pc add Ada --purse 1gp")["entry"]
    campaign("pc rename Ada 'Ada the Bold'", "npc add Ada")
    assert campaign("balance 'ada the bold'")["balances"] == {"Ada the Bold": 100}
    assert campaign(f"show {entry}")["text"].startswith("Ada joins")


@pytest.mark.parametrize("typed", ["ÉLODIE", "e\u0301lodie", "élo", "marsh"])
def test_a_name_is_found_in_any_case_or_by_the_start_of_a_word(campaign, typed):
    campaign("pc add 'Élodie Marsh'", "pc add Bo")
    assert campaign(f"pc show {typed}")["name"] == "Élodie Marsh"


def test_an_ambiguous_or_unknown_name_is_refused_with_the_choices(campaign):
    campaign("pc add Mira", "npc add Miro", "npc add Mir")
    assert "Mir or Mira or Miro" in campaign.not_understood("pay world mi 1")
    assert campaign("pay world mir 1")["balances"]["Mir"] == 100
    assert "Did you mean" in campaign.not_understood("pay world Myra 1")
    assert "NPC" in campaign.not_understood("pc show Miro")


@pytest.mark.parametrize("command", ["npc add ADA", "account add World", "pc add ' '", f"pc add {'x' * 201}"])
def test_a_name_must_be_free_and_of_a_sensible_length(campaign, command):
    campaign("pc add Ada")
    campaign.not_understood(command)


def test_a_setting_takes_only_its_own_values(campaign):
    assert "Did you mean" in campaign.not_understood("house set persuasion.trumps any")
    assert "any, outrank" in campaign.not_understood("house set persuasion.trump higher")


def test_a_secret_note_needs_gm_until_it_is_revealed(campaign):
    entry = campaign("note 'the mayor did it' --secret")["entry"]
    for command in ("log", f"show {entry} --events", f"show {entry} --json", "status", f"replay {entry}"):
        assert "mayor" not in campaign.text(command)
    assert campaign("log --text mayor")["entries"] == []
    assert [each["entry"] for each in campaign("log --text MAYOR --gm")["entries"]] == [entry]
    assert b"mayor" not in campaign.path.with_name("test.campaign.cache").read_bytes()
    assert campaign(f"reveal {entry}")["text"] == "the mayor did it"


def test_a_correction_counts_and_is_shown_where_it_belongs(campaign):
    wrong = campaign("session start", "pc add Ada --purse 7gp")["entry"]
    campaign("session end", "day next", "session start")
    fix = campaign(f"pay Ada world 2gp --corrects {wrong} --happened session:1")["entry"]
    assert [each["entry"] for each in campaign(f"show {wrong}")["corrections"]] == [fix]
    assert fix in [each["entry"] for each in campaign("log --session 1")["entries"]]
    assert campaign("balance --at session:1")["balances"]["Ada"] == 500
    assert campaign(f"balance --at {fix - 1}")["balances"]["Ada"] == 700
    for option in ("--corrects 99", "--happened day:3", "--happened session:3", "--happened yesterday"):
        campaign.not_understood(f"pay Ada world 1gp {option}")


def test_t5_status_shows_a_heart_card_that_was_set_without_a_reading(campaign):
    campaign("pc add Vane", "pc add Mira", "pc set Vane --heart '7 of Swords'")
    assert campaign("status")["heart_cards"] == {"Vane": "7 of Swords"}
    assert "7S" in campaign.text("status")
