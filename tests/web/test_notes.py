"""Notes at the live table and in the chronicle."""

from pathlib import Path

from playwright.sync_api import expect

from tests.support.live_table import text_of
from tests.support.tapping import is_accessible, news, ready, tap

NOTE = """## Dusk

[[Warden]] saw the **werewolf**. %% It is the mayor. %%

- one <b>bell</b>
- ![a map](https://pictures.example/map.png) [run](javascript:alert(1))"""


def test_a_note_is_typed_in_a_box_drawn_as_markdown_and_redacted_on_every_screen(live, party, sit):
    gm, kim = sit(live, "gm"), sit(live, "Kim")
    tap(gm, "Note", role="link")
    gm.locator("dialog textarea[name=words]").fill(NOTE)
    tap(gm, "Write it down", "dialog")
    entry = party("log --kind note")["entries"][-1]["entry"]
    expect(kim.locator("main strong").first).to_have_text("werewolf")
    assert "mayor" not in kim.content() and kim.locator("main img, [href^=javascript]").count() == 0
    assert "<b>bell</b>" in kim.locator("main").text_content()
    is_accessible(kim)
    party(f"redact {entry}")
    news([gm, kim], "is redacted")
    for page in (gm, kim):
        expect(page.locator("main")).not_to_contain_text("werewolf")


def test_an_entrys_page_and_the_chronicle_draw_its_blocks(live, party):
    entry = party(["note", NOTE])["entry"]
    party("chronicle page.html")
    pages = live.client("Kim").get("do", _command="show", entry=entry).text, Path("page.html").read_text()
    for page in pages:
        assert ">Dusk</h4>" in page and "<li>one &lt;b&gt;bell&lt;/b&gt;</li>" in page
        assert "<img" not in page and "mayor" not in page and 'href="javascript' not in page


def test_no_form_reads_a_file(live, party):
    Path("diary.md").write_text("private")
    for who in ("gm", "Kim"):
        assert "empty" in text_of(live.client(who).do("note", file="diary.md"))


def test_the_gm_can_amend_a_note_from_its_words_or_redact_it(live, party):
    entry, gm = party("note 'a *long* tale' --title Dusk")["entry"], live.client("gm")
    form = gm.get("do", _command="amend", entry=entry).text
    assert "a *long* tale</textarea>" in form and 'value="Dusk"' in form
    assert "Redact it" in gm.get("why", entry=entry).text
    assert "Redact it" not in live.client("Kim").get("why", entry=entry).text
    party(f"redact {entry}")
    assert "Redact it" not in gm.get("why", entry=entry).text
    assert "tale" not in gm.get("do", _command="amend", entry=entry).text
    assert "hush" not in gm.get("do", _command="amend", entry=party("note hush --secret")["entry"]).text


def test_the_note_and_amend_forms_take_the_longest_note(live, party):
    gm = live.client("gm")
    assert gm.do("note", words="🐺" * 100_000).status_code == 200
    entry = party("log")["entries"][-1]["entry"]
    assert gm.do("amend", entry=entry, text="é\r\n" * 49_999 + "ab").status_code == 200
    assert party("log --kind note")["entries"][-1]["text"] == "Note: " + "é\n" * 49_999 + "ab"
    assert "at most 100,000 characters" in gm.do("note", words="x" * 100_001).text


def test_the_record_folds_secrets_and_shows_where_a_long_note_was_found(live, party):
    last = party(["note", "It opens. " + "And so on. " * 99 + "The werewolf."], *["note a --secret"] * 3)[
        "entry"
    ]
    kim = live.client("Kim")
    for page in (text_of(kim.get()), text_of(kim.get("record"))):
        assert f"recorded, in entries {last - 2} to {last}." in page
        assert "It opens." in page and "werewolf" not in page
    assert "The werewolf." in text_of(kim.get("record", words="werewolf"))


def test_a_note_is_amended_and_redacted_from_its_page_on_a_small_laptop(live, party, sit):
    party("note 'The werewolf.'")
    gm = sit(live, "gm")
    for width in (870, 1000, 1100, 1190):
        gm.set_viewport_size({"width": width, "height": 800})
        assert gm.evaluate(
            "[...document.querySelectorAll('html, nav a, nav button')].every((it) => it.scrollWidth <= it.clientWidth)"
        ), width
    gm.locator("#log a.number").first.click()
    tap(gm, "Amend it", "dialog", role="link")
    expect(text := ready(gm).locator("dialog textarea")).to_have_value("The werewolf.")
    text.fill("The mayor.")
    tap(gm, "Record", "dialog")
    expect(gm.locator("#log")).to_contain_text("The mayor.")
    tap(gm, "Redact", "#toast", role="link")
    tap(gm, "Record", "dialog")
    expect(gm.locator("#log")).to_contain_text("is redacted")
    expect(gm.locator("main")).not_to_contain_text("mayor")
