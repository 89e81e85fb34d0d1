"""The table in Chromium, under a plain-HTTP name as a phone sees it: a GM and two seats at once."""

import re
import shutil
from contextlib import closing
from pathlib import Path

from playwright.sync_api import expect

from tests.support.live_table import Running
from tests.support.tapping import (
    begin,
    choose,
    felt_is_clear,
    find,
    is_accessible,
    move,
    news,
    pick,
    play,
    ready,
    show_secrets,
    tap,
)
from tests.support.terminal import Terminal

DEAL = 'persuade start Vane Warden --cards "8S 4D | 9S 5D 2C"'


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


def test_the_gm_saves_a_backup_and_restores_it_when_the_file_is_damaged(live, party, sit):
    gm, kim = sit(live, "gm"), sit(live, "Kim")
    find(gm, "backup")
    with gm.expect_download() as saving:
        tap(gm, "Save", "dialog")
    saving.value.save_as("mine.backup")
    tap(gm, "Close", "dialog")
    Path("rubbish").write_text("rubbish")
    Path("rubbish").replace(party.open.location)
    tap(gm, "Restore a backup", role="link")
    gm.get_by_label("A backup that you saved").set_input_files("mine.backup")
    tap(gm, "Preview", "dialog")
    tap(gm, "Restore it", "dialog")
    tap(gm, "Back to the table", "dialog", "link")
    party("pay Vane Mira 1gp")
    news([gm, kim], "Vane pays Mira")


def test_a_tap_whose_answer_was_lost_is_safe_to_try_again(live, party, sit):
    gm = sit(live, "gm")
    gm.evaluate("""() => {
        const real = fetch;
        fetch = (...asked) => { fetch = real; return real(...asked).then(() => Promise.reject()); };
    }""")
    tap(gm, "Next day")
    tap(gm, "Try again", "dialog")
    expect(gm.locator("#toast")).to_contain_text("recorded already")
    assert party("status")["day"] == 2


def double_tap(page, name, within):
    """The second half lands after the answer. The page's clock stands still, however slow the machine."""
    button = ready(page).locator(within).get_by_role("button", name=name)
    button.scroll_into_view_if_needed()
    box = button.bounding_box()
    middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 3600)
    page.mouse.click(*middle)
    expect(page.locator("#toast")).not_to_be_empty()
    page.mouse.click(*middle)
    # Long enough for the receipt to go.
    page.clock.fast_forward("01:00")
    page.clock.resume()


def test_a_payment_takes_four_taps_and_a_double_tap_records_once(live, party, sit):
    gm, screen = sit(live, "gm"), sit(live, "screen")
    tap(gm, "Pay", "nav", "link")
    choose(gm, "From", "Vane")
    choose(gm, "To", "Mira")
    gm.get_by_label("Amount").fill("5sp")
    is_accessible(gm)
    double_tap(gm, "Pay", "dialog")
    expect(screen.locator("#latest")).to_contain_text("Vane pays Mira 5sp")
    news([gm], "Vane pays Mira")
    double_tap(gm, "Next day", "nav")
    expect(screen.locator("#heading")).to_contain_text("Day 2")
    tap(gm, "Roll", "nav", "link")
    choose(gm, "Dice", "2d6")
    expect(screen.locator(".die")).to_have_count(2)
    assert [each["action"] for each in party("log -n 3")["entries"]] == [
        "money.pay",
        "calendar.next",
        "chance.roll",
    ]


def test_a_remedy_leads_back_to_the_refused_form_as_it_was_filled_in(live, party, sit):
    gm = sit(live, "gm")
    tap(gm, "Split", "nav", "link")
    choose(gm, "From", "world")
    choose(gm, "To", "Mira")
    gm.get_by_label("Amount").fill("6gp")
    gm.get_by_label("To, typed").fill("Zygmunt")
    tap(gm, "Split", "dialog")
    tap(gm, "NPC add", ".refusal", "link")
    tap(gm, "Record", "dialog")
    tap(gm, "Back to Split", "#toast", "link")
    tap(gm, "Split", "dialog")
    news([gm], "world splits 6gp among Mira and Zygmunt")
    expect(gm.locator("#toast a")).to_have_count(0)


def test_a_tap_on_a_receipt_puts_it_away_and_reaches_nothing_beneath(live, party, sit):
    gm = sit(live, "gm")
    gm.evaluate("toast(h('div', {}, 'A receipt')); clearTimeout(toastTimer)")
    box = gm.locator("#toast > div").bounding_box()
    gm.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(gm.locator("#toast")).to_be_empty()


def test_the_gm_amends_an_entry_from_the_record(live, party, sit):
    party("pay Vane Mira 5gp")
    gm = sit(live, "gm")
    tap(gm, "Vane pays Mira", "#log", "link")
    tap(gm, "Amend it", "dialog", "link")
    gm.locator("dialog [name=amount]").fill("5sp")
    tap(gm, "Record", "dialog")
    news([gm], "amended from 5gp to 5sp")
    assert "Amend" not in live.client("Kim").get("why", entry=6).text


def test_a_stale_tap_is_refused_kindly(live, party, sit):
    party(DEAL, "persuade play 9S 5D")
    kim = sit(live, "Kim")
    # As when the phone has slept.
    kim.evaluate("disconnect()")
    entry = party("persuade raise 5D --by 1")["entry"]
    tap(kim, "Resolve", "#moves")
    expect(kim.get_by_role("alert")).to_contain_text("The game has moved on")
    assert party.open.head().number == entry


def test_a_page_recovers_when_the_table_is_back_and_warns_if_history_has_changed(party, sit, tmp_path):
    path = party.open.location
    backup = shutil.copy(path, tmp_path / "backup")
    with closing(Running(path)) as live:
        kim = sit(live, "Kim")
    expect(kim.locator("#connection")).to_be_visible()
    seal = party("pay Vane Mira 1gp", "seal")["seal"]
    with closing(Running(path, live.port)):
        expect(kim.locator("#sheet")).to_contain_text("9gp")
        expect(kim.locator("#connection")).to_be_hidden()
        kim.evaluate("sealsChecked")
        expect(kim.locator("#warning")).to_be_hidden()
        backup.replace(path)
        Terminal(path)("restore --keep")
        party("pay Mira Vane 1gp")
        expect(kim.locator("#warning")).to_contain_text(seal)
        expect(kim.locator("#warning")).to_be_visible()


def test_the_gm_revokes_a_seat_and_hides_every_secret_at_once(live, party, sit):
    party('note --secret "the butler"')
    gm, kim = sit(live, "gm"), sit(live, "Kim")
    tap(gm, "Secrets", role="switch")
    expect(gm.locator("#log")).to_contain_text("butler")
    gm.evaluate("disconnect()")
    expect(gm.locator("#log")).to_be_hidden()
    gm.evaluate("connect()")
    tap(gm, "Secrets", role="switch")
    expect(gm.locator("body")).not_to_contain_text("butler")
    tap(gm, "Seats", "nav", "link")
    tap(gm, "Kim", "dialog", "link")
    tap(gm, "Revoke", "dialog")
    expect(kim.locator("h1")).to_have_text("You need a link to sit here")


def test_a_command_is_found_and_cards_are_played_by_keyboard(live, party, sit):
    gm = sit(live, "gm")
    gm.keyboard.press("/")
    gm.get_by_role("searchbox").fill("import char")
    gm.keyboard.press("Enter")
    file = {"name": "people.csv", "mimeType": "text/csv", "buffer": b"Name\nOto\n"}
    gm.get_by_label("File").first.set_input_files(file)
    tap(gm, "Preview", "dialog")
    tap(gm, "Bring it in", "dialog")
    expect(gm.locator("#party")).to_contain_text("Oto")
    party(DEAL)
    ready(gm)
    for card in ("9 of spades", "5 of diamonds"):
        gm.locator("#felt").get_by_role("button", name=card).press("Enter")
    expect(gm.locator("#moves")).to_contain_text("Resolve")
