"""A GM and two players, by slash commands."""

import re
import threading

import pytest

from commands.discord import bot
from commands.service.open_campaign import OpenCampaign

TRICKS = [
    "@everyone",
    "<@1>",
    "<@&2>",
    "[x](http://a.example)",
    "# big",
    "||x||",
    "-# small",
    "<t:1:R>",
    "`a`",
]


def numbers(posts):
    return [int(found[1]) for each in posts if (found := re.match(r"\*\*Entry (\d+)", each))]


def test_an_evening(server, kim, ben):
    gm, first = server.gm, server.entries + 1
    gm.words("campaign session start --title 'The gate'")
    opening = server.terminal("seal")["seal"]
    server.elsewhere("item add Rope --to Vane --count 2", "counter new luck --start 3")
    assert "Vane rolls 2d6" in kim("roll", dice="2d6", by="Vane", for_="the lock").text
    kim("pay", from_="Vane", to="Mira", amount="2gp 5sp")
    paid = server.entries
    assert kim.completes("give", "item")[0] == "Rope" and ben.completes("pay", "from")[0] == "Mira"
    kim("give", item="Rope", to="Mira", count=1)
    ben("spend", counter="luck", amount=2, name="Mira")
    ben("note", text="The Warden limps", about="Warden, Vane")
    ben("dispute", entry=str(paid), claim="It was three")
    assert "12gp 5sp" in ben("sheet", name="Mira").text
    assert "Vane pays Mira 2gp 5sp" in ben("why", what=str(paid)).text
    assert "The Warden limps" in kim("search", words="limp").text

    refused = ben("pay", from_="Vane", to="Mira", amount="1gp")
    assert "Ben plays Mira, and cannot act for Vane (rule G11)" in refused.text
    assert "--as" not in refused.text
    gm.words("session end")

    assert server.terminal("balance")["balances"] == {"Vane": 750, "Mira": 1250, "world": -2000}
    assert numbers(server.posts) == list(range(first, server.entries + 1))
    assert server.posts[2].endswith(opening) and server.posts[-2].endswith(server.terminal("seal")["seal"])
    assert "The gate" in server.posts[-1] and server.posts[-1] == kim("recap").text
    assert "cannot act" not in "".join(server.posts)
    assert server.terminal("verify --deep")["ok"]


def test_the_gm_grants_or_declines_with_a_button(server, kim, ben):
    kim.taps(kim("pay", from_="world", to="Vane", amount="3gp"), "Ask the GM")
    post = server.post(f"**Entry {server.entries}")
    ben("request", command='pay world Mira 900gp --for "a dowry"')
    assert "3gp" not in "".join(server.posts) and "dowry" not in "".join(server.posts)
    bens = ben.taps(post, "Requests")
    assert "dowry" in bens.text and "3gp" not in bens.text and bens.labels == ["Withdraw"]

    waiting = server.gm.taps(post, "Requests")
    assert waiting.labels == ["Grant", "Decline"] * 2
    assert "world pays Vane 3gp" in server.gm.taps(waiting, "Grant").text
    assert "recorded already" in server.gm.taps(waiting, "Grant").text
    assert "granted already" in server.gm.taps(waiting, "Decline").text
    server.gm.taps(server.gm.taps(post, "Requests"), "Decline")
    assert server.terminal("balance")["balances"] == {"Vane": 1300, "Mira": 1000, "world": -2300}
    assert [each["status"] for each in server.terminal("request list --all")["requests"]] == [
        "granted",
        "declined",
    ]


def test_words_are_held_to_the_apis_limits(server, kim, tmp_path):
    server.elsewhere("note 'The Warden is a ghoul' --secret")
    before = server.entries
    for person, line, cause in (
        (kim, "log --gm", "Only the GM can see secrets"),
        (kim, "note hi --as Ben", "--as cannot be used here"),
        (kim, "pay world Vane 1gp --overrule please", "Only the GM"),
        (kim, "note 'open", "not closed"),
        (server.gm, "note hi --author Kim", "--author cannot be used here"),
        (server.gm, "backup stolen.backup", "only on the command line"),
        (server.gm, "note --file test.campaign", "command line"),
        (server.gm, "-c other.campaign status", "Start with a command"),
        (server.gm, "discord", "only on the command line"),
    ):
        reply = person.words(line).text
        assert cause in reply and "ghoul" not in reply, line
    assert server.entries == before and not (tmp_path / "stolen.backup").exists()
    assert "ghoul" in server.gm.words("log --gm").text and "ghoul" not in server.gm.words("log").text
    assert "Move money" in kim.words("pay --help").text


def test_nobodys_text_becomes_markup(server, kim):
    for at, trick in enumerate(TRICKS):
        server.terminal.text(["pc", "add", "--player", "Kim", "--", f"{trick} {at}"])
    server.wait()
    server.gm.words("session start")
    replies = []
    for trick in TRICKS:
        replies += [kim("note", text=f"{trick} see http://b.example/c"), kim("why"), kim.words("show last")]
    replies += [kim.words("pc list"), kim("sheet", name="@everyone 0"), server.gm.words("session end")]
    for text in (*server.posts, *(each.text for each in replies)):
        bare = re.sub(r"<https?://[^>]+>", "", re.sub(r"\\.", "·", text))
        assert not re.search(r"@\w|<[@t]|\]\(|\|\||`|https?:|(?m:^[-* ]*#+ (big|small))", bare), text
    assert any(r"\@everyone" in each for each in server.posts)


def test_a_long_answer_comes_a_few_messages_at_a_time_even_after_a_restart(server, kim):
    server.terminal(*(f"note 'n{number}n {'word ' * 45}'" for number in range(50)))
    page = kim.words("log --all")
    server.restart()
    seen = page.text
    while "More" in page.labels:
        assert len(page.messages) == 4
        seen += (page := kim.taps(page, "More")).text
    assert re.findall(r"n(\d+)n", seen) == [str(number) for number in range(50)]


@pytest.mark.parametrize("slash, options", [("roll", {"dice": "d6"}), ("sheet", {"name": "Vane"})])
def test_discord_is_acknowledged_before_the_campaign_is_touched(server, kim, monkeypatch, slash, options):
    since, turns, real = len(server.env.http_requests), [], OpenCampaign._turn

    def turn(campaign):
        turns.append((threading.current_thread(), [each.path for each in server.env.http_requests[since:]]))
        return real(campaign)

    monkeypatch.setattr(OpenCampaign, "_turn", turn)
    kim(slash, **options)
    assert turns and threading.main_thread() not in [thread for thread, _ in turns]
    assert all(sent and sent[0].endswith("/callback") for _, sent in turns)


def test_what_cannot_be_acknowledged_is_not_recorded(server, kim):
    before = server.entries
    server.make(lambda: server.env.inject_error("POST", "/interactions/*", status=404, code=10062))
    assert not server.run(kim.member.slash(server.channel, "roll", dice="d6")).acknowledged
    assert server.entries == before


def test_a_fault_shows_none_of_its_words(server, kim, monkeypatch, faults):
    def fail(*_):
        raise ValueError("the ace of spades"[::-1])

    monkeypatch.setattr(bot.Desk, "slash", fail)
    reply = kim("moves").text
    assert "went wrong (ValueError)" in reply and "sedaps" not in reply + faults.pop().getMessage()


def test_more_starts_again_if_the_earlier_messages_have_changed(server, kim):
    first = server.entries + 1
    server.terminal(*(f"note 'n{number}n {'word ' * 45}'" for number in range(50)))
    page = kim.words("log --all")
    server.elsewhere(*(f"redact {first + each}" for each in range(10)))
    again = kim.taps(page, "More").text
    assert again.startswith("This has changed since") and re.findall(r"n(\d+)n", again)[0] == "10"


def test_a_grant_button_says_so_if_its_entry_was_undone(server, kim):
    kim("request", command="pay world Vane 3gp")
    waiting = server.gm.words("request list --gm")
    server.gm.taps(waiting, "Grant")
    server.elsewhere(f"undo {server.entries}")
    stale = server.gm.taps(waiting, "Grant")
    assert f"entry {server.entries} has undone" in stale.text
    server.gm.taps(server.gm.taps(stale, "Requests"), "Grant")
    assert server.terminal("balance")["balances"]["Vane"] == 1300


def test_the_gms_secret_can_name_another(server, kim):
    server.elsewhere("npc add Zorn --secret")
    assert server.gm.completes("note", "about", "Zo", secret=True) == ["Zorn"]
    assert (
        server.gm.completes("note", "about", "Zo") == kim.completes("note", "about", "Zo", secret=True) == []
    )
    assert "Note on Zorn" in server.gm("note", text="A lich", about="Zorn", secret=True).text
    assert "Zorn" not in "".join(server.posts)


def test_a_slip_does_not_publish_what_was_meant_as_a_secret(server, kim):
    before = server.entries
    for line in ("note 'A lich' --gm", "roll d20 --gm"):
        assert "does not make this one" in server.gm.words(line).text
    assert "No PC is played by" in server.gm("note", text="A lich", to=" , ").text
    assert server.entries == before


def test_a_list_of_names_is_completed_and_taken_wherever_it_starts(server, kim):
    assert server.gm.completes("note", "to", "Kim, B") == ["Kim, Ben"]
    server.elsewhere("rules add action-cards")
    assert server.gm.completes("do", "first", "Vane, Mi", move="round") == ["Vane, Mira"]
    told = server.gm("do", move="round", first="Vane, Mira").text
    assert told.startswith(f"**Entry {server.entries}.") and "Vane" in told and "Mira" in told
