"""A seat's tap on a public table, alone and during a flood: `python -m tests.benchmarks.flooded`.

It starts a table of its own on loopback, and takes about five minutes. It reads the server's memory from Linux's /proc.
"""

import asyncio
import os
import re
import resource
import secrets
import socket
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from urllib.parse import urlencode, urlsplit

from commands.web.connections import make_room
from tests.support.live_table import Client, serving_apart
from tests.support.terminal import Terminal

NAME = "away.test"
SEATS, IDLE, FLOODING = 6, 1000, 96
ROUNDS, QUIET_SECONDS, FLOOD_SECONDS, BETWEEN_TAPS = 10, 8, 22, 0.4
PAYMENT = {"payer": "Hero 0", "payee": "Hero 1", "amount": "1cp"}


def request(link, page, form=None):
    parts, body = urlsplit(link), urlencode(form or {})
    lines = [
        f"{'POST' if form else 'GET'} {parts.path.removesuffix('join')}{page} HTTP/1.1",
        f"Host: {NAME}",
        f"Cookie: {parts.query}",
        "Content-Type: application/x-www-form-urlencoded",
        f"Content-Length: {len(body)}",
    ]
    return "\r\n".join([*lines, "", body]).encode()


async def _flood(port, link):
    answers = Counter()
    kinds = [
        lambda: request(link, "do", {"_command": "note", "words": "Again.", "_key": secrets.token_hex()}),
        lambda: request(link, "do?_command=status"),
        lambda: request(link, ""),
    ]

    async def ask_for_ever(make):
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        with closing(writer):
            while True:
                writer.write(make())
                head = await reader.readuntil(b"\r\n\r\n")
                await reader.readexactly(int(head.partition(b"content-length: ")[2].split()[0]))
                answers[int(head.split()[1])] += 1

    async def sit_idle(sent):
        """It comes back whenever it is dropped."""
        while True:
            reader, writer = await asyncio.open_connection("127.0.0.1", port)
            with closing(writer), suppress(ConnectionError):
                writer.write(sent)
                await reader.read()
            answers["dropped"] += 1

    with suppress(TimeoutError):
        async with asyncio.timeout(FLOOD_SECONDS), asyncio.TaskGroup() as group:
            for number in range(IDLE):
                group.create_task(sit_idle(b"GET / HTTP/1.1\r\nHo" * (number % 2)))
            for number in range(FLOODING):
                group.create_task(ask_for_ever(kinds[number % len(kinds)]))
    return answers


def flood(port, link):
    return asyncio.run(_flood(port, link))


def taps(client, streams, seconds):
    """The time that each takes to be answered, and to reach every screen."""
    times, end = [], time.perf_counter() + seconds
    while (start := time.perf_counter()) < end:
        response = client.do("pay", PAYMENT)
        assert response.status_code == 200, response.text
        entry = int(re.search(r'name="entry" value="(\d+)"', response.text)[1])
        for stream in streams:
            seals = (re.match(rb'data: {"seal": "(\d+):', line) for line in stream)
            next(each for each in seals if each and int(each[1]) >= entry)
        times.append(time.perf_counter() - start)
        time.sleep(BETWEEN_TAPS)
    return times


def megabytes(process):
    return int(Path(f"/proc/{process.pid}/statm").read_text().split()[1]) * resource.getpagesize() / 1e6


def measure():
    heroes = [f"pc add 'Hero {n}' --player 'Player {n}' --purse 1000gp" for n in range(SEATS)]
    Terminal(Path("flooded.campaign"))("init Flooded", *heroes)
    options = ["--public-url", f"https://{NAME}"]
    with (
        ProcessPoolExecutor(1) as pool,
        serving_apart(options=options) as (process, links),
        ExitStack() as stack,
    ):
        port, seats, streams = urlsplit(links["url"]).port, list(links["seats"].values()), []
        for link in seats[:-1]:
            connection = stack.enter_context(socket.create_connection(("127.0.0.1", port)))
            connection.sendall(request(link, "events"))
            streams.append(stack.enter_context(connection.makefile("rb")))
        client, quiet, flooded = Client(seats[0], port), [], []
        taps(client, streams, 5)
        print(f"Before: {megabytes(process):.1f} MB.")
        for _ in range(ROUNDS):
            quiet += taps(client, streams, QUIET_SECONDS)
            flooding = pool.submit(flood, port, seats[-1])
            flooded += taps(client, streams, FLOOD_SECONDS - 1)
            print(f"{megabytes(process):.1f} MB. The flood got {dict(flooding.result())}.", flush=True)
    for name, figure in (
        ("median", median),
        ("90th percentile", lambda times: quantiles(times, n=10)[-1]),
        ("slowest", max),
    ):
        alone, crowded = figure(quiet), figure(flooded)
        print(
            f"The {name}: {alone * 1000:.0f} ms alone, {crowded * 1000:.0f} ms in the flood, {crowded / alone:.2f} times."
        )


if __name__ == "__main__":
    make_room()
    with TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ.update(XDG_DATA_HOME=f"{folder}/data", CAMPAIGN_AUTHOR="gm")
        measure()
