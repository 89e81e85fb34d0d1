from tests.support.terminal import Terminal, seeded_entropy


def data_of(campaign, entry, topic):
    return [event["data"] for event in campaign(f"show {entry}")["events"] if event["topic"] == topic]


def test_the_counter_never_goes_back_even_on_undo(campaign):
    first = campaign("roll 2d6")["entry"]
    second = campaign("undo", "roll 2d6")["entry"]
    assert [data_of(campaign, entry, "chance.rolled")[0]["counters"] for entry in (first, second)] == [
        [0, 1],
        [2, 3],
    ]


def test_nothing_typed_but_the_cut_feeds_into_a_roll(tmp_path):
    def rolled(name, *commands):
        with seeded_entropy(7):
            return Terminal(tmp_path / name)(f"init {name}", *commands)["dice"]

    plain = rolled("plain", "roll 9d100")
    assert rolled("busy", "pc add Ada", "note hello", "roll 9d100 --for luck --author Bo") == plain
    assert rolled("cut", "cut hello", "roll 9d100") != plain


def test_both_seeds_are_published_when_nothing_is_face_down(campaign):
    campaign(
        "session start", "roll d6", "deck new main", "deck draw main --face-down", "deck shuffle main --all"
    )
    assert campaign("verify")["chance"] == {"recomputed": 0, "waiting": 2, "from_table": 0}
    assert campaign("session end")["published"] == [1, 2]
    assert campaign("verify")["chance"] == {"recomputed": 2, "waiting": 0, "from_table": 0}


def test_the_hidden_seed_waits_while_a_card_that_it_dealt_is_face_down(campaign):
    campaign("session start", "roll d6", "deck new main", "deck draw main --face-down")
    assert campaign("session end")["published"] == [1]
    assert campaign("session start", "session end")["published"] == [3, 4]
    assert campaign("deck reveal main --from table", "session start", "session end")["published"] == [2, 5, 6]


def test_an_open_draw_beside_a_face_down_table_card_uses_the_hidden_seed(campaign):
    campaign("session start", "deck new main", "deck draw main --face-down --cards 7D")
    [draw] = data_of(campaign, campaign("deck draw main")["entry"], "pile.drawn")
    assert draw["seed"] == 2
    assert set(draw) == {"to", "source", "card", "seed", "counters"}
    assert campaign("session end")["published"] == [1]


def test_a_seal_is_printed_at_a_cut_and_at_each_end_of_a_game_session(campaign):
    for command in ("session start", "cut salt", "session end"):
        done = campaign(command)
        assert done["seal"] == f"{done['entry']}:{campaign('show ' + str(done['entry']))['hash']}"
