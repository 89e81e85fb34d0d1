"""`campaign discord` itself. Where it has a token, discord.py is first pointed at a mock on loopback."""

import asyncio
import os
import signal
import subprocess
import sys

import pytest
from aiohttp import web

from commands.kept import kept_folder
from tests.docs.transcripts import ROOT

TOKEN = "made.up-for_this.test"
ON_LOOPBACK = """
import sys, discord.gateway, discord.http, yarl
port = int(sys.argv.pop(1))
discord.http.Route.BASE = f"http://127.0.0.1:{port}/api"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")
from commands.launch import launch
sys.exit(launch())
"""
USER = {"id": "7", "username": "ledger", "discriminator": "0", "avatar": None}
APPLICATION = {"id": "7", "name": "Ledger", "description": "", "icon": None, "owner": USER, "verify_key": ""}
# Members, presences and message content.
PRIVILEGED = 1 << 1 | 1 << 8 | 1 << 15


async def run_against(answer, token):
    """Stop the bot as a service manager would, once it has connected. Returns its exit code, output and greeting."""
    greeting = {}

    async def gateway(request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 45000}})
        async for message in socket:
            if message.json()["op"] == 2:
                greeting.update(message.json()["d"])
                bot.send_signal(signal.SIGTERM)
        return socket

    application = web.Application()
    application.add_routes([web.get("/gateway", gateway), web.route("*", "/api/{path:.*}", answer)])
    await (runner := web.AppRunner(application)).setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    bot = await asyncio.create_subprocess_exec(
        *(sys.executable, "-c", ON_LOOPBACK, str(runner.addresses[0][1]), "discord"),
        env=os.environ | {"CAMPAIGN_DISCORD_TOKEN": token, "CAMPAIGN_DEBUG": "1", "PYTHONPATH": str(ROOT)},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
    try:
        output, _ = await asyncio.wait_for(bot.communicate(), 120)
    finally:
        if bot.returncode is None:
            bot.kill()
        await runner.cleanup()
    assert TOKEN.encode() not in output and b"Traceback" not in output
    return bot.returncode, output.decode(), greeting


def as_discord(value, status=200):
    """discord.py reads JSON only under exactly this type."""
    return web.Response(body=web.json_response(value).body, status=status, content_type="application/json")


async def welcome(request):
    assert request.headers["Authorization"] == f"Bot {TOKEN}"
    known = {
        "users/@me": USER,
        "oauth2/applications/@me": APPLICATION | {"bot_public": False, "bot_require_code_grant": False},
    }
    return as_discord(known.get(request.match_info["path"], []))


async def unauthorized(request):
    return as_discord({"message": f"401: {request.headers['Authorization']}", "code": 0}, 401)


async def hanging_up(request):
    request.transport.close()
    return web.Response()


def test_it_runs_until_it_is_stopped_and_keeps_no_token(fragile):
    code, output, greeting = asyncio.run(run_against(welcome, f' "Bot {TOKEN}"\r\n'))
    assert (code, greeting["token"], greeting["intents"] & PRIVILEGED) == (0, TOKEN, 0)
    assert "client_id=7" in output and "/setup code: " in output and output.endswith("The bot has stopped.\n")
    files = [each for each in (*kept_folder("discord").rglob("*"), fragile.path) if each.is_file()]
    assert len(files) > 2 and not any(TOKEN.encode() in each.read_bytes() for each in files)


@pytest.mark.parametrize(
    "answer, token, words",
    [
        (unauthorized, TOKEN, "does not hold a token that Discord accepts"),
        (welcome, f"{TOKEN}\nand more", "does not hold a token that Discord accepts"),
        (hanging_up, TOKEN, "Discord cannot be reached"),
    ],
    ids=["refused", "malformed", "no connection"],
)
def test_a_failure_to_start_is_told_plainly(fragile, answer, token, words):
    code, output, _ = asyncio.run(run_against(answer, token))
    assert code == 2 and words in output


def test_with_no_token_it_says_how_to_get_one(fragile):
    told = fragile.not_understood("discord")
    assert "CAMPAIGN_DISCORD_TOKEN is not set" in told and "discord.com/developers/applications" in told


def test_without_the_extra_it_says_what_to_install(fragile, monkeypatch):
    monkeypatch.setenv("CAMPAIGN_DISCORD_TOKEN", "not a token")
    monkeypatch.setitem(sys.modules, "discord", None)
    assert "[discord]" in fragile.not_understood("discord")


def test_no_other_command_imports_discord_py(fragile):
    script = """
import sys
import commands.api, commands.web.serving
from commands.cli.main import run
from commands.service.catalogue import all_commands
list(all_commands())
assert [run(each.split()) for each in ("status", "help all", "discord --help", "discord")] == [0, 0, 0, 2]
assert not {"discord", "aiohttp", "commands.discord"} & sys.modules.keys()
"""
    done = subprocess.run(
        [sys.executable, "-c", script], env=os.environ | {"PYTHONPATH": str(ROOT)}, capture_output=True
    )
    assert done.returncode == 0, done.stderr
