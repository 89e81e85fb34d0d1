"""A form says what it is about, offers only what can work, and shows a price or a warning before it records."""

import html
import re

import pytest
from playwright.sync_api import expect

from tests.support.live_table import text_of
from tests.support.tapping import DESKTOP, begin, move, news, play, ready, tap, unfolded


def form(client, command, **values):
    return client.get("do", _command=command, **values)


def offered(response, field):
    return re.findall(f'type="(?:radio|checkbox)" name="{field}" value="([^"]*)"', response.text)


def test_a_leg_that_takes_days_says_so_and_waits(live, party, sit):
    party("crawl start --pace 3")
    kim = sit(live, "Kim")
    expect(kim.locator("#felt")).to_contain_text("Each leg takes 3 days.")
    leg = move(kim, "Travel leg 1")
    expect(leg).to_contain_text("It takes 3 days.")
    play(leg)
    expect(kim.locator("#felt")).to_contain_text("Leg 1, day 4")


@pytest.mark.parametrize(
    ("command", "fields"),
    [
        ("persuade start", {"pc": "Mira", "addressed": "Warden"}),
        ("contest start", {"pc": "Mira", "skill": "wrangler", "difficulty": "2"}),
    ],
)
def test_a_hopeless_deal_is_warned_of_before_it_is_recorded(live, command, fields):
    gm, head = live.client("gm"), live.server.table.campaign.head
    before = head()
    assert "Mira draws 0 cards against 2" in text_of(gm.do(command, fields, _key="one"))
    assert head() == before
    assert gm.do(command, fields, _key="one", _anyway="yes").is_success
    assert head().number == before.number + 1


def test_a_field_with_a_spelling_shows_it_and_its_refusal_names_the_field(live):
    gm = live.client("gm")
    assert "Werewolf=The Moon, 8 of Cups" in text_of(form(gm, "horror open"))
    told = text_of(gm.do("horror open", name="Tannery", horrors="Werewolf", theme="swords"))
    assert re.search("Horror.* needs a name and at least one card", told)
    assert "--" not in told


def test_a_number_is_told_as_what_it_stands_for(live, party):
    party(
        "debt add Mira Warden 10gp", "thread add 'Find the bell'", "schedule add Vane Warden 1gp --every week"
    )
    party("consequence add debt Vane Warden --amount 2gp", "pay Vane Mira 3gp", "dispute open last Unfair")
    party("effect apply 'condition poisoned' --to Vane")
    gm = live.client("gm")
    for command, field, words in [
        ("debt pay", "id", "Mira owes Warden 10gp"),
        ("debt forgive", "id", "Mira owes Warden 10gp"),
        ("thread close", "which", "Find the bell"),
        ("schedule stop", "id", "Vane pays Warden 1gp"),
        ("consequence pay", "id", "Vane and Warden: .*2gp"),
        ("dispute rule", "id", "Unfair.*Vane pa.*Mira.*Uphold sides with the entry"),
        ("effect end", "number", "Vane: poisoned"),
    ]:
        assert re.search(words, text_of(form(gm, command, **{field: 1}))), command
        assert re.search(words, text_of(form(gm, command))), command
    assert offered(form(live.client("Sam"), "debt pay"), "id") == ["1"]
    assert offered(form(live.client("Kim"), "debt pay"), "id") == []


def test_main_fields_are_not_folded_away(live):
    gm = live.client("gm")
    for command, field in [
        ("pc retire", "heir"),
        ("deck draw", "to"),
        ("deck draw", "face_down"),
        ("debt pay", "amount"),
    ]:
        assert f'name="{field}"' in form(gm, command).text.partition("More options")[0], command


def test_a_result_stays_when_another_game_begins(live, party):
    party(
        "persuade start Mira Warden --cards 2H,3H",
        "pc set Vane --skill wrangler=3",
        "contest start Vane wrangler --difficulty 1 --cards 2H,3C,4C,5C",
    )
    screen = live.client("Kim").get().text
    assert 'class="game result" data-part="persuasion"' in screen
    assert 'class="game" data-part="contest"' in screen


def test_a_faction_turn_leads_to_what_it_lacks_and_asks_for_the_faction_once(live, party):
    gm = live.client("gm")
    for lacking, line in [("faction new", "faction new Rats"), ("faction garrison", "faction garrison Vane")]:
        assert f'name="_command" value="{lacking}"' in form(gm, "faction turn").text
        party(line)
    party("faction new Watch --npc")
    turn = form(gm, "faction turn")
    assert turn.text.count("<legend>Faction</legend>") == 1
    assert offered(turn, "against") == ["Watch"]


def test_find_and_the_form_know_the_campaigns_word_for_a_rest(live, party):
    party("counter new hp --start 5 --reset rest --reset camp")
    gm = live.client("gm")
    for word in ("rest", "camp"):
        first = re.search('href="([^"]*)" data-open data-first', gm.get("commands", words=word).text)[1]
        assert html.unescape(first) == f"do?_command=counter+reset&what={word}"
    assert set(offered(form(gm, "counter reset"), "what")) == {"rest", "camp", "hp"}


def test_choices_that_could_only_fail_are_left_out_and_an_only_one_is_chosen(live, party):
    party("item add Arrow --to Vane", "counter new XP", "deck new omens")
    gm, give = live.client("gm"), form(live.client("Kim"), "item give")
    assert offered(form(gm, "crawl start"), "table") == ["crawl"]
    assert set(offered(form(gm, "counter add"), "whose")) == {"Vane", "Mira", "Warden"}
    assert "Mira" in offered(give, "to")
    assert "Arrow" not in offered(give, "to")
    assert 'value="Arrow" checked' in give.text
    assert 'value="omens" checked' in form(gm, "deck draw").text


@pytest.mark.parametrize("command", ["report statement", "report history"])
def test_a_report_that_needs_a_name_opens_as_a_plain_form(live, command):
    response = form(live.client("gm"), command)
    assert response.is_success
    assert "Vane" in offered(response, "name")


def test_a_debt_opens_with_its_debtor_though_a_place_shares_the_name(live, party):
    party("place add Vane")
    gm = live.client("gm")
    page = re.search('href="(about[^"]*pc[^"]*)"', gm.get("commands", words="Vane").text)[1]
    link = re.search('href="([^"]*)"[^>]*>Add a debt', gm.http.get(page).text)[1]
    assert 'name="debtor" value="pc:Vane"' in gm.http.get(html.unescape(link)).text


def test_the_gm_types_ahead_of_find_goes_on_despite_a_warning_and_loses_an_undo_that_cannot_work(
    live, party, sit
):
    gm = sit(live, "gm", DESKTOP)
    with live.server.table.lock:
        gm.keyboard.type("/item add\n")
    gm.locator("dialog [name=name]").last.fill("Rope")
    gm.locator('dialog [name=to][value="Vane"]').click()
    gm.evaluate("document.querySelector('dialog form').requestSubmit()")
    undo = gm.locator("#toast").get_by_role("button", name="Undo")
    expect(undo).to_be_visible()
    gm.evaluate("clearTimeout(toastTimer)")
    party("item give Rope --to Mira")
    expect(undo).to_have_count(0)
    expect(gm.locator("#toast")).to_contain_text("Rope")
    begin(gm, "Persuade", {"PC": "Mira", "NPC": "Warden"})
    tap(gm, "Begin anyway", "dialog")
    expect(gm.locator("#felt .game")).to_contain_text("Mira")


def test_a_phone_keeps_what_is_under_the_finger(live, party, sit):
    party("deck new omens", "deck draw omens --to Vane", "explore start", "crawl start", "tarot read Mira")
    kim = sit(live, "Kim")
    kim.locator(".held .choice input").first.click()
    kim.locator(".held summary").click()
    party("crawl step")
    news([kim], "eg 1")
    expect(kim.get_by_role("button", name="Pass it")).to_be_visible()
    place = ready(kim).locator('.game[data-part^="explor"] .place[role=button]').first
    place.click()
    grid = kim.locator('.game.top[data-part^="explor"] .layout').first
    expect(grid).to_be_in_viewport()


def test_a_recap_tells_the_score_that_a_test_ended_on(live, party):
    party("session start", "levels test Vane --difficulty 6 --roll 19", "levels spend Vane high-score")
    assert "The Score goes from 19 to 27" in text_of(form(live.client("gm"), "report recap"))


def test_a_receipt_leaves_the_pinned_button_clear_and_a_ruling_stays_in_view(live, party, sit):
    party("pay Vane Mira 1gp", "levels test Vane --difficulty 6 --roll 19")
    kim = sit(live, "Kim")
    spending = unfolded(kim, "spend")
    spending.locator(".meaning").nth(2).click()
    kim.evaluate("""toast(h("div", {}, h("div", { "data-waits": true }, "Recorded.")))""")
    kim.wait_for_function(
        """() => find(".move details[open] .primary").getBoundingClientRect().bottom
            <= find("#toast").getBoundingClientRect().top"""
    )
    assert live.client("Kim").do("dispute open", entry="last", claim="Unfair").is_success
    party("dispute rule 1 Fair --uphold")
    kim.wait_for_selector(".notice")
    kim.evaluate("scrollTo(0, document.body.scrollHeight)")
    expect(kim.locator(".notice")).to_be_in_viewport()
