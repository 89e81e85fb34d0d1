from playwright.sync_api import expect

from tests.support.live_table import text_of

TITLE = "Since you were last here"


def test_a_seat_opens_on_what_it_missed_until_that_is_read(live, party):
    kim, sam = live.client("Kim"), live.client("Sam")
    assert TITLE not in text_of(kim.get())
    last = party("note '<b>The bridge</b> fell'")["entry"]
    for page in (kim.get(), kim.get(), kim.get("since"), live.client("Kim").get()):
        assert TITLE in page.text and "<b>The bridge" not in page.text
    assert TITLE not in text_of(sam.get())
    party("note 'The tower too'")
    assert kim.http.post("since", data={"entry": last}).status_code == 204
    assert "tower" in kim.get("since").text and "bridge" not in kim.get("since").text
    assert [live.client(who).get("since").status_code for who in ("gm", "screen")] == [403, 403]


def look_away(page, away):
    page.evaluate(
        f"Object.defineProperty(document, 'hidden', {{ value: {str(away).lower()}, configurable: true }})"
    )
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def test_what_was_watched_is_not_news_and_what_was_missed_outlasts_a_reload(live, party, sit):
    kim = sit(live, "Kim")
    panel = kim.locator("#since")
    with kim.expect_response("**/seen?*"):
        party("note watched")
    look_away(kim, True)
    party("note missed")
    look_away(kim, False)
    expect(panel).to_contain_text("missed")
    expect(panel).not_to_contain_text("watched")
    kim.reload()
    expect(panel.get_by_text("missed")).to_be_visible()
    assert kim.evaluate("document.documentElement.scrollWidth <= innerWidth")
    panel.get_by_role("button", name="I have caught up").click()
    expect(panel).to_be_empty()
    kim.reload()
    expect(panel).not_to_contain_text(TITLE)
