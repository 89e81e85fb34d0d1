"""A deck of one's own gains and loses cards in play, and its cards have texts."""

import json
import runpy
from pathlib import Path

import pytest

from tests.docs.format_tables import VERIFIER


@pytest.fixture
def omens(table):
    table("pc add Vane --player Kim", "pc add Mira --player Ann", "deck new omens --kind custom")
    table("deck add omens Red sky --text 'Trouble by morning.'")
    return table


def test_a_card_of_a_new_name_joins_a_deck_of_playing_cards(table):
    table("deck new d", "deck add d 'The Curse' --count 2")
    assert table("deck add d king of hearts")["size"] == 55
    drawn = table("deck draw d 4 --cards 'the curse KH, The Curse, KH'")
    assert (drawn["cards"], drawn["left"]) == (["The Curse", "KH", "The Curse", "KH"], 51)
    table.refused("deck draw d --cards KH", "G5")


def test_a_card_removed_for_good_is_no_longer_the_decks_until_that_is_undone(omens):
    omens("deck add omens Storm --count 2 --to Vane", "deck remove omens storm --for-good")
    omens("deck remove omens red sky", "deck remove omens red sky --for-good", "deck shuffle omens --all")
    assert omens("deck cards omens")["cards"] == [{"name": "Storm", "copies": 1, "text": ""}]
    omens.not_understood("deck return omens red sky")
    omens("undo", "undo")
    assert omens("deck show omens")["removed"]["cards"] == ["Red sky"]


def test_a_text_is_shown_only_to_those_who_see_its_card(omens):
    text = {"Red sky": "Trouble by morning."}
    assert "texts" not in omens("deck draw omens --to Vane --face-down")
    assert "texts" not in omens("deck show omens") | omens.seat("Ann")("deck show omens")
    assert omens.seat("Kim")("deck show omens")["texts"] == text
    assert omens("deck reveal omens --from Vane")["texts"] == text
    omens("deck write omens 'red sky' ''", "deck shuffle omens --all")
    assert "texts" not in omens("deck draw omens")


@pytest.mark.parametrize(
    "command",
    [
        "add omens ' '",
        "add omens 'A, B'",
        "add omens X --count 0",
        "add omens X --count 1000",
        "write omens Fog Grey",
    ],
)
def test_bad_input_writes_nothing(omens, command):
    omens.not_understood(f"deck {command}")


def test_both_verifiers_recompute_the_draws_from_a_deck_that_changes(campaign):
    campaign(
        "pc add Vane", "deck new d", "session start", "deck draw d 3 --to Vane --face-down", "deck peek d"
    )
    for card in ("Storm", "AS", "Calm"):
        campaign(f"deck add d {card} --count 9", "deck add d Fog --to discards", "deck draw d 3 --to Vane")
        campaign("deck remove d --from Vane --for-good", f"deck remove d {card} --for-good")
    campaign(
        "deck shuffle d --all", "session end", "export journal all.jsonl", "audit", "chronicle page.html"
    )
    assert campaign("deck show d")["size"] == 52 + 30 - 3 - 12
    assert "12 recomputed" in campaign.text("verify all.jsonl")
    ok, message = runpy.run_path(str(VERIFIER))["verify"]("all.jsonl")
    assert ok, message


def test_an_imported_deck_keeps_its_texts_but_not_what_foundry_hides(campaign):
    Path("a.csv").write_text('Card,Effect\n2x Storm,"Lose a day,\nor a mast."\nCalm,\n')
    assert campaign("import deck a.csv")["texts"] == {"Storm": "Lose a day, or a mast."}
    hidden = '<p>Rain &amp; wind.</p><section class="secret">A kraken.</section>'
    cards = [{"name": "Storm", "description": hidden}, {"name": "Calm", "faces": [{"text": "<b>Rest.</b>"}]}]
    Path("b.json").write_text(json.dumps({"cards": cards}))
    assert "kraken" not in campaign.text("import deck b.json")
    assert "A kraken." in campaign.text("report prep --gm")
    assert [card["text"] for card in campaign("deck cards b")["cards"]] == ["Rain & wind.", "Rest."]
