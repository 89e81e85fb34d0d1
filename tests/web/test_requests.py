"""G19 at the live table."""

import html
import re
from contextlib import closing

from freezegun import freeze_time

from commands.web.finding import catalogue
from commands.web.request_forms import WISHES, has_asking_form
from tests.support.live_table import Running, text_of
from tests.support.terminal import Terminal, seeded_entropy

HEMLOCK = {"name": "Hemlock", "by": "Vane", "price": "1gp"}


def ask(client, command, fields):
    response = client.do(command, fields, _ask="yes")
    assert response.status_code == 200, response.text


def test_a_refusal_sends_the_same_form_as_a_request(live, party):
    kim = live.client("Kim")
    refusal = kim.do("pay", payer="Mira", payee="Vane", amount="2gp", purpose='a "loan" <b>')
    assert refusal.status_code == 403
    hidden = re.findall(r'type="hidden" name="([^"]*)" value="([^"]*)"', refusal.text)
    form = {name: html.unescape(value) for name, value in hidden}
    for _ in range(2):
        assert kim.http.post("do", data=form).status_code == 200
    assert [each["id"] for each in party("request list")["requests"]] == [1]
    assert party("request grant 1", "show last")["args"]["purpose"] == 'a "loan" <b>'
    assert "Ask the GM</button>" not in kim.do("note", words="psst", **{"--overrule": "x"}).text
    assert "_ask=yes" in kim.get("do", _command="item buy").text
    assert "_ask=Buy" in kim.get("commands", words="buy").text


def test_the_gms_screen_shows_the_words_only_when_it_is_told_to(live):
    gm = live.client("gm")
    ask(live.client("Kim"), "item buy", HEMLOCK)
    assert "1 from Kim" in text_of(gm.get())
    assert "Hemlock" not in gm.get().text + gm.get("do", _command="request grant").text
    assert live.client("Kim").http.post("requests", data={"show": "yes"}).status_code == 403
    gm.http.post("requests", data={"show": "yes"})
    assert "Vane buys Hemlock for 1gp" in text_of(gm.get())
    gm.http.post("secrets", data={"show": "no"})
    assert "Hemlock" not in gm.get().text
    gm.http.post("secrets", data={"show": "yes"})
    assert "Hemlock" in gm.get().text


def test_no_form_for_asking_offers_a_secret_or_an_overrule(live, party):
    party("npc add Nightjar --secret", "item add Vial --to Vane --secret", "counter new HP")
    kim = live.client("Kim")
    live.client("gm").http.post("secrets", data={"show": "yes"})
    names = [
        it.name for each in catalogue(for_players=False).values() for it in each if has_asking_form(it.name)
    ]
    assert len(names) > 120
    for name, label in (*((name, "yes") for name in names), *((it.command, it.label) for it in WISHES)):
        form = kim.get("do", _command=name, _ask=label)
        assert form.status_code == 200, name
        assert not re.search('Nightjar|Vial|name="(--overrule|--secret|secret|private|--ask)"', form.text), (
            name
        )
    for name in ("reveal", "backup", "request grant", "log"):
        assert kim.get("do", _command=name, _ask="yes").status_code == 400
        assert kim.do(name, entry="6", id="1", _ask="yes").status_code == 400


def test_twins_that_differ_in_kims_request_look_the_same_to_everyone_else(tmp_path):
    seen = []
    for name, words in (("a", "item buy Hemlock --by Vane --price 1gp"), ("b", "roll d20 --for poison")):
        (tmp_path / name).mkdir()
        with seeded_entropy(0), freeze_time("2026-03-14"):
            terminal = Terminal(tmp_path / name / "twin.campaign")
            terminal("init Twin", "pc add Vane --player Kim --purse 5gp", "pc add Mira --player Ann")
            terminal(*[f"request add '{words}' --as Kim"] * 2, f"request decline 1 because-{name}")
        with closing(Running(terminal.path)) as live:
            live.client("gm").http.post("secrets", data={"show": "yes"})
            assert f"because-{name}" in live.client("Kim").get().text
            ann = live.client("Ann")
            pages = [live.client("screen").get(), ann.get(), ann.get("record"), ann.get("about", ref="pc:2")]
            pages += [ann.get("why", entry=entry) for entry in (4, 5, 6)]
            pages += [ann.get("do", _command=f"request {verb}", id=2) for verb in ("list", "withdraw")]
            seen.append([re.sub("[0-9a-f]{24,}", "", each.text) for each in pages])
    assert seen[0] == seen[1]


def test_a_player_asks_to_buy_and_the_gm_grants_it_with_one_tap(live, party, sit):
    gm, kim = sit(live, "gm"), sit(live, "Kim")
    for price in ("1gp", "99gp"):
        kim.get_by_role("link", name="Ask", exact=True).click()
        kim.locator("dialog .found a", has_text="Buy").first.click()
        kim.locator("dialog input[name=name]:not([type=radio])").fill("Rope")
        kim.locator("dialog input[name=price]").fill(price)
        kim.get_by_role("button", name="Ask the GM").click()
        kim.locator("#requests", has_text=price).wait_for()
    kim.locator("#requests", has_text="cannot pay 99gp").wait_for()
    gm.get_by_role("switch", name="Show them").click()
    gm.get_by_role("button", name="Grant request 1").dblclick()
    kim.locator("#requests", has_text="Granted in entry").wait_for()
    assert gm.get_by_role("button", name="Grant request 2").count() == 0
    kim.get_by_role("button", name="Withdraw request 2").click()
    gm.locator("#requests .panel").wait_for(state="detached")
    assert party("balance")["balances"]["Vane"] == 900


def test_the_gm_overrules_and_gives_the_tables_dice_as_for_any_change(live, party):
    gm, kim = live.client("gm"), live.client("Kim")
    party("house set chance table")
    ask(kim, "roll", {"notation": "d6"})
    ask(kim, "pay", {"payer": "Vane", "payee": "Mira", "amount": "11gp"})
    assert "data-picker" in gm.do("request grant", id=1).text
    assert gm.do("request grant", {"--dice": "4"}, id=1).status_code == 200
    assert "Overrule G2" in gm.do("request grant", id=2).text
    assert gm.do("request grant", {"--overrule": "on credit"}, id=2).status_code == 200
    assert party("request list")["requests"] == []


def test_a_players_form_chooses_no_counter_and_says_what_becomes_public(live, party):
    party("counter new XP", "counter new HP")
    form = live.client("Kim").get("do", _command="counter add", _ask="Heal or gain").text
    chosen = re.findall(r'<input[^>]*value="([^"]*)"[^>]*checked', form)
    assert chosen == ["Vane"] and "everyone can read what you write here" in form


def test_a_request_that_the_rules_refuse_can_be_granted_by_overruling(live, party):
    gm = live.client("gm")
    ask(live.client("Kim"), "item buy", HEMLOCK | {"price": "12gp"})
    gm.http.post("requests", data={"show": "yes"})
    assert "Grant anyway" in text_of(gm.get())
    assert 'name="--overrule"' in gm.do("request grant", id="1").text
    assert gm.do("request grant", {"--overrule": "on credit"}, id="1").is_success
    assert party("balance")["balances"]["Vane"] == -200
