"""Following every link from a screen: none is a dead end, none tells a secret, and none is large."""

import html
import json
import re
from contextlib import closing

import pytest
from freezegun import freeze_time

from commands.web.finding import OWN_WORDS
from commands.web.forms import has_form
from commands.web.links import GM
from commands.web.screens import Screens
from tests.support.live_table import Running, text_of
from tests.support.table import Table
from tests.support.terminal import Terminal
from tests.web.test_screens import HASHES_AND_KEYS

LOOKUPS = re.compile(r'href="((?:about|why|record|standing|commands)\b[^"]*)"')
BUTTONS = re.compile(r'href="(do\?[^"]*)"')
EVERY_KIND = (
    "account add Chest",
    "faction new Guild",
    "item add Rope --to Vane --count 2",
    "counter new XP",
    "clock new Tide 6",
    "deck new Omens",
    "debt add Vane Warden 1gp",
    "thread add 'Who sank it' --about Warden",
    "horror open Drowning --overrule 'It comes later'",
    "faction asset grant Mill QH",
    "npc add Mistake",
    "undo",
    "npc add Old --purse 1gp",
    "npc retire Old",
    "place add Vane",
    "item add Vane --to place:Vane",
)


def crawled(client, *first):
    """Every page for looking things up that can be reached, by its address."""
    pages, waiting = {}, ["", *first]
    while waiting:
        if (address := waiting.pop()) not in pages:
            pages[address] = client.get(address)
            waiting += map(html.unescape, LOOKUPS.findall(pages[address].text))
    return pages


def test_every_link_opens_and_every_button_leads_to_a_form_that_holds_its_name(party, live):
    party(*EVERY_KIND)
    for client in map(live.client, ("gm", "Kim")):
        pages = crawled(client)
        assert {address for address, page in pages.items() if page.status_code != 200} == set()
        kinds = set(re.findall(r"about\?ref=([a-z]+)", " ".join(pages)))
        assert kinds >= {
            "pc",
            "npc",
            "account",
            "faction",
            "party",
            "place",
            "item",
            "counter",
            "clock",
            "deck",
            "world",
        }
        own = (page.text for address, page in pages.items() if re.fullmatch(r"about\?ref=[^&]*", address))
        for address in {html.unescape(each) for text in own for each in BUTTONS.findall(text)}:
            form, given = (
                client.get(address),
                address.rpartition("=")[2].replace("+", " ").replace("%3A", ":"),
            )
            assert form.status_code == 200, (address, text_of(form))
            assert given.rpartition(":")[2] in form.text or address.count("=") == 1, address


def test_the_shared_screen_links_to_nothing(party, live):
    party(*EVERY_KIND)
    assert "<a " not in live.client("screen").get().text


def test_each_of_a_gms_own_words_means_a_command_with_a_form():
    assert all(has_form(name) for names in OWN_WORDS.values() for name in names)


def looked_up_with(path, *secrets):
    """All that Kim and a GM with Secrets off can look up, and guess at, when the secrets are these."""
    with freeze_time("2026-03-14"):
        Terminal(path)("init Test")
        with closing(Table(path)) as table:
            table(
                "pc add Vane --player Kim --purse 10gp",
                "pc add Mira --player Sam",
                "npc add Warden",
                "deck new Omens",
            )
            table(*secrets, "dispute open 6 'What is it?' --as Kim", "dispute rule 1 'Wrong' --overturn")
    guesses = [
        f"about?ref={kind}:{n}&tab={tab}"
        for kind in ("npc", "item", "place")
        for n in (6, 7)
        for tab in ("", "history")
    ]
    guesses += [
        f"{page}words={word}"
        for page in ("record?", "commands?", "about?ref=npc:4&tab=history&")
        for word in ("spy", "dagger", "butler", "QH")
    ]
    guesses.append("standing?key=unrevealed")
    with closing(Running(path)) as live:
        seen = [
            {
                address: HASHES_AND_KEYS.sub("", page.text)
                for address, page in crawled(live.client(who), *guesses).items()
            }
            for who in ("Kim", "gm")
        ]
        live.client("gm").http.post("secrets", data={"show": "yes"})
        return seen, " ".join(page.text for page in crawled(live.client("gm")).values())


def test_two_campaigns_that_differ_only_in_their_secrets_have_the_same_pages(tmp_path):
    one, shown = looked_up_with(
        tmp_path / "one.campaign",
        "npc add Spy --secret",
        "item add Dagger --to Spy --secret --gm",
        "note butler --about Warden --secret",
        "deck draw Omens 1 --to Mira --face-down --cards QH",
    )
    other, _ = looked_up_with(
        tmp_path / "other.campaign",
        "place add Crypt --secret",
        "item add Poison --to Warden --secret",
        "note gardener --about Vane --secret",
        "deck draw Omens 1 --to Mira --face-down --cards 7D",
    )
    assert one == other
    assert all(secret in shown for secret in ("about?ref=npc:6", "Dagger", "butler", "QH"))


def test_long_texts_and_many_things_make_no_large_page_or_update(party, live):
    long = "<é> " * 15_000
    party(*(["note", f"{n} {long}", "--about", "Vane"] for n in range(30)))
    party(
        ["thread", "add", long, "--about", "Vane"],
        ["dispute", "open", "3", long],
        ["pc", "set", "Vane", "--about", long],
    )
    party(
        ["item", "add", "Book", "--to", "Vane", "--note", long], ["pay", "Vane", "Mira", "1gp", "--for", long]
    )
    party(*(f"item add Thing{n} --to Vane" for n in range(70)), *(["note", long] for _ in range(30)))
    kim = live.client("Kim")
    with kim.updates() as updates:
        assert len(json.dumps(next(updates))) < 100_000
    pages = [
        "about?ref=pc:3",
        "about?ref=pc:3&tab=statement",
        "about?ref=pc:3&tab=history",
        "record",
        "why?entry=6",
    ]
    wholes = [
        html.unescape(each)
        for page in ("", pages[0])
        for each in LOOKUPS.findall(kim.get(page).text)
        if "key=" in each
    ]
    assert {each.rpartition("=")[2] for each in wholes} == {
        "facts",
        "items",
        "threads",
        "notes",
        "disputes",
    }
    assert (
        max(
            len(kim.get(page).content)
            for page in ("", *pages, *wholes, "about?ref=pc:3&tab=whole&key=items&part=1")
        )
        < 100_000
    )


@pytest.mark.parametrize("secrets", ["no", "yes"])
def test_the_logs_arrows_are_where_a_trial_of_the_undo_succeeds(party, live, secrets):
    gm, screens = live.client("gm"), Screens(live.server.table)
    gm.http.post("secrets", data={"show": secrets})
    later = ("npc add Spy", "note Hm --about Spy --secret", "pay Vane Chest 10gp", "pay Chest Mira 4gp")
    for command in (*EVERY_KIND, *later, "pc retire Mira --heir Vane", "day next"):
        party(command)
        log = screens.frames([GM])[GM].regions["log"]
    arrows, last = set(map(int, re.findall(r"Undo entry ([0-9]+)", log))), party.open.head().number
    assert arrows == {n for n in range(1, last + 1) if "Undo it" in gm.get("why", entry=n).text}
    assert 3 < len(arrows) < last - 3


def test_a_large_partys_heading_still_tells_its_place_and_game_session(party, live):
    party(*(f"pc add 'A hero with a long name {n}'" for n in range(12)), "session start")
    assert "14 PCs, in Harbour (day rate 5sp). Game session 1 is under way." in text_of(
        live.client("screen").get()
    )


def test_a_name_that_has_no_page_for_a_player_is_no_link(party, live):
    party("clock new Poisoning 6 --secret", "reveal last --to Kim")
    party.seat("Kim")("request add 'item buy Hemlock --by Vane --price 1gp'")
    pages = crawled(live.client("Kim"))
    assert "Poisoning" in pages[""].text and "buys Hemlock" in text_of(pages[""])
    assert [address for address, page in pages.items() if page.status_code != 200] == []
    record = text_of(pages["record"])
    assert "Whisper to Kim" in record and "Poisoning" in record
