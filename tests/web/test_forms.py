"""What is recorded is what the form shows, and nothing that is typed is lost."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from commands.web.forms import LONG_READS
from commands.web.html import address
from tests.support.tapping import DESKTOP, choose, is_accessible, news, press, ready, tap

# The next request reaches the table, but its answer is lost. Or else it never arrives, until it is given up.
ANSWER_LOST = """() => {
    const real = fetch;
    fetch = (...asked) => { fetch = real; return real(...asked).then(() => Promise.reject()); };
}"""
STALLED = """() => {
    const real = fetch;
    fetch = (_, { signal }) => { fetch = real; return new Promise((_, fail) => (signal.onabort = fail)); };
}"""
RULES = """
name = "omens"
[moves.play]
by = "player"
takes = { who = "pc", card = "card" }
steps = [{ do = "deck discard omens {card} --from {who}" }]
[moves.vow]
by = "player"
takes = { who = "pc", oath = "text" }
steps = [{ say = "{who} vows: {oath}" }]
"""


def open_form(page, command, **values):
    ready(page).evaluate("(address) => follow(address)", address(command, values))
    return page.locator("dialog")


def field(page, label):
    return page.locator("dialog").get_by_role("group", name=label, exact=True)


def chips(page, label):
    return field(page, label).locator(".choice")


def fill_payment(gm, amount):
    tap(gm, "Pay", "nav", "link")
    choose(gm, "From", "Vane")
    choose(gm, "To", "Mira")
    gm.get_by_label("Amount").fill(amount)


def payments(party):
    return [each["text"] for each in party("log -n 50")["entries"] if each["action"] == "money.pay"]


@pytest.fixture
def gm(live, sit):
    return sit(live, "gm")


def test_typing_takes_the_place_of_a_tap_and_a_tap_can_be_taken_back(party, gm):
    party("item add Rope")
    tap(gm, "Loot", "nav", "link")
    choose(gm, "Name", "Rope")
    gm.get_by_label("Name, typed").fill("Lantern")
    expect(field(gm, "Name").locator(":checked")).to_have_count(0)
    choose(gm, "To", "Vane")
    choose(gm, "To", "Vane")
    expect(field(gm, "To").locator(":checked")).to_have_count(0)
    is_accessible(gm)
    tap(gm, "Hand it out", "dialog")
    news([gm], "Lantern")
    assert "Lantern" not in party.text("item list Vane")
    tap(gm, "Loot", "nav", "link")
    gm.get_by_label("Name, typed").fill("Torch")
    choose(gm, "Name", "Rope")
    expect(gm.get_by_label("Name, typed")).to_have_value("")


def test_with_no_script_two_answers_to_one_question_are_refused(live, party):
    answer = live.client("gm").do("item add", {"name": ["Rope", "Lantern"]})
    assert answer.status_code == 400 and "takes one answer" in answer.text


def test_an_overrule_is_of_what_the_form_says_now(party, gm):
    fill_payment(gm, "500gp")
    tap(gm, "Pay", "dialog")
    ready(gm).locator(".refusal summary").click()
    gm.get_by_label("Your reason").fill("on credit")
    is_accessible(gm)
    gm.get_by_label("Amount").fill("50gp")
    expect(gm.get_by_role("button", name="Overrule")).to_have_count(0)
    tap(gm, "Pay", "dialog")
    expect(gm.locator(".refusal")).to_contain_text("cannot pay 50gp")
    ready(gm).locator(".refusal summary").click()
    expect(gm.get_by_label("Your reason")).to_have_value("on credit")
    tap(gm, "Overrule G2", "dialog")
    news([gm], "Vane pays Mira 50gp")


def test_a_form_that_is_changed_after_a_lost_answer_says_what_was_recorded(party, gm):
    fill_payment(gm, "1gp")
    gm.evaluate(ANSWER_LOST)
    tap(gm, "Pay", "dialog")
    expect(gm.get_by_role("button", name="Try again")).to_be_visible()
    gm.get_by_label("Amount").fill("2gp")
    expect(gm.get_by_role("button", name="Try again")).to_have_count(0)
    tap(gm, "Pay", "dialog")
    expect(gm.locator(".refusal")).to_contain_text(re.compile("Before you changed it.*Vane pays Mira 1gp"))
    assert len(payments(party)) == 1
    tap(gm, "Pay", "dialog")
    news([gm], "Vane pays Mira 2gp")
    assert len(payments(party)) == 2


def test_a_stalled_request_says_so_and_ends_and_an_edit_meanwhile_is_what_counts(party, gm):
    fill_payment(gm, "1gp")
    gm.evaluate(STALLED)
    gm.clock.install()
    press(gm, "Pay", "dialog")
    gm.clock.fast_forward(2000)
    expect(gm.locator("dialog")).to_contain_text("Waiting for the table")
    is_accessible(gm)
    gm.get_by_label("Amount").fill("2gp")
    gm.clock.fast_forward(14_000)
    expect(gm.locator(".refusal")).to_contain_text("The table did not answer")
    expect(gm.get_by_role("button", name="Try again")).to_have_count(0)
    tap(gm, "Pay", "dialog")
    news([gm], "Vane pays Mira 2gp")
    assert len(payments(party)) == 1


def test_a_stalled_link_can_be_given_up_and_tried_again_and_a_long_read_has_longer(gm):
    gm.evaluate(STALLED)
    tap(gm, "Pay", "nav", "link")
    tap(gm, "Stop waiting", "#toast")
    tap(gm, "Try again", "dialog")
    expect(gm.get_by_label("Amount")).to_be_visible()
    addresses = [address(each) for each in (*LONG_READS, "balance")]
    is_long = gm.evaluate("(all) => all.map((each) => CAN_RUN_LONG.test(each))", addresses)
    assert is_long == [True] * len(LONG_READS) + [False]


def test_several_ticked_cards_are_all_kept(party, gm):
    party('horror open Tannery --horror "Werewolf=The Moon" --theme Swords')
    form = open_form(gm, "horror trigger")
    for card in ("The Moon", "4 of Swords"):
        form.locator(f'input[value="{card}"]').click()
    form.locator("[name=text]").fill("It howls")
    tap(gm, "Record", "dialog")
    expect(gm.locator("#toast")).not_to_be_empty()
    (line,) = (each for each in party.text("horror show --gm").splitlines() if "It howls" in each)
    assert "The Moon" in line and "4 of Swords" in line


def test_what_is_typed_outlasts_a_click_outside_a_drag_a_link_and_closing(live, party, sit):
    gm = sit(live, "gm", DESKTOP)
    fill_payment(gm, "500gp")
    amount = gm.get_by_label("Amount")
    gm.mouse.click(5, 400)
    amount.hover()
    gm.mouse.down()
    gm.mouse.move(5, 400)
    gm.mouse.up()
    expect(amount).to_have_value("500gp")
    tap(gm, "Pay", "dialog")
    tap(gm, "Pay", ".refusal", "link")
    expect(amount).to_have_value("490gp")
    tap(gm, "Back to Pay", "dialog")
    gm.keyboard.press("Escape")
    tap(gm, "Back to Pay", "#toast")
    expect(amount).to_have_value("500gp")
    amount.fill("5gp")
    tap(gm, "Pay", "dialog")
    expect(gm.locator("#toast")).to_contain_text("Vane pays Mira 5gp")
    expect(gm.locator(".way-back")).to_have_count(0)
    # With nothing in it to lose, a click outside puts it away.
    tap(gm, "Pay", "nav", "link")
    expect(amount).to_be_visible()
    gm.mouse.click(5, 400)
    expect(gm.locator("dialog")).to_be_hidden()


def test_hiding_the_secrets_leaves_no_way_back_to_what_was_typed(live, gm):
    live.client("gm").http.post("secrets", data={"show": "yes"})
    expect(gm.get_by_role("switch", name="Secrets")).to_be_checked()
    open_form(gm, "note").get_by_label("Text").fill("the butler")
    tap(gm, "Close", "dialog")
    tap(gm, "Secrets", role="switch")
    expect(gm.locator(".way-back")).to_have_count(0)


def test_a_retired_pc_neither_rolls_nor_pays_and_one_of_two_must_be_chosen(live, party, sit):
    party("pc retire Vane", "pc add Oto --player Kim --purse 1gp", "counter new Luck --start 3")
    kim = sit(live, "Kim")
    for command, label in (("roll", "By"), ("pay", "From")):
        open_form(kim, command)
        expect(field(kim, label).locator(":checked")).to_have_value("Oto")
    expect(chips(kim, "To").filter(has_text="Vane")).to_have_count(0)
    party.seat("Kim")("counter spend Luck 1")
    party("pc add Pia --player Kim")
    for command, label in (("roll", "By"), ("pay", "From"), ("counter spend", "Whose")):
        open_form(kim, command)
        expect(field(kim, label).get_by_label("Pia")).to_be_visible()
        expect(field(kim, label).locator(":checked")).to_have_count(0)
    kim.locator("dialog [name=amount]").fill("1")
    tap(kim, "Spend", "dialog")
    expect(kim.locator(".refusal")).to_contain_text("Kim plays Oto and Pia")
    choose(kim, "Whose", "Pia")
    tap(kim, "Spend", "dialog")
    news([kim], "Luck goes down")
    values = party("counter show Luck")["values"]
    assert (values["Oto"], values["Pia"], values["Mira"]) == (2, 2, 3)


@pytest.mark.parametrize(
    ("command", "name", "own"),
    [
        ("split", "payer", "Vane"),
        ("debt pay", "payer", "Vane"),
        ("fate use", "pc", "Vane"),
        ("item use", "name", "Key"),
    ],
)
def test_a_player_can_tap_only_what_is_their_own(live, party, command, name, own):
    party("item add Key --to Vane", "item add Axe --to Mira")
    form = live.client("Kim").get("do", _command=command).text
    assert re.findall(f'name="{name}" value="([^"]+)"', form) == [own]


def test_the_xp_button_chooses_no_other_counter(live, party):
    party("counter new Wounds")
    assert " checked" not in live.client("gm").get("do", _command="counter add").text


@pytest.fixture
def omens(party):
    Path("omens.toml").write_text(RULES)
    party(
        "deck new omens", 'deck draw omens 2 --to Vane --face-down --cards "9H, 4C"', "rules add omens.toml"
    )
    return party


def test_a_rule_files_move_offers_only_the_cards_in_that_hand(live, omens, sit):
    def cards(table):
        return [each.choices.get("second") for each in table.moves() if each.arguments.get("move") == "play"]

    assert cards(omens.seat("Kim")) == [["9H", "4C"]]
    assert cards(omens.seat("Sam")) == []
    # With Secrets off, the GM types it.
    assert cards(omens) == [None]
    kim = sit(live, "Kim")
    form = open_form(kim, "do")
    choose(kim, "Move", "play")
    tap(kim, "Next", "dialog")
    expect(chips(kim, "Card")).to_have_count(2)
    expect(form.locator("[name=second]:checked")).to_have_count(0)
    choose(kim, "Who", "Vane")
    form.locator('input[value="4C"]').click()
    tap(kim, "Play", "dialog")
    news([kim], "Vane")
    assert cards(omens.seat("Kim")) == [["9H"]]


def test_a_rule_files_move_starts_empty_and_keeps_what_is_typed_when_the_moves_change(live, omens, sit):
    kim = sit(live, "Kim")
    vow = kim.locator("#moves .move").filter(has_text="Vow")
    vow.locator("summary").click()
    expect(vow.get_by_label("Oath")).to_have_value("")
    vow.get_by_label("Oath").fill("never ag")
    omens("deck draw omens 1 --to Vane --cards 2D")
    expect(kim.locator('#moves [value="2D"]').first).to_be_attached()
    expect(vow.get_by_label("Oath")).to_have_value("never ag")
    expect(vow.get_by_label("Oath")).to_be_focused()


@pytest.fixture
def crowd(party):
    Path("crowd.csv").write_text("Name\n" + "".join(f"Guard {number}\n" for number in range(300)))
    party("npc add 'Old Tam'", "import characters crowd.csv --kind npc", "npc add 'Old Nick' --secret")
    return party


def test_a_long_list_is_searched_as_one_types_and_holds_no_secret(live, crowd, sit):
    kim = sit(live, "Kim")
    tap(kim, "Pay", "nav", "link")
    expect(field(kim, "To").get_by_label("Mira")).to_be_visible()
    assert chips(kim, "To").count() <= 24
    kim.get_by_label("To, typed").fill("nick")
    expect(field(kim, "To")).to_contain_text("Nothing by that name")
    kim.get_by_label("To, typed").fill("old")
    expect(chips(kim, "To")).to_have_text(["Old Tam"])
    is_accessible(kim)
    choose(kim, "To", "Old Tam")
    kim.get_by_label("Amount").fill("1gp")
    tap(kim, "Pay", "dialog")
    news([kim], "Vane pays Old Tam 1gp")
    gm, search = live.client("gm"), {"_command": "pay", "_field": "payee", "_sought": "old"}
    assert "Nick" not in gm.get("do", **search).text
    gm.http.post("secrets", data={"show": "yes"})
    assert "Nick" in gm.get("do", **search).text
    assert "Nick" not in live.client("Kim").get("do", **search).text


def test_several_are_found_in_turn_and_sent_in_the_order_shown(crowd, gm):
    form = open_form(gm, "split", payer="world", amount="2gp")
    for sought, name in (("tam", "Old Tam"), ("guard 7", "Guard 7")):
        gm.get_by_label("To, typed").fill(sought)
        choose(gm, "To", name)
    expect(field(gm, "To").locator("[data-order='2']")).to_have_text("Guard 7")
    form.get_by_role("button", name="Split").click()
    news([gm], "among Old Tam and Guard 7")


def test_a_long_answer_comes_a_part_at_a_time_and_loses_nothing(party, gm):
    party(*(f"note 'Start{number} {'word ' * 50}'" for number in range(250)))
    form, seen = open_form(gm, "log", last=300), []
    is_accessible(gm)
    for part in range(1, 9):
        expect(form).to_contain_text(f"Part {part}")
        assert len(form.inner_html()) < 100_000
        seen += re.findall(r"Start(\d+)", form.inner_text())
        if not form.get_by_role("link", name="Next", exact=True).count():
            break
        tap(gm, "Next", ".parts", "link")
    assert sorted(map(int, seen)) == list(range(250))


def test_a_remedy_comes_filled_in_and_only_for_whoever_can_take_it(live, party, gm):
    fill_payment(gm, "12gp 5sp")
    tap(gm, "Pay", "dialog")
    tap(gm, "Pay", ".refusal", "link")
    expect(gm.get_by_label("Amount")).to_have_value("2gp 5sp")
    tap(gm, re.compile("^Pay"), "dialog")
    news([gm], "world pays Vane 2gp 5sp")
    tap(gm, "Back to Pay", "#toast")
    tap(gm, "Pay", "dialog")
    news([gm], "Vane pays Mira 12gp 5sp")
    refused = live.client("Kim").do("pay", payer="Vane", payee="Mira", amount="1gp")
    assert refused.status_code == 409 and 'class="button' not in refused.text


def test_undo_and_overrule_are_offered_only_where_they_work(live, party):
    gm, kim = live.client("gm"), live.client("Kim")
    assert "Undo" in kim.do("pay", payer="Vane", payee="Mira", amount="1gp").text
    assert "Undo" not in kim.do("roll", notation="d6").text
    assert "Undo" in gm.do("session start").text
    assert "Undo" not in gm.do("session end").text
    party("item add Rope --to Vane")
    lacking = gm.do("item give", name="Rope", to="Mira", count="2")
    assert lacking.status_code == 409 and "Overrule" not in lacking.text
    permanent = gm.do("undo", entry="1")
    assert permanent.status_code == 409 and "Overrule" not in permanent.text
    assert "Overrule" in gm.do("pay", payer="Vane", payee="Mira", amount="99gp").text


def test_a_long_receipt_fits_a_phone(gm):
    open_form(gm, "tarot read", pc="Vane")
    tap(gm, "Begin", "dialog")
    receipt = gm.locator("#toast > *")
    expect(receipt).to_contain_text("The cards are read")
    gm.evaluate("clearTimeout(toastTimer)")
    box = receipt.bounding_box()
    assert 0 < box["x"] < box["x"] + box["width"] < 320
    is_accessible(gm)


def test_an_import_can_be_overruled(party, gm):
    form = open_form(gm, "import money")
    file = {"name": "dues.csv", "mimeType": "text/csv", "buffer": b"From,To,Amount\nVane,Mira,50gp\n"}
    form.locator("[type=file]").set_input_files(file)
    tap(gm, "Preview", "dialog")
    ready(gm).locator(".refusal summary").click()
    gm.get_by_label("Your reason").fill("on credit")
    tap(gm, "Overrule G2", "dialog")
    tap(gm, "Bring it in", "dialog")
    expect(gm.locator("dialog")).to_be_hidden()
    assert "60gp" in party.text("balance Mira")


def test_a_form_for_an_entry_tells_it_and_asks_only_what_it_has(party, gm):
    entry = party("note 'The bridge fell'")["entry"]
    form = open_form(gm, "amend", entry=entry)
    expect(form).to_contain_text("The bridge fell")
    expect(form.locator("[name=text]")).to_be_visible()
    expect(form.locator("[name=amount], [name=owe], [name=count]")).to_have_count(0)
    dispute = party(f"dispute open {entry} 'It stood'")["id"]
    open_form(gm, "dispute rule", id=dispute, uphold=True)
    expect(field(gm, "Ruling").locator(":checked")).to_have_value("uphold")
    choose(gm, "Ruling", "Overturn")
    form.locator("[name=reason]").fill("So it did")
    is_accessible(gm)
    tap(gm, "Record", "dialog")
    news([gm], "overturn")


def test_a_read_that_is_refused_comes_with_its_form(gm):
    open_form(gm, "report statement")
    choose(gm, "Name", "Vane")
    tap(gm, "Show", "dialog")
    expect(gm.locator("dialog table")).to_contain_text("10gp")


def test_ending_a_game_session_offers_its_recap_to_copy_over_plain_http(party, gm):
    party("session start", "note 'The bridge fell'")
    open_form(gm, "session end")
    tap(gm, "Record", "dialog")
    tap(gm, "Read the recap", "#toast", "link")
    assert gm.evaluate("navigator.clipboard") is None
    tap(gm, "Copy for the chat", "dialog")
    is_accessible(gm)
    pasted = open_form(gm, "note").get_by_label("Text")
    pasted.press("ControlOrMeta+v")
    expect(pasted).to_have_value(party.text("report recap --markdown").strip())
