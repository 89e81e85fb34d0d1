from playwright.sync_api import expect

from tests.support.tapping import choose, news, tap


def test_a_seats_receipt_keeps_its_undo_only_while_it_would_work(live, party, sit):
    kim = sit(live, "Kim")
    tap(kim, "Pay", "nav", "link")
    choose(kim, "To", "Mira")
    kim.locator("dialog [name=amount]").fill("1gp")
    tap(kim, "Pay", "dialog")
    undo = kim.locator("#toast").get_by_role("button", name="Undo")
    expect(undo).to_be_visible()
    kim.evaluate("clearTimeout(toastTimer)")
    with kim.expect_request_finished(lambda each: "why?" in each.url):
        party("note 'It rains.'")
    party("note 'It pours.'")
    news([kim], "It pours.")
    expect(undo).to_be_visible()
    party.seat("Sam")("pay Mira Warden 1sp")
    expect(undo).to_have_count(0)
    expect(kim.locator("#toast")).to_contain_text("1gp")
