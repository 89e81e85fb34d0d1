from pathlib import Path

from tests.support.terminal import Terminal


def test_a_fork_shares_the_past_and_names_its_origin(campaign):
    campaign("pc add Ada --purse 5gp", "consequence add grudge Ada --days 3")
    seal = campaign("seal")["seal"]
    campaign("pay Ada world 5gp")
    assert campaign("fork other --at 3")["origin"] == {"name": "Test", "seal": seal}
    fork = Terminal(Path("other.campaign"))
    assert fork("pay Ada world 1gp")["balances"]["Ada"] == 400
    assert len(fork("consequence list")["consequences"]) == 1
    assert fork(f"verify --deep --seal {seal}")["rebuilt"] == []
    assert campaign("balance")["balances"]["Ada"] == 0
    assert "already exists" in campaign.not_understood("fork other")


def test_a_fork_has_new_seeds_and_never_publishes_one_that_it_inherited(campaign):
    campaign("session start", "roll d6", "fork other")
    fork = Terminal(Path("other.campaign"))
    assert fork("roll 9d100")["dice"] != campaign("roll 9d100")["dice"]
    assert fork("session end")["published"] == [3, 4]
    assert fork("session start", "session end")["published"] == [5, 6]
    assert fork("verify")["chance"] == {"recomputed": 9, "waiting": 1, "from_table": 0}


def test_a_dispute_is_linked_from_its_entry_and_ruled_on_once(campaign):
    entry = campaign("day next")["entry"]
    assert campaign(f"dispute open {entry} 'we never slept' --by Kim")["id"] == 1
    assert [each["status"] for each in campaign(f"show {entry}")["disputes"]] == ["open"]
    assert "we never slept" in campaign.text("status")
    campaign.not_understood("dispute rule 1 undecided")
    campaign("dispute rule 1 --uphold 'you did'")
    assert [(each["status"], each["reason"]) for each in campaign("dispute list")["disputes"]] == [
        ("upheld", "you did")
    ]
    assert campaign("status")["disputes"] == []
    campaign.refused("dispute rule 1 --overturn 'on reflection'", "G6")
    campaign.not_understood("dispute open 99 what")


def put_right(campaign, entry):
    number = campaign(f"dispute open {entry} wrong")["id"]
    effects = campaign(f"dispute rule {number} --overturn 'so it was'")["effects"]
    for command in filter(None, (effect["command"] for effect in effects)):
        campaign(command.removeprefix("campaign "))
    return [effect["kind"] for effect in effects]


def test_the_listed_corrections_put_an_overturned_attempt_right(campaign):
    campaign("place add Town --day-rate 1sp", "pc add 'Ada Lee' --purse 9gp", "npc add Smith")
    entry = campaign("persuade record Ada Smith --lost --undefeated '2D 5H' --paid 15sp")["entry"]
    campaign("consequence pay 1")
    assert put_right(campaign, entry) == ["payment", "consequence", "payment", "consequence"]
    assert campaign("balance Ada Smith")["balances"] == {"Ada Lee": 900, "Smith": 0}
    assert campaign("consequence list")["consequences"] == []
    assert len(campaign(f"show {entry}")["corrections"]) == 3


def test_the_listed_corrections_bring_back_a_debt_that_was_paid(campaign):
    campaign("pc add Ada --purse 9gp", "npc add Smith", "consequence add debt Ada Smith --amount 2gp")
    put_right(campaign, campaign("consequence pay 1")["entry"])
    assert [each["owed"] for each in campaign("consequence list")["consequences"]] == [200]
    assert campaign("balance Ada")["balances"] == {"Ada": 900}


def test_the_listed_corrections_put_cards_back(campaign):
    drawn = campaign(
        "pc add Ada", "deck new main --kind tarot", "deck draw main 2 --to Ada --cards 'moon, sun'"
    )["entry"]
    assert put_right(campaign, campaign("deck discard main sun")["entry"]) == ["card"]
    assert campaign("deck show main")["hands"]["Ada"]["cards"] == ["The Moon", "The Sun"]
    put_right(campaign, drawn)
    assert campaign("deck show main")["left"] == 78


def test_the_listed_corrections_take_back_a_swap_of_fate_cards(campaign):
    campaign("pc add Ada", "horror open Case --horror Wolf=Moon --theme cups", "fate grant Ada '3 of Cups'")
    assert put_right(campaign, campaign("fate grant Ada '4 of Cups' --swap")["entry"]) == ["fate card"] * 2
    assert campaign("fate list")["fates"] == {"Ada": "3 of Cups"}


def test_the_listed_corrections_put_an_asset_back(campaign):
    granted = campaign("faction new Rats", "faction asset grant 'Mother Ash' QD --faction Rats")["entry"]
    held = campaign("faction asset list")["assets"]
    for command in ("pass Mother gm", "lose Mother"):
        assert put_right(campaign, campaign(f"faction asset {command}")["entry"]) == ["asset"]
        assert campaign("faction asset list")["assets"] == held
    put_right(campaign, granted)
    assert campaign("faction asset list")["assets"] == []


def test_g6_an_entry_that_has_been_corrected_is_not_put_right_twice(fragile):
    fragile("pc add Ada --purse 9gp", "pay Ada world 5gp", "pay world Ada 5gp --corrects 3")
    assert "entry 4 has corrected it" in fragile.refused("undo 3", "G6")
    ruled = fragile("dispute open 3 'too dear'", "dispute rule 1 --overturn agreed")
    assert (ruled["undo"], ruled["corrected_by"]) == (None, [4])
    assert fragile("undo 4", "undo 3", "balance Ada")["balances"] == {"Ada": 900}
