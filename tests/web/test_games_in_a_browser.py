"""Each game, played to its end from the felt by a GM and two seats."""

import re

from playwright.sync_api import expect

from tests.support.tapping import (
    begin,
    choose,
    felt_is_clear,
    find,
    move,
    news,
    pick,
    play,
    show_secrets,
    tap,
)


def test_a_persuasion_is_played_to_its_end(live, sit):
    seated = gm, kim, sam = [sit(live, who) for who in ("gm", "Kim", "Sam")]
    assert not kim.evaluate("isSecureContext")
    tap(gm, "Our own cards", role="switch")
    news(seated, "chance")
    # Four taps to deal, two to play and one to resolve, besides the real cards.
    begin(gm, "Persuade", {"PC": "Vane", "NPC": "Warden"})
    pick(gm, "8S", "4D", "9S", "3D", "2C")
    news(seated, "Vane tries to persuade Warden")
    expect(sam.locator("#moves .move")).to_have_count(0)
    tap(kim, "9 of spades", "#felt")
    tap(kim, "2 of clubs", "#felt")
    tap(kim, "Resolve: lose", "#moves")
    expect(sam.locator("#standing")).to_contain_text("Pending consequences")
    felt_is_clear(seated)


def test_a_contest_is_played_to_its_end(party, seated):
    gm, kim, _ = seated
    party("pc set Vane --skill wrangler=3")
    begin(gm, "Contest", {"PC": "Vane", "Skill": "wrangler"}, difficulty="1")
    pick(gm, "4H", "9H", "3D", "2C")
    tap(kim, "9 of hearts", "#felt")
    tap(kim, "Resolve: win", "#moves")
    news(seated, "Vane succeeds at Wrangler")
    felt_is_clear(seated)


def test_a_journey_is_travelled_to_its_end(seated):
    gm, _, sam = seated
    begin(gm, "Crawl")
    move(gm, "Travel leg 1")
    pick(gm, "4 of Wands")
    news(seated, "Leg 1")
    expect(sam.locator("#felt .card")).to_have_accessible_name("4 of Wands")
    move(gm, "End the journey")
    news(seated, "ourney")
    felt_is_clear(seated)


def test_a_reading_is_dealt_by_the_ledger_and_its_player_names_someone_in_it(live, sit):
    seated = gm, kim, sam = [sit(live, who) for who in ("gm", "Kim", "Sam")]
    begin(gm, "Tarot", {"PC": "Mira"})
    expect(kim.locator("#latest .card")).to_have_count(1 + 15)
    sam.get_by_text("Name someone in Mira's reading").click()
    sam.locator("#moves").get_by_role("textbox").first.fill("Old Tam")
    tap(sam, "Play", "#moves")
    news(seated, "Old Tam")


def test_a_job_is_foraged_to_its_end(seated):
    gm, kim, sam = seated
    begin(gm, "Explore", grid="2x1", need="fruit=5")
    tap(kim, "B1", "#felt")
    pick(kim, "4H")
    news(seated, "B1 is")
    play(move(sam, "Mira rolls", "foraging"))
    # E2 and E3: 13 is "yes, but", which yields what the d6 shows.
    pick(sam, 13, 5)
    news(seated, "Mira")
    move(kim, "Go home, and complete the job")
    news(seated, "job is completed")
    felt_is_clear(seated)


def test_a_factions_turn_is_played_to_its_end(party, seated):
    gm, kim, sam = seated
    party("faction new Rats", "faction garrison Vane")
    begin(gm, "Faction")
    # F2: a roll of 2 makes a hand of five, against the GM's seven.
    pick(gm, 1, 1, "6C", "7C", "8C", "9C", "10C", "2C", "3C", "4C", "5C", "2S", "3S", "4S")
    news(seated, "Turn 1 of Rats begins")
    expect(sam.locator("#moves .move")).to_have_count(0)
    tap(kim, "6 of clubs", "#felt")
    news(seated, "The faction leads")
    show_secrets(gm)
    tap(gm, "2 of clubs", "#felt")
    news(seated, "The GM plays")
    move(gm, "Let the ledger make all the GM's moves")
    news(seated, "ledger")
    for rank in range(7, 10):
        tap(kim, f"{rank} of clubs", "#felt")
        news(seated, f"The faction leads {rank}")
    # The last card is no choice, so it is a button.
    move(kim, "Lead a card")
    expect(sam.locator("#latest")).to_contain_text("5 tricks won and 0 lost")


def test_a_tests_levels_are_spent_to_the_last(seated):
    gm, kim, sam = seated
    # L2: 30 holds 10 three times, for one success. So does 38, once High-score has added 8.
    begin(gm, "Levels", {"Name": "Mira"}, difficulty="10", roll="30")
    news(seated, "Mira passes a test, 30 against 10, with 1 success")
    expect(kim.locator("#moves .move")).to_have_count(0)
    move(sam, "Mira: spend 1 success", "High-score")
    news(seated, "Mira spends 1 success on High-score")
    expect(sam.locator("#moves .move")).to_have_count(0)


def test_a_horror_is_fought_until_its_case_closes_and_its_fate_card_is_used(seated):
    gm, kim, sam = seated
    begin(gm, "Horror", {"Theme": "Swords"}, name="The Tannery", horrors="Werewolf=The Moon")
    news(seated, "The case The Tannery opens")
    move(gm, "Begin combat")
    news(seated, "Combat begins")
    show_secrets(gm)
    play(move(gm, "Throw for a foe", "Werewolf", 2))
    pick(gm, "4 of Swords", "3 of Swords")
    news(seated, "Werewolf")
    move(kim, "Vane: Clash with Werewolf", 1)
    pick(kim, 7)
    news(seated, "Vane wins")
    play(move(gm, "Defeat a foe", "Werewolf", "Vane"))
    news(seated, "Vane defeats Werewolf")
    tap(kim, "4 of Swords", "#felt")
    news(seated, "Vane claims")
    move(sam, "Mira: take nothing")
    news(seated, "Mira passes")
    move(gm, "End the combat")
    news(seated, "The combat ends")
    move(gm, "Close the case")
    news(seated, "The case The Tannery is closed")
    felt_is_clear(seated)
    move(kim, "Vane: use 4 of Swords")
    news(seated, "Vane uses")


def test_a_rule_files_move_is_a_form_on_the_felt(seated):
    gm, kim, _ = seated
    find(gm, "rules add")
    choose(gm, "One that ships", "action-cards")
    tap(gm, "Add", "dialog")
    news(seated, "action-cards")
    # It is the GM's move, and the party is chosen already.
    expect(kim.locator("#moves .move")).to_have_count(0)
    play(move(gm, "Round", "Warden"))
    pick(gm, "KH", "KS", "JK")
    # AC3: a Joker goes first, and spades come before hearts.
    expect(kim.locator("#latest")).to_contain_text(re.compile("The order: Warden .*, Mira .*, Vane"))
