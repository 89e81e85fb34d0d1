"""An evening in Chromium, with the players behind a real Caddy."""

import json
import re
from contextlib import closing, contextmanager
from urllib.parse import parse_qs, urljoin, urlsplit

from playwright.sync_api import expect

from commands.web.links import player_viewer
from tests.support.caddy import PUBLIC_NAME, caddy, free_port
from tests.support.live_table import Running
from tests.support.tapping import choose, news, ready, tap

# Kim's stream is refused. Every other is kept back until it ends, which is never.
NO_STREAMS = """
respond /{kim}/events 502
reverse_proxy /*/events 127.0.0.1:8420 {{
    buffer_responses
}}
"""
# As nginx does unless it is told otherwise. Nothing is left to tell such a request from a local one.
DISGUISED = """
reverse_proxy /* 127.0.0.1:8420 {
    header_up Host {upstream_hostport}
    header_up -X-Forwarded-*
}
"""


@contextmanager
def behind_caddy(party, tmp_path, directives="", **options):
    port = free_port()
    with (
        closing(Running(party.open.location, public=f"https://{PUBLIC_NAME}:{port}", **options)) as live,
        caddy(tmp_path / "caddy", port, live.port, directives) as log,
    ):
        yield live, log


def pay(page, payee, amount):
    tap(page, "Pay", "nav", "link")
    choose(page, "To", payee)
    page.locator("dialog [name=amount]").fill(amount)
    tap(page, "Pay", "dialog")


def ask_to_buy(page, thing, price):
    tap(page, "Ask", "nav", "link")
    page.locator("dialog .found a", has_text="Buy").first.click()
    page.locator("dialog input[name=name]:not([type=radio])").fill(thing)
    page.locator("dialog input[name=price]").fill(price)
    tap(page, "Ask the GM", "dialog")


def whisper(page, words):
    tap(page, "Note", "nav", "link")
    page.locator("dialog [name=words]").fill(words)
    page.locator("dialog [name=secret]").check()
    tap(page, "Write it down", "dialog")


def play_an_evening(party, gm, kim, sam):
    everyone, seat = [gm, kim, sam], sam.url
    pay(kim, "Mira", "2gp")
    news(everyone, "2gp")
    expect(sam.locator("#sheet")).to_contain_text("12gp")

    tap(sam, "Roll", "nav", "link")
    with sam.expect_request(lambda each: re.search("_stir=[^&]*%3A", each.post_data or "")) as stirred:
        choose(sam, "Dice", "2d6")
    news(everyone, "2d6")
    with party.open.reading(party.actor) as context:
        recorded = context.view.entry(context.view.head.number).header.stir
    assert [recorded] == parse_qs(stirred.value.post_data)["_stir"]

    ready(sam).goto("about:blank")
    ask_to_buy(kim, "Rope", "1gp")
    tap(gm, "Show them", role="switch")
    tap(gm, "Grant request 1")
    expect(kim.locator("#requests")).to_contain_text("Granted in entry")
    whisper(kim, "I pocket the opal")
    tap(gm, "Read them", "#whispers")
    expect(gm.locator("dialog")).to_contain_text("I pocket the opal")
    ready(gm).keyboard.press("Escape")

    sam.goto(seat)
    expect(sam.locator("#since")).to_contain_text("Rope")
    assert "opal" not in sam.content()
    tap(sam, "I have caught up")
    tap(gm, "Next day", "nav")
    news(everyone, "ay 2")
    assert party("pc show Vane")["balance"] == 700


def revoke(gm, player, page):
    tap(gm, "Seats", "nav", "link")
    tap(gm, player, "dialog", "link")
    expect(gm.locator(".code a")).to_contain_text(f"https://{PUBLIC_NAME}:")
    tap(gm, "Revoke it", "dialog")
    expect(page.locator("h1")).to_have_text("You need a link to sit here")


def test_an_evening_through_a_proxy_that_hides_itself(party, tmp_path, sit):
    with behind_caddy(party, tmp_path, DISGUISED) as (live, log):
        gm, kim, sam = (sit(live, who) for who in ("gm", "Kim", "Sam"))
        sent = []
        kim.context.on("request", lambda each: sent.append(each))
        play_an_evening(party, gm, kim, sam)
        assert not [each.url for each in sent if "/poll" in each.url]
        assert [each["secure"] for each in kim.context.cookies(kim.url)] == [True]

        # An app on a home screen starts with no cookie.
        found = kim.context.new_cdp_session(kim).send("Page.getAppManifest")
        assert found["errors"] == []
        manifest = json.loads(found["data"])
        for icon in manifest["icons"]:
            measure = "async (src) => { const i = new Image(); i.src = src; await i.decode(); return `${i.width}x${i.height}`; }"
            assert kim.evaluate(measure, icon["src"]) == icon["sizes"]
        kim.context.clear_cookies(path=urlsplit(kim.url).path)
        kim.goto(urljoin(found["url"], manifest["start_url"]))
        expect(kim).to_have_title("Kim's seat")

        revoke(gm, "Sam", sam)
        gms_link = urljoin(kim.url, "/gm/" + live.link("gm").rpartition("/")[2])
        assert sam.goto(gms_link).status == 403
        expect(sam.locator("body")).to_contain_text("not open at this address")
        assert sam.goto(live.link("Kim") + "x", wait_until="load").status == 403
        assert not [each.url for each in sent if "token" in each.headers.get("referer", "")]

        # Caddy logs what it cannot pass on.
        link = live.link("Kim")
        live.close()
        assert sam.evaluate("async (link) => (await fetch(link)).status", link) == 502
        tap(kim, "Pay", "nav", "link")
        expect(kim.locator("dialog")).to_contain_text("The table did not answer.")
        expect(kim.locator("#connection")).to_be_visible()
        assert "connection refused" in log.read_text() and link.partition("=")[2] not in log.read_text()


def test_an_evening_with_no_event_streams_and_the_gm_away_too(party, tmp_path, sit):
    directives = NO_STREAMS.format(kim=player_viewer("Kim").place)
    with behind_caddy(party, tmp_path, directives, public_gm=True) as (live, _):
        gm, kim, sam = (sit(live, who) for who in ("gm", "Kim", "Sam"))
        assert gm.url.startswith(f"https://{PUBLIC_NAME}:")
        play_an_evening(party, gm, kim, sam)
        for page in (gm, kim, sam):
            assert page.evaluate("Boolean(polling)")
            expect(page.locator("#connection")).to_be_hidden()
        revoke(gm, "Sam", sam)
