"""The table in Chromium, under a plain-HTTP name as a phone sees it: a GM and two seats at once."""

import os
import shutil
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.support.browser import chromium, chromium_path
from tests.support.live_table import NAME, Running

DEAL = 'persuade start Vane Warden --cards "8S 4D | 9S 5D 2C"'
expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    if chromium_path() is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("There is no chromium on PATH.")
    only_loopback = f"--host-resolver-rules=MAP {NAME} 127.0.0.1, MAP * ~NOTFOUND"
    with chromium(only_loopback, "--no-proxy-server") as launched:
        yield launched


@pytest.fixture
def sit(browser):
    """Opens someone's link on the narrowest phone. No page may raise an error or break its own policy."""
    errors = []
    context = browser.new_context(viewport={"width": 320, "height": 640}, reduced_motion="reduce")
    context.set_default_timeout(20_000)
    context.on("weberror", lambda each: errors.append(each.error))
    context.on("console", lambda each: "Security Policy" in each.text and errors.append(each.text))

    def open_link(live, who):
        page = context.new_page()
        page.goto(live.link(who))
        page.wait_for_selector("body[data-stream=open]")
        return page

    yield open_link
    context.close()
    assert errors == []


def tap(page, name, within="body", role="button"):
    page.locator(within).get_by_role(role, name=name).first.click()


def choose(page, field, name):
    page.locator("dialog").get_by_role("group", name=field, exact=True).get_by_label(name, exact=True).click()


def begin(gm, game, choices=None, **typed):
    tap(gm, game, ".openings", "link")
    for field, name in (choices or {}).items():
        choose(gm, field, name)
    for field, text in typed.items():
        gm.locator(f"dialog [name={field}]").last.fill(text)
    tap(gm, "Begin", "dialog")


def pick(page, *cards):
    """The table's own cards, as they are asked for."""
    for card in cards:
        page.locator(f'.picker button[value="{card}"]').click()


def news(pages, text):
    """Every screen tells it, and fits its phone."""
    for page in pages:
        expect(page.locator("#log li").first).to_contain_text(text)
        assert page.evaluate("document.documentElement.scrollWidth") <= 320


def test_prodigys_games_are_played_by_tapping(live, party, sit):
    everyone = gm, kim, sam = [sit(live, who) for who in ("gm", "Kim", "Sam")]
    assert not kim.evaluate("isSecureContext")
    tap(gm, "Our own cards", role="switch")
    news(everyone, "chance")

    # Four taps to deal, two to play and one to resolve, besides the real cards.
    begin(gm, "Persuade", {"PC": "Vane", "NPC": "Warden"})
    pick(gm, "8S", "4D", "9S", "3D", "2C")
    news(everyone, "Vane tries to persuade Warden")
    expect(sam.locator("#moves .move")).to_have_count(0)
    tap(kim, "9 of spades", "#felt")
    tap(kim, "2 of clubs", "#felt")
    tap(kim, "Resolve: lose", "#moves")
    expect(sam.locator("#standing")).to_contain_text("Pending consequences")

    party("pc set Vane --skill wrangler=3")
    begin(gm, "Contest", {"PC": "Vane", "Skill": "wrangler"}, difficulty="1")
    pick(gm, "4H", "9H", "3D", "2C")
    tap(kim, "9 of hearts", "#felt")
    tap(kim, "Resolve: win", "#moves")
    expect(sam.locator("#felt .game")).to_have_count(0)

    begin(gm, "Crawl")
    tap(gm, "Travel leg 1", "#moves")
    pick(gm, "4 of Wands")
    news(everyone, "Leg 1")
    expect(sam.locator("#latest .card")).to_have_accessible_name("4 of Wands")
    tap(gm, "End the journey", "#moves")
    news(everyone, "ourney")

    tap(gm, "Our own cards", role="switch")
    news(everyone, "ledger")
    begin(gm, "Tarot", {"PC": "Mira"})
    expect(kim.locator("#latest .card")).to_have_count(1 + 15)
    sam.get_by_text("Name someone in Mira's reading").click()
    sam.locator("#moves").get_by_role("textbox").first.fill("Old Tam")
    tap(sam, "Play", "#moves")
    news(everyone, "Old Tam")


def test_the_other_games_are_played_by_tapping(live, party, sit):
    everyone = gm, kim, sam = [sit(live, who) for who in ("gm", "Kim", "Sam")]

    begin(gm, "Explore", stars="1")
    tap(sam, "B2", "#felt")
    news(everyone, "B2 is")
    party("explore abandon --why done")

    party("faction new Rats", "faction garrison Vane")
    tap(gm, "Faction", ".openings", "link")
    gm.locator("dialog [name=automatic]").check()
    tap(gm, "Begin", "dialog")
    kim.locator("#felt .place[role=button]").first.click()
    expect(sam.locator("#felt")).to_contain_text("Trick 1")
    party("faction abandon --why done")

    begin(gm, "Levels", {"Name": "Mira"}, difficulty="5", roll="25")
    news(everyone, "Mira")

    begin(gm, "Horror", {"Theme": "Swords"}, name="The Tannery", horrors="Werewolf=The Moon")
    news(everyone, "Tannery")
    party("horror throw Werewolf 3", "horror defeat Werewolf --blow Vane")
    news(everyone, "defeats")
    tap(kim, "Vane: take nothing", "#moves")
    news(everyone, "Vane")
    assert party("log")["entries"][-1]["action"] == "fate.pass"


def test_a_payment_takes_four_taps_and_a_double_tap_records_once(live, party, sit):
    gm, screen = sit(live, "gm"), sit(live, "screen")
    tap(gm, "Pay", "nav", "link")
    choose(gm, "From", "Vane")
    choose(gm, "To", "Mira")
    gm.get_by_label("Amount").fill("5sp")
    gm.locator("dialog").get_by_role("button", name="Pay").dblclick()
    expect(screen.locator("#latest")).to_contain_text("Vane pays Mira 5sp")
    gm.get_by_role("button", name="Next day").dblclick(delay=40)
    expect(screen.locator("#heading")).to_contain_text("Day 2")
    tap(gm, "Roll", "nav", "link")
    choose(gm, "Dice", "2d6")
    expect(screen.locator(".die")).to_have_count(2)
    assert [each["action"] for each in party("log -n 3")["entries"]] == [
        "money.pay",
        "calendar.next",
        "chance.roll",
    ]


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
    expect(gm.locator("body[aria-busy]")).to_have_count(0)
    for card in ("9 of spades", "5 of diamonds"):
        gm.locator("#felt").get_by_role("button", name=card).press("Enter")
    expect(gm.locator("#moves")).to_contain_text("Resolve")
