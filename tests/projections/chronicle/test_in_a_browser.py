"""The chronicle in real Chromium, opened from a file with the network off."""

import os
from pathlib import Path

import pytest

from tests.support.browser import chromium, chromium_path

MARKUP = "</script><!--<img src=x onerror=alert(1)>{{ 7*7 }}&amp;"
PAGES = ("timeline", "characters", "purses", "reports", "person=pc:5", "entry=8", "entry=17", "entry=36")


@pytest.fixture(scope="module")
def browser():
    if chromium_path() is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("There is no chromium on PATH.")
    with chromium() as launched:
        yield launched


@pytest.fixture
def opened(browser):
    """Writes a campaign's chronicle and opens it. The page must raise no error and fetch nothing."""
    contexts, trouble = [], []

    def open_(campaign, address="", **options):
        campaign("chronicle c.html --replace")
        contexts.append(browser.new_context(offline=True, **options))
        page, url = contexts[-1].new_page(), Path("c.html").resolve().as_uri()
        page.on("pageerror", trouble.append)
        page.on("console", lambda message: trouble.append(message.text))
        page.on("request", lambda request: request.url.startswith(url) or trouble.append(request.url))
        page.goto(f"{url}#{address}")
        return page

    yield open_
    for context in contexts:
        context.close()
    assert trouble == []


def go(page, address):
    """Returns once the page has been drawn again."""
    page.evaluate(
        """(address) => new Promise((done) => {
            addEventListener("hashchange", () => done(), { once: true });
            location.hash = address;
        })""",
        address,
    )


def numbers(page):
    return [int(text) for text in page.locator("summary .number").all_text_contents()]


def cards(locator):
    return locator.locator(".card").evaluate_all("(cards) => cards.map((card) => card.ariaLabel)")


def test_the_timeline_is_by_game_session_with_late_entries_where_they_belong(played, opened):
    played("note toll --happened session:1")
    page = opened(played)
    assert page.locator("h2 > a").all_text_contents() == [
        "Game session 2",
        "Game session 1: The gate",
        "The beginning",
    ]
    assert numbers(page) == [10, 11, 12, 13, 14, 16, 17, 18, 6, 7, 8, 19, 9, 1, 2, 3, 4, 5]
    assert page.inner_text("#seal") == played("seal")["seal"]


def test_filters_combine_and_survive_a_reload(played, opened):
    page = opened(played)
    page.fill("[name=q]", "ROPE vane")
    assert numbers(page) == [12, 18, 7]
    page.select_option("[name=session]", "2")
    page.select_option("[name=who]", label="Mira")
    page.reload()
    assert (numbers(page), page.inner_text("#count")) == ([12], "1 of 18 entries")
    for address, found in {
        'q="4 of diamonds"': [15, 16],
        "days=2-9&kind=money": [12, 18],
        "q=(.*": [],
    }.items():
        go(page, address)
        assert numbers(page) == found


def test_undone_disputed_and_corrected_entries_are_marked(played, opened):
    played("dispute open 15 'I played the other card'", "pay world Vane 1sp --corrects 7")
    page = opened(played)
    assert page.locator(".badge").all_text_contents() == ["undone", "disputed", "corrected"]
    go(page, "entry=15")
    assert "I played the other card" in page.inner_text(".chosen .remark")
    go(page, "mark=undone")
    assert numbers(page) == [12]
    go(page, "entry=99")
    assert "no entry 99" in page.inner_text("main")


def test_a_contest_opens_by_keyboard_into_a_replay_that_can_be_stepped_through(played, opened):
    page = opened(played, "purses")
    page.keyboard.press("/")
    page.keyboard.type("open up")
    assert numbers(page) == [14]
    for key in ("Escape", *"jjjjjjk", "Enter"):
        page.keyboard.press(key)
    page.wait_for_selector(".contest .replay")
    told = [step["text"] for entry in played("replay 14")["entries"] for step in entry["steps"]]
    assert page.locator(".steps li:visible").count() == len(told)
    page.click("text=Restart")
    page.click("button:text('Next')")
    assert page.locator(".steps li:visible").count() == 2
    assert cards(page.locator(".steps li:visible")) == ["a card face down"] * 2


def test_t1_h3_f6_the_spread_the_horrors_table_and_each_trick_are_drawn_as_cards(every_game, opened):
    page = opened(every_game, "person=pc:5")
    assert cards(page.locator(".hand").nth(1)) == ["6 of Cups", "2 of Cups", "Page of Cups"]
    assert page.locator(".card").count() == 16
    go(page, "entry=22")
    assert page.locator(".chosen .place small").all_text_contents() == [
        "worth 10, carried",
        "worth 4",
        "worth 10, carried",
    ]
    go(page, "entry=45")
    assert cards(page.locator(".chosen")) == ["2 of clubs", "queen of diamonds", "10 of clubs"]
    assert page.locator(".chosen .won").count() == 2


def test_a_chart_reads_off_each_balance(played, opened):
    page = opened(played, "person=pc:3")
    assert page.inner_text("figure [role=status]") == "7gp at entry 18"
    page.locator(".plot").press("ArrowLeft")
    assert page.inner_text("figure [role=status]") == "9gp at entry 7"


def test_a_users_text_stays_text(terminal, opened):
    terminal(f"init '{MARKUP}'", f"pc add '{MARKUP}' --purse 1gp", f"session start --title '{MARKUP}'")
    terminal(f"pay '{MARKUP}' world 1sp --for '{MARKUP}'")
    page = opened(terminal)
    for address in ("timeline", "characters", "purses", "reports", "person=pc:2", "entry=4"):
        go(page, address)
        assert MARKUP in page.inner_text("main")
        assert page.locator("img").count() == 0
    assert page.inner_text("h1") == MARKUP


def test_no_page_is_wider_than_a_small_phone(every_game, opened):
    every_game(f"note {'w' * 200}")
    page = opened(every_game, viewport={"width": 320, "height": 600})
    for address in PAGES:
        go(page, address)
        assert page.evaluate("document.documentElement.scrollWidth") == 320, address


def test_dark_mode_follows_the_device_and_is_never_printed(played, opened):
    page = opened(played, color_scheme="dark")

    def brightness():
        return page.evaluate("Number(getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0])")

    assert brightness() < 50
    page.emulate_media(media="print")
    assert brightness() == 255
    page.emulate_media(media="screen")
    page.click("#theme")
    assert brightness() > 200


def test_a_long_list_is_drawn_a_page_at_a_time_and_printed_whole(played, opened):
    Path("days.txt").write_text("day next\n" * 230)
    played("run days.txt")
    page = opened(played)
    assert page.locator("details").count() == 100
    page.click(".more")
    assert page.locator("details").count() == 200
    page.pdf()
    # Of the 249 entries, three are one contest.
    assert page.locator("details").count() == 247
    assert page.locator(".contest .replay").count() == 1


def test_without_scripts_the_latest_entries_can_still_be_read(played, opened):
    page = opened(played, java_script_enabled=False)
    assert "Vane fails to persuade Warden, with 4D undefeated." in page.inner_text("main")
