"""A seat's stirs and the pictures of the dice, in Chromium, on a plain-HTTP name."""

import re
from pathlib import Path
from urllib.parse import parse_qs

from playwright.sync_api import expect

from tests.support.tapping import PHONE, choose, is_accessible, ready, tap

NEVER = "A roll or draw of yours was never recorded."
REFUSAL = '<div data-answer="refusal" class="refusal">The game has moved on.</div>'

HOLD_BACK_THE_STIR = """() => {
    const send = fetch;
    fetch = (address, options) =>
        options?.body?.get("_stir").includes(":")
            ? new Promise(() => (document.body.dataset.held = "yes"))
            : send(address, options);
}"""


def roll(page):
    tap(page, "Roll", "nav", "link")
    choose(page, "Dice", "2d6")


def stir_in(request):
    """Only one that is more than an offer."""
    stir = parse_qs(request.post_data or "").get("_stir", [""])[0]
    return stir if ":" in stir else None


def stirs_sent(page):
    sent = []
    page.on("request", lambda request: stir_in(request) and sent.append(stir_in(request)))
    return sent


def stirs_recorded(party):
    with party.open.reading(party.actor) as context:
        return [
            it.header.stir
            for it in context.view.timeline.store.entries()
            if it.header.action == "chance.roll"
        ]


def once_it_is_stirred(page, then):
    """In place of the table's answer to the next request with a stir."""
    pending = [then]
    page.route(
        "**/do",
        lambda route: pending.pop()(route) if pending and stir_in(route.request) else route.fallback(),
    )


def test_a_roll_carries_what_the_phone_sent_and_a_plain_refusal_is_sent_none(live, party, sit):
    kim = sit(live, "Kim")
    assert not kim.evaluate("isSecureContext")
    sent = stirs_sent(kim)
    for count in ("1 roll or draw carries", "2 rolls or draws carry"):
        roll(kim)
        expect(kim.locator("#stirs")).to_contain_text(count)
    assert stirs_recorded(party) == sent
    assert len({re.fullmatch(r"\d+:([0-9a-f]{32})", each)[1] for each in sent}) == 2
    tap(kim, "Roll", "nav", "link")
    kim.locator("dialog [name=notation]").last.fill("twenty")
    kim.keyboard.press("Enter")
    expect(kim.locator("dialog .refusal")).to_contain_text("is not a roll")
    party.seat("Kim")("roll d6")
    party.seat("Sam")("roll d6")
    kim.reload()
    expect(kim.locator("#stirs")).to_contain_text("with none from this browser, most lately: entry 8.")
    expect(kim.locator("#unrecorded")).to_be_hidden()
    assert len(sent) == 2


def test_a_dropped_roll_is_told_of_after_a_reload_too_and_is_the_same_when_sent_again(live, party, sit):
    kim = sit(live, "Kim")
    sent = stirs_sent(kim)
    once_it_is_stirred(kim, lambda route: route.fulfill(status=409, content_type="text/html", body=REFUSAL))
    roll(kim)
    expect(kim.locator("dialog .refusal")).to_contain_text("was sent, and is not in the record")
    kim.reload()
    expect(kim.locator("#unrecorded")).to_contain_text(NEVER)
    is_accessible(kim)
    party("roll d6")
    roll(kim)
    expect(kim.locator("#unrecorded")).to_be_hidden()
    assert sent == [sent[0]] * 2
    assert stirs_recorded(party) == [None, sent[0]]


def test_a_roll_whose_answer_is_lost_is_not_rolled_again_or_warned_of(live, party, sit):
    def deliver_and_lose(route):
        fields = parse_qs(route.request.post_data)
        assert live.client("Kim").http.post("do", data=fields).status_code == 200
        route.abort()

    kim = sit(live, "Kim")
    once_it_is_stirred(kim, deliver_and_lose)
    roll(kim)
    tap(kim, "Try again", "dialog")
    expect(kim.locator("#toast")).to_contain_text("recorded already")
    expect(kim.locator("#stirs")).to_contain_text("1 roll or draw carries")
    expect(kim.locator("#unrecorded")).to_be_hidden()
    assert len(stirs_recorded(party)) == 1


def test_a_roll_that_was_on_its_way_when_the_page_was_left_is_missed_in_time(live, party, sit):
    kim = sit(live, "Kim")
    kim.evaluate(HOLD_BACK_THE_STIR)
    roll(kim)
    kim.wait_for_selector("body[data-held]")
    context = kim.context
    kim.close()
    context.clock.install()
    context.clock.fast_forward(20_000)
    kim = sit(live, "Kim")
    expect(kim.locator("#unrecorded")).to_contain_text(NEVER)
    tap(kim, "I have asked. Put this away")
    expect(kim.locator("#unrecorded")).to_be_hidden()
    expect(kim.locator("#stirs")).to_contain_text("1 that it sent was never recorded.")


def test_a_table_that_deals_without_the_stir_is_told_of(live, party, sit):
    def without(route):
        route.fallback(post_data=re.sub("&_stir=[^&]*", "", route.request.post_data or "") or None)

    kim = sit(live, "Kim")
    kim.route("**/do", without)
    roll(kim)
    expect(kim.locator("#unrecorded")).to_contain_text("Entry 6 does not carry this browser's randomness.")


def test_each_rollers_faces_are_drawn_at_a_seat_and_in_the_chronicle(live, party, sit):
    party(f"roll 40d20 --by Vane --dice '{'1 20 ' * 20}'", "roll 300d100+60d6+200d20+12dF+40d1000")
    party("chronicle chronicle.html")
    kim = sit(live, "Kim")
    tap(kim, "Are the dice fair?", role="link")
    chronicle = kim.context.new_page()
    chronicle.set_viewport_size(PHONE)
    chronicle.goto(Path("chronicle.html").resolve().as_uri())
    chronicle.get_by_role("link", name="Dice").click()
    for page in (ready(kim), chronicle):
        charts = page.locator(".bars").get_by_role("img")
        expect(charts).to_have_count(6)
        expect(charts.first).to_have_accessible_name(
            re.compile("d20, rolled 40 times. The most is 20, of 1.* about 2 each")
        )
        boxes = [each.bounding_box() for each in charts.all()]
        assert all(box["width"] > 220 and box["x"] + box["width"] <= 320 for box in boxes)
        # A fair d20 shows each face twice in 40, which is a tenth of the way up the two bars.
        bars, line = (
            charts.first.locator(it).evaluate("(it) => [it.getBBox().y, it.getBBox().height]")
            for it in (".out", ".fair")
        )
        assert round((sum(bars) - line[0]) / bars[1], 2) == 0.1
        is_accessible(page)
