def test_f1_dues_are_a_tenth_rounded_down_each_time_a_pc_enters(campaign):
    campaign("pc add Vane --purse 1009cp", "faction new Rats")
    assert campaign("faction garrison Vane")["dues"] == 100
    assert "already" in campaign.refused("faction garrison Vane", "F1")
    assert campaign("faction recall Vane", "faction garrison Vane")["dues"] == 90
    assert campaign("balance")["balances"].items() >= {"Vane": 819, "Rats": 190}.items()


def test_f1_only_one_who_is_in_a_garrison_can_be_recalled(rats):
    rats("pc add Mira")
    rats.refused("faction recall Vane Mira", "F1")
    rats.not_understood("faction recall Vane Vane")


def test_g8_a_garrison_without_dues_is_declared(rats):
    entered = rats("pc add Mira --purse 50gp", "faction garrison Mira --no-dues")
    assert (entered["dues"], entered["garrison"]) == (0, ["Vane", "Mira"])
    assert rats(f"show {entered['entry']}")["declared"]


def test_g6_dues_can_be_undone_until_a_turn_rests_on_them(rats):
    mira = rats("pc add Mira --purse 50gp", "pc add Oto", "faction garrison Mira")["entry"]
    oto = rats("faction garrison Oto")["entry"]
    assert rats(f"undo {mira}", "pc show Mira")["balance"] == 5000
    rats("faction turn")
    rats.refused(f"undo {oto}", "G6")


def test_f1_a_pc_has_one_gift_and_one_flaw_for_each_level(rats):
    rats("faction gift Vane 'good with knives'", "faction flaw Vane greedy")
    assert "--level 2" in rats.refused("faction gift Vane fearless", "F1")
    rats.refused("faction flaw Vane vain", "F1")
    rats("pc set Vane --level 2")
    rats.not_understood("faction flaw Vane GREEDY")
    rats("faction gift Vane fearless", "faction gift Vane knives --drop")
    sheet = rats("pc show Vane")
    assert (sheet["garrison"], sheet["gifts"], sheet["flaws"]) == ("Rats", ["fearless"], ["greedy"])
    rats("pc add Peasant --level 0")
    rats.refused("faction gift Peasant lucky", "F1")


def test_g10_a_retired_pc_leaves_the_garrison_and_their_tied_assets_are_loose_ends(rats):
    rats("faction asset grant Ash QD --tie Vane")
    (end,) = rats("pc retire Vane")["loose_ends"]
    assert "faction asset untie Ash" in end
    assert rats("faction show")["garrison"] == []
    rats.refused("faction garrison Vane", "G10")
    assert rats("faction garrison Vane --no-dues")["garrison"] == ["Vane"]


def test_f8_an_npc_faction_garrisons_npcs_and_takes_turns_like_any_other(rats):
    rats("faction new Guild --npc --coffers 10gp", "npc add Quill --purse 100gp", "pc add Mira")
    rats.refused("faction garrison Mira --faction Guild", "F1")
    rats.refused("faction garrison Quill", "F1")
    rats("faction garrison Quill --faction Guild")
    assert (
        rats("faction turn Guild --dice '1 1' --cards '2H 3H 4H 5H 6H 2S 3S 4S 5S 6S 7S 8S'")["ante"] == 200
    )
    assert rats("faction play 2H")["faction"] == "Guild"


def test_g7_with_several_factions_a_command_says_which_or_whose_party(rats, deal):
    rats("party add North", "pc add Mira --party North", "faction new Wolves --party North")
    assert "Rats or Wolves" in rats.not_understood("faction turn")
    assert rats("faction garrison Mira")["faction"] == "Wolves"
    rats("faction turn --party North --dice '1 1' --cards '2H 3H 4H 5H 6H 2S 3S 4S 5S 6S 7S 8S'")
    turn = deal("2H 3H 4H 5H 6H", "2S 3S 4S 5S 6S 7S 8S", options="--faction Rats")
    assert turn["next"] == ["campaign faction play CARD --faction Rats"]
    rats.not_understood("faction play 2H")
    assert rats(f"show {rats('faction play 2H --faction Wolves')['entry']}")["party"] == "North"
    assert [each["faction"] for each in rats("status")["in_progress"]] == ["Wolves", "Rats"]


def test_a_disbanded_faction_has_no_garrison_no_assets_and_no_more_turns(rats):
    rats("faction asset grant Ash QD", "faction turn")
    rats.refused("faction disband Rats", "G7")
    rats("faction abandon --why raided", "faction disband Rats --why raided")
    (faction,) = rats("faction list --all")["factions"]
    assert (faction["disbanded"], faction["garrison"], faction["assets"]) == (True, [], [])
    assert rats("faction list")["factions"] == []
    rats.refused("faction turn --faction Rats", "G10")


def test_with_no_faction_a_command_says_how_to_found_one(campaign):
    for command in ("turn", "show", "read", "play 2H", "asset grant Ash QD"):
        assert "faction new" in campaign.not_understood(f"faction {command}")
