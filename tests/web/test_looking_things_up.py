"""Names' pages, Why pages, the record and Find, in a browser."""

import pytest
from playwright.sync_api import expect

from tests.support.tapping import DESKTOP, choose, find, is_accessible, ready, show_secrets, tap

# The first entry after the party's own.
FIRST = 6


def follow(page, name, within="dialog"):
    ready(page).locator(within).get_by_role("link", name=name, exact=True).first.click()


def title(page):
    return page.locator("#dialog-title")


def why(page, entry, within="#log"):
    follow(page, f"Entry {entry}: why?", within)
    expect(title(page)).to_have_text(f"Why? Entry {entry}")


def offered(page):
    return page.locator("dialog .offered :is(a, button)")


def close(page):
    page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_be_hidden()


def submit(page):
    ready(page).locator("dialog .submit .primary").click()
    expect(page.locator("dialog")).to_be_hidden()


def search(page, words):
    page.get_by_role("searchbox").fill(words)


@pytest.mark.parametrize("who", ["gm", "Kim"])
def test_every_name_leads_to_its_page_with_its_statement_and_history(party, live, sit, who):
    party(
        "account add Chest",
        "faction new Guild",
        "item add Rope --to Vane --value 1gp",
        "pay Vane Warden 2gp --for dues",
        "pay world Vane 5gp --for wages",
    )
    page = sit(live, who)
    for name in ("Warden", "Guild", "Harbour", "Rope", "Chest", "Vane"):
        follow(page, name, "#log")
        expect(title(page)).to_have_text(name)
        follow(page, "History")
        expect(page.locator("dialog .log li").last).to_contain_text(name)
        close(page)
    follow(page, "Vane", "#party")
    expect(page.locator("dialog .purse")).to_have_text("13gp")
    is_accessible(page)
    follow(page, "Statement")
    expect(page.locator(".statement .sum b")).to_have_text(["+5gp", "−2gp", "+10gp"])
    expect(page.locator(".statement .sum small")).to_contain_text(["13gp", "8gp", "10gp"])
    is_accessible(page)
    follow(page, "Warden")
    expect(title(page)).to_have_text("Warden")
    follow(page, "Pay to")
    expect(page.locator("dialog [name=payee][value=Warden]")).to_be_checked()
    follow(page, "‹ Warden")
    follow(page, "‹ Vane")
    expect(page.locator(".statement li")).to_have_count(3)
    expect(page.locator(".trail")).to_have_count(0)


def test_an_old_entry_is_found_and_tells_what_became_of_it(party, live, sit):
    party("pay Vane Warden 12gp --for toll --overrule 'on credit'", f"amend {FIRST} --for 'bridge toll'")
    party(f"dispute open {FIRST} 'Too dear' --as Kim", "dispute rule 1 'Prices rose' --uphold")
    party("note 'The butler' --secret", *(f"note 'Filler {n}'" for n in range(60)))
    kim = sit(live, "Kim")
    follow(kim, "Earlier entries", "#log")
    expect(kim.locator("dialog .log .number").first).to_have_text("40")
    follow(kim, "Earlier entries")
    expect(kim.locator("dialog .log li").first).to_contain_text("Something secret is recorded. secret")
    is_accessible(kim)
    search(kim, "butler")
    expect(kim.locator("dialog .nothing")).to_have_text("No entry has those words.")
    search(kim, "bridge")
    expect(kim.locator("dialog .log .number")).to_have_text([str(FIRST + 1), str(FIRST)])
    expect(kim.locator("dialog .log li").last).to_contain_text(
        "12gp for bridge toll. amended overruled upheld"
    )
    why(kim, FIRST, "dialog")
    for words in ("Too dear", "Prices rose", "on credit", "bridge toll"):
        expect(kim.locator("dialog .replay")).to_contain_text(words)
    is_accessible(kim)
    follow(kim, "‹ The record")
    expect(kim.get_by_role("searchbox")).to_have_value("bridge")


def test_going_back_returns_to_the_same_place_in_the_record(party, live, sit):
    party(*(f"note 'Filler {n}'" for n in range(24)))
    kim = sit(live, "Kim")
    follow(kim, "Search", "#log")
    why(kim, 2, "dialog")
    follow(kim, "‹ The record")
    expect(kim.locator("dialog").get_by_label("Entry 2: why?")).to_be_in_viewport()


def test_a_debt_is_paid_from_its_row_by_the_gm_or_the_debtor_alone(party, live, sit):
    party("debt add Vane Mira 3gp", "debt add Mira Warden 1gp")
    kim, sam, gm = (sit(live, who) for who in ("Kim", "Sam", "gm"))
    expect(sam.locator("#sheet li", has_text="Vane owes").get_by_role("link", name="Pay")).to_have_count(0)
    for page, within, balances in (
        (kim, "#sheet", (700, 1300)),
        (gm, "#standing li:has-text('Mira owes')", (700, 1200)),
    ):
        follow(page, "Pay", within)
        submit(page)
        assert tuple(party("balance Vane Mira")["balances"].values()) == balances


def test_a_ruling_is_given_from_the_dispute_and_waits_for_the_player(party, live, sit):
    party("pay Vane Warden 2gp", f"dispute open {FIRST} 'It was a gift' --as Kim")
    gm = sit(live, "gm", DESKTOP)
    follow(gm, "Overturn", "#standing")
    gm.locator("dialog [name=reason]").fill("So it was")
    submit(gm)
    party(*(f"note 'Filler {n}'" for n in range(31)))
    kim, other_device, sam = (sit(live, who) for who in ("Kim", "Kim", "Sam"))
    expect(kim.locator("#notices")).to_contain_text(f"entry {FIRST} is overturned")
    expect(kim.locator("#notices")).to_contain_text("So it was")
    expect(sam.locator("#notices")).to_be_empty()
    is_accessible(kim)
    tap(kim, "I have read it")
    for page in (kim, other_device):
        expect(ready(page).locator("#notices")).to_be_empty()
        expect(page.locator("dialog")).to_be_hidden()
    party(f"dispute open {FIRST} Again --as Kim", "dispute rule 2 No --uphold")
    expect(ready(kim).locator("#notices h2")).to_have_text([f"The GM has ruled: entry {FIRST} is upheld"])


def test_a_secret_is_revealed_from_its_row_or_its_why_page(party, live, sit):
    party("note 'The butler' --secret", "note 'The gardener' --secret")
    gm = sit(live, "gm", DESKTOP)
    why(gm, FIRST)
    expect(offered(gm)).to_have_text(["Reveal it", "Dispute it"])
    follow(gm, "Reveal it")
    submit(gm)
    expect(gm.locator("#log li", has_text="Note: The butler").last).to_contain_text("revealed")
    show_secrets(gm)
    follow(gm, "Reveal", "#standing")
    submit(gm)
    assert party("reveal --gm")["unrevealed"] == []


def test_undo_and_amend_are_offered_only_where_they_can_work(party, live, sit):
    party("pay Vane Mira 2gp", "item add Rope --to Vane", "roll d6 --by Vane --as Kim")
    gm, kim = sit(live, "gm", DESKTOP), sit(live, "Kim")

    def arrows_are_at(*entries):
        expect(ready(gm).locator("#log li:has(.undo) .number")).to_have_text([str(each) for each in entries])

    arrows_are_at(8, 7, 6, 5, 2)
    party("pay Mira Warden 11gp", "item give Rope --to Mira --as Kim")
    arrows_are_at(10, 9, 8, 2)
    wanted = {
        gm: {1: [], 6: ["Amend it"], 7: ["Amend it"], 9: ["Amend it", "Undo it"]},
        kim: {8: [], 9: [], 10: ["Undo it"]},
    }
    for page, buttons in wanted.items():
        for entry, labels in buttons.items():
            why(page, entry)
            expect(offered(page)).to_have_text([*labels, "Dispute it"])
            close(page)
    party("undo 10")
    arrows_are_at(9, 8, 7, 2)
    why(gm, 10)
    expect(offered(gm)).to_have_text(["Dispute it"])
    close(gm)
    why(gm, 6)
    gm.get_by_text("Why it cannot be undone").click()
    expect(gm.locator("dialog details")).to_contain_text("Mira cannot pay 2gp")
    is_accessible(gm)
    gm.get_by_label("Your reason").fill("He is good for it")
    tap(gm, "Overrule, and undo it")
    expect(gm.locator("#party li", has_text="Vane")).to_contain_text("10gp")


def test_find_knows_a_gms_own_words_and_names_and_says_when_nothing_fits(live, sit):
    gm = sit(live, "gm")
    tap(gm, "Find", "nav", "link")
    meant = {
        "rent": "schedule add",
        "gold": "pay",
        "Wages": "schedule add",
        "gear": "item list",
        "spreadsheet": "import money",
        "inventory": "item list",
        "pay the rent": "schedule add",
        "ward": "Warden",
    }
    for words, first in meant.items():
        search(gm, words)
        expect(gm.locator(".found a").last).to_contain_text(f"“{words}”")
        expect(gm.locator(".found b").first).to_have_text(first)
    is_accessible(gm)
    search(gm, "<i>xyzzy")
    expect(gm.locator(".found .nothing")).to_have_text("No command or name fits “<i>xyzzy”.")
    search(gm, "warden")
    gm.keyboard.press("Enter")
    expect(title(gm)).to_have_text("Warden")


def test_a_retired_pc_leaves_the_party_panel_and_keeps_their_page(party, live, sit):
    gm = sit(live, "gm")
    party("pc retire Mira")
    expect(gm.locator("#party li > a:first-child")).to_have_text(["Vane"])
    follow(gm, "Mira", "#log")
    expect(gm.locator("dialog .over").first).to_have_text("Player character, retired")
    expect(offered(gm)).to_contain_text(["Bring back"])


def test_a_long_note_is_cut_in_the_log_and_read_a_part_at_a_time(party, live, sit):
    party(["note", f"{'word ' * 14_000}finis"])
    kim = sit(live, "Kim")
    assert len(kim.locator("#log li").first.inner_text()) < 400
    why(kim, FIRST)
    expect(kim.locator("dialog")).not_to_contain_text("finis")
    follow(kim, "Next part")
    expect(kim.locator("dialog")).to_contain_text("finis")


@pytest.mark.parametrize(
    ("report", "heading"), [("statement", "Statement for Vane"), ("history", "History of Vane")]
)
def test_a_report_about_someone_asks_whom(live, sit, report, heading):
    kim = sit(live, "Kim")
    find(kim, f"report {report}")
    expect(title(kim)).to_have_text(f"Report {report}")
    choose(kim, "Name", "Vane")
    tap(kim, "Show", "dialog")
    expect(kim.locator("dialog h3")).to_have_text(heading)
