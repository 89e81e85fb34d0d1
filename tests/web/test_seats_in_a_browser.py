"""Seats in Chromium: cookies, seals, addresses, and a table that falls silent."""

import re
import shutil
from contextlib import closing
from datetime import datetime
from pathlib import Path

from playwright.sync_api import expect

from ledger.store.memory import forget
from tests.support.live_table import NAME, Running
from tests.support.networks import on_networks, only_on_loopback
from tests.support.tapping import is_accessible, tap
from tests.support.terminal import Terminal


def another_campaign():
    path = Path("other")
    Terminal(path)("init Elsewhere", "pc add Oto --player Kim")
    return path


def test_one_browser_keeps_its_places_in_two_campaigns_whatever_other_programs_set(live, sit):
    first = [sit(live, who) for who in ("gm", "Kim")]
    with closing(Running(another_campaign())) as second:
        for who in ("gm", "Kim"):
            expect(sit(second, who).locator("h1")).to_have_text("Elsewhere")
    cookies = [{"name": "token", "value": "theirs", "domain": NAME, "path": path} for path in ("/", "/gm/")]
    first[0].context.add_cookies(cookies)
    for page in first:
        page.reload()
        expect(page.locator("h1")).to_have_text("Test")


def test_an_open_page_is_never_filled_from_another_campaign(party, sit):
    with closing(Running(other := another_campaign())) as second:
        sit(second, "Kim").close()
    with closing(Running(party.open.location)) as live:
        kim = sit(live, "Kim")
        first = kim.get_attribute("body", "data-campaign")
    with closing(Running(other, live.port)):
        expect(kim.locator("h1")).to_have_text("Elsewhere")
        assert kim.get_attribute("body", "data-campaign") != first
        expect(kim.locator("#watching")).to_contain_text("only since today")
        expect(kim.locator("#warning")).to_be_hidden()


def bring_back(page, text, told):
    page.locator("#seals-in").evaluate("(each) => (each.open = true)")
    page.get_by_label("Paste seals").fill(text)
    tap(page, "Check them")
    expect(page.locator("#seals-in [role=status]")).to_contain_text(told)


def test_seals_are_taken_away_and_brought_back_to_a_table_at_another_port(party, sit):
    path, backup = party.open.location, shutil.copy(party.open.location, "backup")
    with closing(Running(path)) as live:
        kim = sit(live, "Kim")
        expect(kim.locator("#watching")).to_contain_text("Watching only since today, at entry 5.")
        kim.evaluate("localStorage.clear()")
        seals = []
        for day in (3, 10, 10, 17):
            kim.clock.set_fixed_time(datetime(2024, 3, day, 12))
            seals.append(party("pay Vane Mira 1sp", "seal")["seal"])
            expect(kim.locator("#seals-out textarea")).to_have_value(re.compile(seals[-1]))
        expect(kim.locator("#watching")).to_have_text("Watching since 3 March 2024, at entry 6.")
        kim.get_by_text("Take my seals away").click()
        tap(kim, "Copy", "#seals")
        expect(kim.locator("#seals-out [role=status]")).to_have_text("Copied.")
        with kim.expect_download() as saving:
            tap(kim, "Save as a file", role="link")
        taken = Path(saving.value.path()).read_text()
        assert re.findall(r"\d+:\w{64}", taken) == [seals[0], seals[2], seals[3]]
        kim.close()
        with closing(Running(path)) as moved:
            kim = sit(moved, "Kim")
            expect(kim.locator("#watching")).to_contain_text("only since today, at entry 9.")
            bring_back(kim, seals[0][:-1], "not a whole seal")
            bring_back(kim, re.sub("campaign .*", "campaign 0123456789ab", taken), "another campaign")
            bring_back(
                kim, f"GM, 21:40: Seal, for the players to keep: {seals[1].upper()}.", "matches that seal"
            )
            Path("seals.txt").write_text(taken, encoding="utf-16", newline="\r\n")
            kim.get_by_label("Or choose their file").set_input_files("seals.txt")
            expect(kim.locator("#seals-in [role=status]")).to_contain_text("all 3 seals, up to entry 9")
            expect(kim.locator("#watching")).to_have_text("Watching since 3 March 2024, at entry 6.")
            expect(kim.locator("#warning")).to_be_hidden()
            kim.close()
    Path(backup).replace(path)
    forget(path)
    party("pay Mira Vane 1gp")
    with closing(Running(path)) as rewritten:
        kim = sit(rewritten, "Kim")
        kim.evaluate("localStorage.clear()")
        bring_back(kim, taken, "lacks 3 of these 3 seals, from entry 6 on.")
        kim.reload()
        expect(kim.locator("#warning")).to_be_visible()
        kim.get_by_text("Take my seals away").click()
        kim.get_by_text("Bring seals back").click()
        is_accessible(kim)
        tap(kim, "I have asked")
        expect(kim.locator("#warning")).to_be_hidden()
        expect(kim.locator("#watching")).to_contain_text("only since today, at entry 6.")
        expect(kim.locator("#seals-out textarea")).to_have_value(re.compile(f"{seals[3]} .no longer in"))


def test_a_seal_kept_by_release_0_2_is_still_watched(live, party, sit):
    kim = sit(live, "Kim")
    expect(kim.locator("#watching")).to_contain_text("Watching")
    kim.evaluate("(seal) => localStorage.setItem(SEAL_KEY, seal)", f"4:{'0' * 64}")
    kim.reload()
    expect(kim.locator("#warning")).to_be_visible()
    expect(kim.locator("#watching")).to_contain_text("Watching since entry 4. The record does not match")


def test_a_silent_table_does_not_look_live_and_a_quiet_one_does(live, party, sit, monkeypatch):
    monkeypatch.setattr("commands.web.streams.BEAT_SECONDS", 0.1)
    kim = sit(live, "Kim")
    kim.clock.install()
    kim.reload()
    kim.wait_for_selector("body[data-stream=open]")
    notice = kim.locator("#connection")
    for _ in range(4):
        kim.evaluate("new Promise((heard) => stream.addEventListener('beat', heard, { once: true }))")
        kim.clock.fast_forward(3000)
        assert notice.is_hidden()
    # The server is stuck, and its connections stay open.
    with live.server.table.lock:
        # A beat may have been on its way.
        for _ in range(2):
            kim.wait_for_timeout(300)
            kim.clock.fast_forward(8000)
        expect(notice).to_contain_text("The table has not answered since")
        is_accessible(kim)
        party("pay Vane Mira 1gp")
    expect(kim.locator("#sheet")).to_contain_text("9gp")
    expect(notice).to_be_hidden()


def test_the_gm_chooses_another_address_under_seats(party, sit, monkeypatch):
    on_networks(monkeypatch, {"vboxnet0": "192.168.56.1", "wlan0": "10.0.0.7"}, "10.0.0.7")
    only_on_loopback(monkeypatch)
    with closing(Running(party.open.location, lan=True)) as live:
        gm = sit(live, "gm")
        tap(gm, "Seats", "nav", "link")
        tap(gm, "Kim", "dialog", "link")
        expect(gm.locator(".code")).to_be_visible()
        gm.get_by_text("Can a phone not connect?").click()
        is_accessible(gm)
        tap(gm, "192.168.56.1", "dialog")
        expect(gm.locator(".code a")).to_contain_text(f"http://192.168.56.1:{live.port}/seat-")
