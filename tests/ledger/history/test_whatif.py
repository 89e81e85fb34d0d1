import pytest


@pytest.fixture
def start(campaign):
    campaign("place add Town --day-rate 1sp", "pc add Ada --skill orator=2", "npc add Smith")
    return campaign("persuade start Ada Smith --cards '9C | 3C 4H'")["entry"]


def outcomes(campaign, words, key="status"):
    before = campaign.path.read_bytes()
    answer = campaign(f"whatif {words}")
    assert campaign.path.read_bytes() == before
    return answer["recorded"].get(key), answer["alternative"].get(key)


def test_another_setting(campaign, start):
    won = campaign("persuade play 3C", "persuade resolve")["entry"]
    assert outcomes(campaign, f"{won} --set persuasion.trump=outrank") == ("won", "lost")
    assert campaign(f"whatif {won} --set persuasion.spades=table")["same"]


def test_other_cards(campaign, start):
    campaign("persuade abandon --why rain")
    assert outcomes(campaign, f"{start} --cards JK") == ("open", "won")


def test_other_moves_to_the_end_of_the_contest(campaign, start):
    played = campaign("persuade play 3C")["entry"]
    campaign("persuade resolve")
    assert outcomes(campaign, f"{played} 'persuade play 4H' 'persuade resolve'") == ("won", "lost")


def test_a_refusal_is_an_answer(campaign, start):
    played = campaign("persuade play 3C")["entry"]
    assert outcomes(campaign, f"{played} persuade play KD", "refused")[1]["rule"] == "G5"


def test_recorded_dice_are_used_again_and_any_more_must_be_given(campaign):
    rolled = campaign("roll 2d6")
    entry, first = rolled["entry"], rolled["dice"][0]
    assert outcomes(campaign, f"{entry} 'roll d6+10'", "total") == (rolled["total"], first + 10)
    assert outcomes(campaign, f"{entry} --dice '6 6'", "total")[1] == 12
    for words in ("'roll 3d6'", "'roll d20'", "'roll 3d6 --deal'", "--dice '1 2 3'"):
        assert "dice" in campaign.not_understood(f"whatif {entry} {words}")


@pytest.mark.parametrize(
    "words",
    ["{note} 'persuade abandon --why x'", "{note} 'persuade play 3C --gm'", "{start} --set chance=table"],
)
def test_it_gives_away_no_face_down_card(campaign, start, words):
    words = words.format(start=start, note=campaign("note pause")["entry"])
    refusal = campaign.not_understood(f"whatif {words}")
    assert "--gm" in refusal
    assert "9C" not in refusal
    campaign(f"whatif {words} --gm")


def test_it_cannot_reveal_a_secret_note(campaign):
    campaign("note hush --secret", "day next")
    assert "hush" not in campaign.not_understood("whatif 3 'reveal 2'")
    assert "hush" not in campaign.not_understood("whatif 2 --set chance=table")


@pytest.mark.parametrize("words", ["1 day next", "2", "2 status", "2 'run x.txt'", "2 --set chance"])
def test_a_senseless_supposition_is_not_understood(campaign, words):
    campaign("day next")
    campaign.not_understood(f"whatif {words}")
