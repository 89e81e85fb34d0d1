"""The chronicle in real Chromium, opened from a file with the network off."""

import re
from pathlib import Path

import pytest

from tests.support.browsers import required_chromium

MARKUP = "</script><!--<img src=x onerror=alert(1)>{{ 7*7 }}&amp;"
PAGES = ("timeline", "characters", "purses", "reports", "person=pc:5", "entry=8", "entry=17", "entry=36")


@pytest.fixture(scope="module")
def browser():
    with required_chromium() as launched:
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
    assert page.locator(".badge").all_text_contents() == ["undone", "disputed, no ruling yet", "corrected"]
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
    page.emulate_media(media="print")
    assert page.locator(".steps li:visible").count() == len(told)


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


def test_a_chart_reads_off_each_day(played, opened):
    page = opened(played, "person=pc:3")
    assert page.inner_text("figure [role=status]") == "Day 5: 7gp, since entry 18"
    page.locator(".plot").press("ArrowLeft")
    assert page.inner_text("figure [role=status]") == "Day 4: 9gp, since entry 7"
    assert page.locator(".plot .day").all_text_contents() == [f"Day {day}" for day in range(1, 6)]


def test_a_chart_is_stepped_or_given_a_day_by_finger(played, opened):
    page = opened(played, "person=pc:3", viewport={"width": 320, "height": 600}, has_touch=True)
    reading, day = page.locator("figure [role=status]"), page.get_by_role("spinbutton", name="Day")
    page.get_by_label("The day before").tap()
    assert (reading.inner_text(), day.input_value()) == ("Day 4: 9gp, since entry 7", "4")
    page.get_by_label("The day after").tap()
    assert reading.inner_text() == "Day 5: 7gp, since entry 18"
    day.fill("4")
    assert reading.inner_text() == "Day 4: 9gp, since entry 7"
    day.fill("99")
    day.blur()
    assert (reading.inner_text(), day.input_value()) == ("Day 5: 7gp, since entry 18", "5")


def test_a_users_text_stays_text(terminal, opened):
    terminal(f"init '{MARKUP}'", f"pc add '{MARKUP}' --purse 1gp", f"session start --title '{MARKUP}'")
    terminal(f"pay '{MARKUP}' world 1sp --for '{MARKUP}'")
    page = opened(terminal)
    for address in ("timeline", "characters", "purses", "reports", "person=pc:2", "entry=4"):
        go(page, address)
        assert MARKUP in page.inner_text("main")
        assert page.locator("img").count() == 0
    assert page.inner_text("h1") == MARKUP


@pytest.mark.parametrize("width", [320, 600])
def test_no_page_is_wider_than_its_screen(every_game, opened, width):
    every_game(f"note {'w' * 200}")
    page = opened(every_game, viewport={"width": width, "height": 600})
    for address in PAGES:
        go(page, address)
        assert page.evaluate("document.documentElement.scrollWidth") == width, address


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


def back(page):
    page.evaluate(
        """new Promise((done) => { addEventListener("hashchange", () => done()); history.back(); })"""
    )


def test_back_takes_away_one_search_or_filter_at_a_time(played, opened):
    page = opened(played)
    page.locator("[name=q]").press_sequentially("rope")
    page.select_option("[name=session]", "2")
    assert numbers(page) == [12, 18]
    back(page)
    assert (numbers(page), page.input_value("[name=q]")) == ([12, 18, 7], "rope")
    back(page)
    assert (len(numbers(page)), page.input_value("[name=q]")) == (17, "")


def test_back_returns_to_the_readers_place(played, opened):
    Path("days.txt").write_text("day next\n" * 150)
    played("run days.txt")
    page = opened(played)
    page.click(".more")
    page.locator("summary .words").nth(130).click()
    link = page.locator("[open] .entry a").first
    link.scroll_into_view_if_needed()
    place = page.evaluate("scrollY")
    link.click()
    page.wait_for_selector(".turning")
    back(page)
    assert place > 2000
    assert (page.evaluate("scrollY"), page.locator("details[open]").count()) == (place, 1)


def test_what_was_found_is_marked_and_a_step_shows_why(played, opened):
    page = opened(played, "q=rop")
    assert page.locator("mark").all_text_contents() == ["Rope", "ROPE", "rope"]
    go(page, "q=4 of diamonds")
    assert set(page.locator(".found").all_text_contents()) == {"4♦\ufe0e"}
    go(page, "q=trump")
    assert page.locator(".reason mark").first.inner_text() == "trump"


def test_a_characters_page_has_every_word_of_their_sheet(played, opened):
    played("counter new xp", "counter add xp 30", "item add Lantern --to Vane --count 2")
    played("debt add Vane Mira 3gp", "deck new d", "deck draw d --to Vane")
    shown = opened(played, "person=pc:3").inner_text(".sheet")
    # A chronicle offers no command.
    printed = re.sub("`.*`", "", played.text("pc show Vane").partition("\n")[2])
    assert {"xp", "Lantern", "Mira", "Warden"} <= set(re.findall(r"\w+", shown))
    assert set(re.findall("[A-Za-z]{3,}", printed)) <= set(re.findall("[A-Za-z]+", shown))


def test_a_ruling_says_whether_the_entry_stands_and_whether_it_was_put_right(played, opened):
    played(
        "dispute open 7 no",
        "dispute rule 1 --uphold yes",
        "dispute open 8 no",
        "dispute rule 2 --overturn yes",
    )
    page = opened(played, "mark=disputed")
    assert page.locator(".disputed").all_text_contents() == [
        "disputed, but it stands",
        "overturned, not yet put right",
    ]
    go(page, "entry=8")
    assert "It still counts" in page.inner_text(".chosen")
    played("pay Mira world 3gp --corrects 8")
    page = opened(played, "entry=8")
    assert page.inner_text(".disputed") == "overturned and corrected"
    assert "It still counts" not in page.inner_text(".chosen")


def test_the_stepper_stays_in_view_and_a_rule_explains_itself(played, opened):
    page = opened(played, "entry=16", viewport={"width": 320, "height": 500})
    for button in ("End", "Restart"):
        page.click(f"button:text('{button}')")
        assert 0 <= page.locator(".controls").bounding_box()["y"] < 450
    page.click("button:text('End')")
    page.locator("button:text-is('rule P3')").first.click()
    assert "The suit of the NPC's first card is trump." in page.inner_text("aside")


def test_a_lost_contest_weighs_more_than_a_new_day(played, opened):
    page = opened(played)
    day, lost = (
        page.locator(selector).first.evaluate("(each) => parseFloat(getComputedStyle(each).fontSize)")
        for selector in (".day .words", ".ending .words")
    )
    assert lost > 1.3 * day
    assert page.locator(".outcome").all_text_contents() == ["lost"]


def test_each_major_arcanum_has_its_own_emblem(played, opened):
    drawn = opened(played).evaluate(
        "record.majors.map((name) => cardFace({ name }).querySelector('path').outerHTML)"
    )
    assert len(set(drawn)) == 22


def test_a_job_in_progress_shows_its_grid(played, opened):
    played("explore start --stars 1", "explore flip B1 --cards 5H")
    grid = cards(opened(played).locator(".tableau:has(.grid)"))
    assert grid == ["a card face down", "5 of hearts", *["a card face down"] * 14]


def test_secrets_are_folded_and_a_search_marks_words_within_a_note(campaign, opened):
    campaign(*["note a --secret"] * 3, "note '## Dusk\n\n- The *werewolf* howls.'", "note b --secret")
    page = opened(campaign)
    assert page.locator(".untold .words").all_text_contents() == [
        "Something secret is recorded, in entries 2 to 4."
    ]
    assert numbers(page) == [1, 5, 6]
    page.fill("[name=q]", "werewolf")
    assert page.locator("summary mark").all_text_contents() == ["werewolf"]
