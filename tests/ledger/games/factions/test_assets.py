from pathlib import Path

import pytest

HAND, GM = "9H AC AS 2D 3D", "5H QD KH 10D 4S 6S 7C"


@pytest.mark.parametrize("card", ["10H", "AS", "JK"])
def test_f7_only_a_court_card_can_be_an_asset(rats, card):
    rats.refused(f"faction asset grant Ash {card}", "F7")


def test_g8_an_asset_can_be_granted_revoked_and_brought_back(rats, deal):
    assert rats("faction asset grant Ash QD")["declared"]
    rats.not_understood("faction asset grant ash KD")
    assert rats(f"show {rats('faction asset revoke Ash')['entry']}")["declared"]
    assert rats("faction asset list")["assets"] == []
    deal(HAND, GM)
    rats.refused("faction play 2D --asset Ash", "F6")
    rats.refused("faction asset tie Ash Vane", "F6")
    assert rats("faction asset grant Ash KD", "faction play 2D --asset Ash")["led"]["value"] == 13


def test_g8_an_asset_that_changes_sides_loses_its_tie(rats):
    passed = rats("faction asset grant Ash QD --tie Vane", "faction asset pass Ash gm")
    assert (passed["owner"], passed["tied_to"]) == ("world", None)
    assert rats("faction asset list --faction Rats")["assets"] == []
    rats.refused("faction asset tie Ash Vane", "F6")


def test_an_assets_history_has_each_live_change_under_the_name_of_its_day(rats, deal):
    deal(HAND, GM)
    rats("faction play 2D 10D QD AC --name Ash", "faction abandon --why late")
    rats(
        "faction asset rename Ash Cinder",
        "faction asset tie Cinder Vane",
        "faction asset untie Cinder",
        "undo",
    )
    deal(HAND, GM)
    rats("faction play 2D --asset Cinder", "faction asset lose Cinder --why drowned")
    assert [each["text"] for each in rats("faction asset show Cinder")["history"]] == [
        "QD is Assumed as Ash, an Asset of Rats from the next turn.",
        "Ash is now called Cinder.",
        "Cinder is tied to Vane, and serves only while they are in the garrison.",
        "The faction leads 2D with Cinder (QD).",
        "Cinder (QD) is no longer an Asset of Rats: drowned.",
    ]
    assert rats("faction play 10D")["winner"] == "faction"


def test_a_name_with_braces_or_an_equals_sign_stays_text(rats, deal):
    Path("moves.txt").write_text("faction play 2D --asset 'x={side} [y]'\n")
    rats("faction asset grant 'x={side} [y]' QD")
    deal(HAND, GM)
    assert "leads 2D with x={side} [y] (QD)" in rats.text("run moves.txt")
