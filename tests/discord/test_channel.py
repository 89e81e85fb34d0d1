"""Public entries are posted in order and once, and nothing else is."""

import re
import shutil
from functools import partial

import pytest

from commands.discord.outbox import Outbox
from commands.kept import kept_folder
from tests.discord.conftest import PARTY
from tests.discord.server import running
from tests.discord.test_evening import numbers
from tests.support.terminal import Terminal, seeded_entropy


def test_entries_made_while_the_bot_was_down_follow_in_order(server, kim):
    first = server.entries + 1
    server.elsewhere("day next")
    with server.down():
        server.terminal("note one", "note two", "undo")
    server.restart()
    kim("note", text="three")
    assert numbers(server.posts) == list(range(first, first + 5))


def test_many_missed_entries_are_told_in_brief_with_their_seals(server, kim):
    first = server.entries + 1
    with server.down():
        seals = [server.terminal(each)["seal"] for each in ("session start --title Storm", "session end")]
        server.terminal(*["pay world Vane 1cp"] * 30)
    last = server.entries
    assert f"Entries {first} to {last - 5} are too many" in server.posts[1]
    assert [each.split()[-1] for each in server.posts[1:] if each.startswith("Seal")] == seals
    assert sum("Storm" in each and not each.startswith("**Entry") for each in server.posts) == 1
    assert numbers(server.posts) == [first, first + 1, *range(last - 4, last + 1)]
    assert "pays Vane" in kim.taps(server.post("Entries"), "Log").text


@pytest.mark.parametrize("was_sent", [False, True], ids=["before sending", "after sending"])
def test_a_stop_in_the_middle_of_posting_neither_loses_nor_repeats(server, players, monkeypatch, was_sent):
    first, real = server.entries + 1, Outbox.note

    def note(outbox, post, part, sent):
        if post.last != first + 1 or not sent.message:
            real(outbox, post, part, sent)
        if post.last == first + 1 and bool(sent.message) == was_sent:
            raise ConnectionResetError

    with monkeypatch.context() as patch:
        patch.setattr(Outbox, "note", note)
        server.elsewhere("day next", "day next", "day next")
    assert numbers(server.posts) == [first, *[first + 1] * was_sent]
    server.restart()
    assert numbers(server.posts) == [first, first + 1, first + 2]


@pytest.mark.parametrize(
    "status, code, words",
    [(403, 50013, "lacks a permission"), (429, 0, "limiting how fast"), (503, 0, "cannot be reached")],
)
def test_trouble_is_told_plainly_and_loses_no_entry(server, kim, status, code, words):
    first = server.entries + 1
    server.make(
        lambda: server.env.inject_error("POST", "/channels/*/messages", status=status, code=code, times=2)
    )
    server.elsewhere("day next")
    reply = kim("note", text="hello").text
    assert f"Entry {first + 1}." in reply and words in reply and "no entry is lost" in reply
    assert server.printed.count(words) == 1 and numbers(server.posts) == []
    for _ in range(15):
        server.wait()
    assert numbers(server.posts) == [first, first + 1] and server.printed.endswith("up to date again.")


def test_a_message_that_discord_blocks_holds_nothing_up(server, kim):
    first = server.entries + 1
    for method, path in (("POST", "/channels/*/messages"), ("PATCH", "/webhooks/*")):
        server.make(partial(server.env.inject_error, method, path, status=400, code=240000))
    assert "filters blocked" in kim("note", text="http://bad.example").text
    kim("note", text="hello")
    assert "filters blocked" in server.posts[1] and numbers(server.posts) == [first + 1]


def test_a_whisper_is_read_only_by_whom_it_is_for(server, kim, ben):
    server.gm("note", text="The ring is cursed", to="Kim")
    told = server.each_post()[-1]
    kim("note", text="I pocket the opal", secret=True)
    own = server.each_post()[-1]
    read = {
        who: [
            word for word, post in (("cursed", told), ("opal", own)) if word in who.taps(post, "Read it").text
        ]
        for who in (server.gm, kim, ben)
    }
    assert read == {server.gm: ["cursed", "opal"], kim: ["cursed", "opal"], ben: []}
    assert "cursed" in kim("search", words="ring").text and not re.search(
        "cursed|opal", "".join(server.posts)
    )
    assert "cursed" not in ben("since").text + ben("search", words="ring").text


def test_a_lost_connection_is_told_once_it_lasts(server, players):
    def after(event, seconds):
        server.make(lambda: server.env.bot.dispatch(event))
        for _ in range(seconds):
            server.wait()
        return server.printed.count("cannot be reached")

    assert (after("disconnect", 3), after("resumed", 14), after("disconnect", 16)) == (0, 0, 1)
    after("connect", 0)
    assert server.printed.endswith("The bot is connected again.")


def test_a_redacted_note_leaves_the_channel(server, kim):
    server.gm.words("session start")
    kim("note", text="Zebra " * 500)
    long = server.entries
    server.elsewhere("note 'Zebra crossing' --secret", f"reveal {long + 1}", "note Yak", "session end")
    assert sum("Zebra" in each for each in server.posts) >= 4
    server.elsewhere(f"redact {long}")
    with server.down():
        server.terminal(f"redact {long + 2}", "note 'Zebra again'", "redact last")
    assert "Zebra" not in "".join(server.posts) and sum("Yak" in each for each in server.posts) == 2
    assert numbers(server.posts) == list(range(long - 1, server.entries + 1))
    assert not any(b"Zebra" in each.read_bytes() for each in kept_folder("discord").rglob("*.sqlite*"))


def test_after_a_restore_the_channel_says_so_and_old_buttons_are_dead(server, kim, tmp_path):
    shutil.copy(server.terminal.path, backup := tmp_path / "kept")
    last = server.entries
    server.elsewhere('persuade start Vane Warden --cards "9H 9D | JH 7D 2C"')
    old = server.board
    with server.down():
        server.terminal.text(["restore", str(backup)])
        server.terminal('persuade start Vane Warden --cards "9S 9C | JH 7D 2C"')
    before = server.entries
    assert any(f"no longer holds entry {last + 1}" in each for each in server.posts)
    assert numbers(server.posts) == [last + 1, *range(last + 1, before + 1)] and "9S" in server.board.text
    assert "moved on" in kim.chooses(old, "Play", "JH", "7D").text and server.entries == before


def test_another_campaign_in_its_place_is_neither_shown_nor_changed(server, kim, tmp_path):
    other, posts = Terminal(tmp_path / "other.campaign"), server.posts
    other("init Other", "pc add Spy --player Kim", *["note psst"] * 6)
    other.path.replace(server.terminal.path)
    server.wait()
    assert kim("note", text="hello").text == "The campaign cannot be used just now.\n\nTell the GM."
    assert "Another campaign has taken" in server.gm.words("status").text
    assert "Another campaign has taken" in server.printed and server.posts == posts and server.entries == 8


def test_it_follows_a_campaign_on_a_server(served):
    served(*PARTY)
    with running(served) as server:
        (kim,) = server.set_up("Kim")
        server.elsewhere('persuade start Vane Warden --cards "9H 9D | JH 7D 2C"')
        kim.chooses(server.board, "Play", "JH", "7D")
        assert numbers(server.posts) == [6, 7] and "Played: JH 7D" in server.board.text


def seen_by_the_table(path, word, hidden, own):
    """The channel, and all that Ben is shown, in a campaign with these secrets."""
    terminal = Terminal(path)
    with seeded_entropy(0):
        terminal("init Twin", *PARTY, "deck new Fate")
        with running(terminal) as server:
            kim, ben = server.set_up("Kim", "Ben")
            gm = server.gm
            gm.words("session start")
            gm("note", text=f"The Warden is a {word}", secret=True, about="Warden")
            gm("note", text=f"Beware the {word}", **({"to": "Kim"} if word == "Ghoul" else {"secret": True}))
            kim("note", text=f"I follow the {word}", secret=True)
            gm("note", text=f"Bells ring. %% The {word} hears. %%")
            gm.words(f"npc add {word} --secret")
            gm.words(f"item add '{word} key' --secret --gm")
            kim("request", command=f"pay world Vane 1gp --for {word}")
            gm.words(f"request decline 1 'no {word}' --gm")
            gm.words(f"deck draw Fate --to Vane --face-down --cards {own}")
            gm.words(f'persuade start Vane Warden --cards "9H {hidden} | JH 7D 2C" --gm')
            assert own in kim.taps(server.board, "My moves").text
            assert hidden in gm.taps(gm("moves"), "With secrets").text and hidden not in gm("moves").text
            assert word in gm.words("log --gm").text
            shown = [
                ben.taps(server.board, "My moves"),
                ben("sheet", name="Vane"),
                ben("search", words="Warden"),
            ]
            shown += [ben.taps(each, label) for each in server.each_post() for label in each.labels]
            completed = [who.completes("note", "about", it) for who in (ben, gm) for it in ("", "Gho", "Lic")]
            gm.words("session end --overrule late")
            sent = [each.json for each in server.env.http_requests if each.path.startswith("/channels")]
            return repr(
                [
                    server.posts,
                    sent,
                    completed,
                    [(each.text, each.controls and each.labels) for each in shown],
                ]
            )


def test_twin_campaigns_have_the_same_channel_whatever_their_secrets(tmp_path):
    twins = [("Ghoul", "9D", "QS"), ("Lich", "4C", "3D")]
    seen = [seen_by_the_table(tmp_path / f"{each[0]}.campaign", *each) for each in twins]
    assert "Vane is persuading Warden" in seen[0] and "Ghoul" not in seen[0]
    first, second = (re.sub(r"\b[0-9a-f]{8}\b|[0-9a-f]{16,}|\d\d:\d\d\b", "#", each) for each in seen)
    assert first.split(", ") == second.split(", ")


def test_a_post_that_leaves_steps_out_says_so_and_leads_to_them(server, kim):
    server.elsewhere("schedule add world Vane 1cp --every 1", "day next 60")
    post = server.each_post()[-1]
    assert "There is more to it" in post.text
    assert kim.taps(post, "Show all of it").text.count("1cp") == 60


def test_a_redaction_leaves_other_posts_as_they_were(server, kim):
    note = server.elsewhere("note Wolf")["entry"]
    server.elsewhere("pay Vane Mira 5gp")
    server.elsewhere("amend last 3gp", f"redact {note}")
    assert "Vane pays Mira 5gp" in server.post(f"**Entry {note + 1}").text
    assert "Wolf" not in "".join(server.posts)


def test_a_redaction_reaches_a_recap_that_a_restore_has_given_up(server, kim):
    note = server.elsewhere("session start", "note Wolf")["entry"]
    server.elsewhere("backup b.backup", "session end", "note Psst --to Kim")
    whisper = server.each_post()[-1]
    assert "Wolf" in server.posts[-2]
    server.elsewhere("restore b.backup")
    server.elsewhere(f"redact {note}")
    assert "Wolf" not in "".join(server.posts)
    assert "moved on" in kim.taps(whisper, "Read it").text
