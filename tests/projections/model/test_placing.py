def story(campaign):
    rows = campaign("sql 'select entry, day, session from entries order by story_order'")["rows"]
    return [tuple(row.values()) for row in rows]


def test_a_late_entry_goes_at_the_end_of_its_game_session_and_takes_its_day(played):
    played("note first --happened session:1", "note second --happened session:1")
    assert story(played)[7:11] == [(8, 1, 1), (19, 1, 1), (20, 1, 1), (9, 1, 1)]


def test_a_day_belongs_to_the_game_session_that_played_it_not_the_one_that_opened_on_it(played):
    played("note late --happened day:1")
    assert story(played)[7:10] == [(8, 1, 1), (19, 1, 1), (9, 1, 1)]


def test_a_day_that_went_by_during_a_game_session_belongs_to_it(played):
    played("note later --happened day:4", "note earlier --happened day:2")
    assert story(played)[9:13] == [(10, 1, 2), (20, 2, 2), (19, 4, 2), (11, 5, 2)]


def test_an_entry_that_happened_today_stays_where_it_is(played):
    played("note now --happened day:5")
    assert story(played)[-1] == (19, 5, 2)


def test_a_game_session_from_before_the_ledger_comes_before_the_first_one_in_it(campaign):
    campaign("session start --number 40", "note b --happened session:12", "note a --happened session:11")
    assert story(campaign) == [(1, 1, None), (4, 1, 11), (3, 1, 12), (2, 1, 40)]
    assert [each["text"] for each in campaign("report recap 12")["entries"]] == [
        "Note: b [happened session:12]"
    ]


def test_a_wait_that_was_undone_does_not_draw_a_late_entry_to_it(table):
    table("pc add Vane", "session start", "day next 4", "undo", "pay world Vane 5gp", "session end")
    table("day next 20", "pay Vane world 1gp --happened day:5", "pay Vane world 1gp --happened day:9")
    postings = table("report statement Vane")["postings"]
    told = [(each["day"], each["session"], each["balance"]) for each in postings]
    assert told == [(1, 1, 500), (5, None, 400), (9, None, 300)]


def test_a_late_entry_joins_only_its_own_partys_game_session(table):
    table("pc add Vane", "party add Shore", "pc add Pip --party Shore", "session start --party Shore")
    table("day next 9", "pay world Vane 1gp --happened day:5", "pay world Pip 1gp --happened day:5")
    sessions = [table(f"report statement {pc}")["postings"][0]["session"] for pc in ("Vane", "Pip")]
    assert sessions == [None, 1]


def test_an_exported_payment_has_the_day_and_game_session_where_it_belongs(table, tmp_path):
    table("pc add Vane", "session start", "day next 9", "session end", "pay world Vane 1gp --happened day:5")
    table("export money money.csv", "export money money.journal")
    assert ',5,1,"world","Vane",' in (tmp_path / "money.csv").read_text("utf-8")
    assert "; day:5, session:1\n" in (tmp_path / "money.journal").read_text("utf-8")
