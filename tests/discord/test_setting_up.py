"""Who gets in, and who gets nothing."""

import stat

import discord
import pytest

from commands.kept import kept_folder
from ledger.errors import BadInput
from tests.discord.server import running
from tests.support.terminal import Terminal

NO_SEAT = "You have no seat here."
PERSUASION = 'persuade start Vane Warden --cards "9H 9D | JH 7D 2C"'


def test_a_code_makes_the_gm_who_seats_each_player(server):
    assert "https://discord.com/oauth2/authorize?client_id=" in server.printed
    intents = server.env.bot.intents
    assert not (intents.members or intents.presences or intents.message_content)
    before, kim = server.entries, server.joins("kim")
    assert server.gm("sheet", name="Vane").text.startswith(NO_SEAT)

    assert "You are the GM" in server.gm("setup", code=f" {server.code.lower().replace('-', ' ')}").text
    assert server.posts == [f"Seal, for the players to keep: {server.terminal('seal')['seal']}"]
    assert server.gm.completes("seat", "player") == ["Kim", "Ben"]
    assert server.gm("seat", account=kim, player="kim").text == f"Kim: <@{kim.member.id}>\nBen: no account"
    assert server.entries == before

    kim("roll", dice="d6")
    server.gm("note", text="Rain")
    assert [server.terminal(f"show {before + each}")["author"] for each in (1, 2)] == ["Kim", "Ana"]
    kept = list(kept_folder("discord").rglob("*.sqlite"))
    assert kept and {stat.S_IMODE(each.stat().st_mode) for each in kept} == {0o600}


def test_a_code_works_once_and_guessing_shuts_out_only_the_guesser(server):
    guesser, late = server.joins("eve"), server.joins("mallory")
    for guess in ("AAAA-AAAA-AAAA", "é", "-", server.code[:-1], server.code + "A"):
        assert "wrong or used" in guesser("setup", code=guess).text
    assert "too many codes" in guesser("setup", code=server.code).text
    code = server.code
    assert "You are the GM" in server.gm("setup", code=code).text
    assert "wrong or used" in late("setup", code=code).text
    server.restart()
    assert server.code is None
    for guess in (code, "-"):
        assert "wrong or used" in late("setup", code=guess).text
    assert late.words("status").text.startswith(NO_SEAT)


def test_a_stranger_gets_nothing_whatever_they_are_called(server, kim):
    server.elsewhere(PERSUASION)
    stranger, before = server.joins("Kim", nick="Kim"), server.entries
    replies = [
        stranger("sheet", name="Vane"),
        stranger("roll", dice="d6"),
        stranger("moves"),
        stranger.words("help"),
        stranger("seat", account=stranger, player="Kim"),
        stranger.taps(server.board, "My moves"),
        stranger.chooses(server.board, "Play", "JH", "7D"),
    ]
    assert len({each.text for each in replies}) == 1 and replies[0].text.startswith(NO_SEAT)
    assert not any(each.controls for each in replies)
    assert stranger.completes("pay", "from") == stranger.completes("seat", "player") == []
    assert kim.completes("seat", "player") == []
    assert "Only the GM" in kim("seat", account=stranger, player="Ben").text
    assert "Only the GM" in kim("unseat", account=kim).text
    assert server.entries == before


def test_only_the_channel_and_its_threads_are_answered(server, kim):
    other = server.make(lambda: server.env.create_guild("Other"))
    lobby = server.make(lambda: other.create_text_channel("lobby"))
    for person in (server.gm, kim):
        abroad = person.at(lobby)
        abroad.member = server.make(lambda who=person: other.add_member(who.member.user))
        assert abroad.words("status").text.startswith(NO_SEAT)
        assert abroad.completes("pay", "from") == []
    memes = server.make(lambda: server.guild.create_text_channel("memes"))
    assert "another channel" in kim.at(memes)("roll", dice="d6").text
    assert kim.member.user.available_commands() == ()

    server.run(
        server.env.bot.get_channel(server.channel.id).create_thread(
            name="aside", type=discord.ChannelType.public_thread
        )
    )
    server.make(lambda: None)
    in_thread = kim.at(server.channel.threads[0])
    assert "d6: " in in_thread("roll", dice="d6").text
    assert "d6: " in server.posts[-1] and server.history(lobby) == server.history(memes) == []
    server.restart(afresh=True)
    assert "not in a thread" in server.gm.at(in_thread.channel)("setup", code=server.code).text


def test_an_account_has_one_seat_and_a_seat_one_account(server, kim, ben):
    def player(person):
        reply = person("roll", dice="d6").text
        return None if reply.startswith(NO_SEAT) else server.terminal("show last")["author"]

    server.gm("seat", account=kim, player="Ben")
    assert (player(kim), player(ben)) == ("Ben", None)
    server.gm("unseat", account=kim)
    assert player(kim) is None
    assert "GM's account" in server.gm("seat", account=server.gm, player="Kim").text
    assert 'No PC is played by "Ki"' in server.gm("seat", account=kim, player="Ki").text


def test_a_seat_ends_when_its_last_pc_changes_hands(server, kim, ben):
    server.elsewhere("pc set Vane --player Ben")
    assert kim("moves").text.startswith(NO_SEAT)
    assert "Vane pays Mira" in ben("pay", from_="Vane", to="Mira", amount="1sp").text
    # It may be another Kim.
    server.elsewhere("pc add Oto --player Kim")
    assert kim("moves").text.startswith(NO_SEAT)


def test_setting_up_again_moves_the_game_and_the_gm(server, kim):
    server.elsewhere(PERSUASION)
    server.restart(afresh=True)
    heir, hall = server.joins("bo"), server.make(lambda: server.guild.create_text_channel("hall"))
    assert "Vane" in server.gm("sheet", name="Vane").text
    heir.at(hall)("setup", code=server.code)
    assert server.board is None and "Vane is persuading Warden" in server.history(hall)[-1].content
    assert server.gm.at(hall)("moves").text.startswith(NO_SEAT)
    assert "d6: " in kim.at(hall)("roll", dice="d6").text


def test_a_second_bot_does_not_start_on_one_campaign_or_with_one_token(server, tmp_path):
    with pytest.raises(BadInput, match="running for this campaign already"), running(server.terminal):
        pass
    other = Terminal(tmp_path / "other.campaign")
    other("init Other")
    with pytest.raises(BadInput, match="running for another campaign"), running(other):
        pass
