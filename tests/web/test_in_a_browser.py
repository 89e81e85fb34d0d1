"""The table in Chromium, under a plain-HTTP name as a phone sees it: a GM and two seats at once."""

import shutil
from contextlib import closing
from pathlib import Path

from playwright.sync_api import expect

from tests.support.live_table import Running
from tests.support.tapping import (
    choose,
    find,
    is_accessible,
    news,
    ready,
    tap,
)
from tests.support.terminal import Terminal

DEAL = 'persuade start Vane Warden --cards "8S 4D | 9S 5D 2C"'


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
    tap(gm, "Back to Split", "#toast")
    tap(gm, "Split", "dialog")
    news([gm], "world splits 6gp among Mira and Zygmunt")
    expect(gm.locator("#toast .way-back")).to_have_count(0)


def test_a_tap_on_a_receipt_puts_it_away_and_reaches_nothing_beneath(live, party, sit):
    gm = sit(live, "gm")
    gm.evaluate("toast(h('div', {}, 'A receipt')); clearTimeout(toastTimer)")
    box = gm.locator("#toast > div").bounding_box()
    gm.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(gm.locator("#toast")).to_be_empty()


def test_the_gm_amends_an_entry_from_the_record(live, party, sit):
    party("pay Vane Mira 5gp")
    gm = sit(live, "gm")
    ready(gm).locator("#log li").first.locator("a[href^=why]").first.click()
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
