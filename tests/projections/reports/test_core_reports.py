import pytest


def picked(rows, *keys):
    return [tuple(row[key] for key in keys) for row in rows]


def test_a_statement_has_a_running_balance_and_leaves_out_what_was_undone(played):
    found = played("report statement Vane")
    assert picked(found["postings"], "entry", "amount", "balance") == [
        (3, 1000, 1000),
        (7, -100, 900),
        (18, -200, 700),
    ]
    assert picked([found], "opening", "income", "spending", "closing") == [(0, 1000, 300, 700)]


def test_a_statement_shows_an_undone_payment_when_asked_or_before_its_undo(played):
    rows = played("report statement Mira --undone --session 2")["postings"]
    assert picked(rows, "balance", "note") == [(1500, "undone by 13"), (800, "undoes 12")]
    assert picked(played("report statement Mira --at 12")["postings"], "balance", "note")[-1] == (1500, "")


def test_a_filtered_statement_opens_with_the_balance_brought_forward(played):
    assert picked([played("report statement --character Vane --day 5")], "opening", "closing") == [(900, 700)]


def test_a_late_payment_is_shown_where_it_belongs(played):
    played("pay Vane world 4gp --for toll --happened session:1")
    assert picked(played("report statement Vane")["postings"], "entry", "balance")[1:] == [
        (7, 900),
        (19, 500),
        (18, 300),
    ]
    assert picked(played("report recap 1")["purses"], "name", "change", "balance")[0] == ("Vane", -500, 500)
    assert "toll" not in played.text("report recap 2")


def test_a_payment_has_the_calendars_date_or_the_one_that_it_was_imported_with(played, tmp_path):
    (tmp_path / "old.csv").write_text("date,from,to,amount,for\n2019-05-04,world,Vane,2gp,old loot\n")
    played("day label 14 March 2026", "import money old.csv")
    dates = [row["date"] for row in played("report statement Vane")["postings"]]
    assert dates[1:] == ["10 March 2026", "14 March 2026", "2019-05-04"]
    recap = played.text("report recap")
    assert recap.startswith("Game session 2 (days 1 to 5, 10 March 2026 to 14 March 2026)")
    assert "old loot" not in recap


def test_spending_joins_spellings_of_a_purpose_and_ignores_money_that_stays_in_the_party(played):
    played("pay Vane Mira 1gp --for rope")
    rows = picked(played("report spending")["purposes"], "purpose", "payments", "income", "spending")
    assert sorted(rows) == [("opening purse", 2, 1500, 0), ("rope", 2, 0, 300), ("salvage", 1, 300, 0)]
    assert played("report spending Vane --session 2")["spending"] == 300


def test_a_recap_tells_the_latest_game_session_without_its_bookkeeping(played):
    found = played("report recap")
    assert [each["entry"] for each in found["entries"]] == [11, 14, 16, 17, 18]
    assert picked(found["consequences"], "kind", "owed") == [("debt", 800)]
    assert "smuggler" in played.text("report recap --gm")


def test_a_recap_of_an_ended_game_session_gives_its_seal(played):
    found = played("report recap 1")
    assert (found["title"], found["seal"]) == ("The gate", played("seal --at 9")["seal"])
    assert played("report recap --at 9") == found


def test_a_recap_says_what_is_wrong(campaign):
    assert "no game session to recap" in campaign.not_understood("report recap")
    assert "no game session 4" in campaign.not_understood("report recap 4")
    assert "Name a character" in campaign.not_understood("report history")


def test_a_history_follows_a_character_through_a_change_of_name(played):
    played("npc rename Warden Jailer")
    assert [each["entry"] for each in played("report history Jailer")["entries"]] == [5, 14, 15, 16, 19]


def test_p12_standing_shows_attempts_money_and_what_bars_the_way(played):
    keys = ("won", "lost", "last_day", "paid", "approachable", "pending")
    assert picked(played("report standing")["standing"], *keys) == [(0, 1, 5, 0, False, ["a debt of 8gp"])]
    played("pay world Vane 1gp", "consequence pay 1", "day next")
    assert picked(played("report standing")["standing"], *keys) == [(0, 1, 5, 800, True, [])]
    assert picked(played("report standing --character Mira")["standing"], "lost", "paid") == [(0, 0)]


def test_consequences_are_listed_while_pending(played):
    assert picked(played("report consequences --character Warden")["consequences"], "id", "entry") == [
        (1, 16)
    ]
    assert played("report consequences --character Mira")["consequences"] == []
    assert played("report consequences --session 1")["consequences"] == []
    played("consequence cancel 1")
    assert played("report consequences")["consequences"] == []
    assert picked(played("report consequences --all")["consequences"], "status", "owed") == [
        ("cancelled", None)
    ]


def test_a_contest_is_one_row(played):
    assert picked(played("report contests")["contests"], "entry", "kind", "entries") == [
        (14, "persuasion", 3)
    ]
    assert played("report contests --session 1")["contests"] == []


def test_the_life_of_a_card_gives_away_no_draw_that_is_still_face_down(played):
    assert [each["entry"] for each in played("report card 4 of diamonds")["entries"]] == [14, 15, 16]
    assert played("report card 4D --at 14") == {"card": "4D", "draws": 0, "entries": []}
    assert played("report card 4D --at 14 --gm")["draws"] == 1
    assert "no card" in played.not_understood("report card 11X")


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("CAFE", [2]),
        ("lamp caf", [2]),
        ('"oil lamp"', []),
        ('"lamp oil', [2]),
        ("amp", []),
        ("NOT near", [3]),
        ("lamp OR rope", []),
        ("NEAR(a", [3]),
        ("%", [3]),
        ("search:lamp", []),
        ("o'brien", [3]),
        ("京", [4]),
    ],
)
def test_a_search_takes_words_and_no_operators(campaign, typed, found):
    campaign("note 'Lamp oil at the Café'", "note 'O’Brien is not near a 10% share'", "note 東京都")
    result = campaign.run(["report", "search", typed, "--csv"])
    assert [int(line.split(",")[0]) for line in result.out.splitlines()[1:]] == found
    assert result.code == 0


def test_a_search_shows_the_step_that_matched(played):
    assert "spades trump" in played("report search spades trump")["entries"][0]["text"]
    assert played("report search rope -n 1")["matches"] == 3
    assert "words to search for" in played.not_understood("report search ' '")


def test_only_the_gm_can_search_a_secret(played):
    assert played("report search smuggler")["matches"] == 0
    assert [each["entry"] for each in played("report search smug --gm")["entries"]] == [17]
