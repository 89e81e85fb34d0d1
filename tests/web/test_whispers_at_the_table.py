"""G16: whispers from the table's forms, and on its screens."""

from playwright.sync_api import expect

from tests.support.live_table import text_of
from tests.support.tapping import is_accessible, ready, tap


def test_the_gm_is_told_of_a_whisper_and_reads_it_only_by_asking(live, party):
    gm, kim, sam = (live.client(who) for who in ("gm", "Kim", "Sam"))
    assert 'name="to"' not in kim.get("do", _command="note").text
    assert kim.do("note", words="I pocket the opal", secret="on").status_code == 200
    assert "1 from Kim" in text_of(gm.get()) and "opal" not in gm.get().text + sam.get().text
    assert "opal" in kim.get().text and "opal" in kim.get("record", words="pocket").text
    assert sam.http.post("whispers", data={"read": "yes"}).status_code == 403
    assert "opal" in gm.http.post("whispers", data={"read": "yes"}).text
    assert "from Kim" not in text_of(gm.get())
    party("redact last")
    assert "opal" not in kim.get().text


def test_a_whisper_and_its_answer_arrive_live(live, party, sit):
    gm, kim, sam = (sit(live, who) for who in ("gm", "Kim", "Sam"))
    tap(kim, "Note", "nav", role="link")
    kim.locator("dialog [name=words]").fill("I pocket the opal")
    kim.locator("dialog [name=secret]").check()
    tap(kim, "Write it down", "dialog")
    tap(gm, "Read them", "#whispers")
    expect(gm.locator("dialog")).to_contain_text("I pocket the opal")
    expect(gm.locator("#whispers")).not_to_contain_text("from Kim")
    tap(gm, "Whisper to Kim", "dialog", role="link")
    ready(gm).locator("dialog [name=words]").fill("It is warm")
    tap(gm, "Write it down", "dialog")
    expect(kim.locator("#whispers")).to_contain_text("It is warm")
    expect(sam.locator("#log")).to_contain_text("Something secret")
    assert "warm" not in sam.content() and "opal" not in sam.content()
    is_accessible(kim)
