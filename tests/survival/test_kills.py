import random
import time
from itertools import count
from pathlib import Path

from ledger.money.purse import payments_in
from tests.support.processes import start
from tests.support.terminal import Terminal

KILLS_PER_CAMPAIGN = 20


def play(tell, campaign, seed):
    """Each change is told before it is tried, and again once it is acknowledged."""
    rng = random.Random(seed)
    for turn in count():
        tag, payments = f"{seed}.{turn}", rng.choice([0, 1, 1, 3])
        command = {0: "roll 3d6", 1: f"pay world Vane 1 --for {tag}", 3: "run evening.txt"}[payments]
        Path("evening.txt").write_text(f"pay world Vane 1 --for {tag}\n" * 3)
        tell({"tag": tag, "payments": payments})
        tell({"tag": tag, "payments": payments, "entry": campaign(command)["entry"]})
        if rng.random() < 0.2:
            campaign("balance")


def test_every_acknowledged_entry_outlives_a_kill_and_none_is_half_there(anywhere, long):
    on_file = isinstance(anywhere.path, Path)
    kills, rng = (500 if long else 12), random.Random(7)
    acknowledged = mid_write = 0
    for kill in range(kills):
        if kill % KILLS_PER_CAMPAIGN == 0:
            name = f"round{kill}"
            campaign = Terminal(Path(name)) if on_file else anywhere.database.terminal(name)
            Path("evening.txt").write_text("roll d6 --deal\n")
            campaign("init Test", "pc add Vane", "balance", "run evening.txt")
            began, paid = time.monotonic(), {"first": 1}
            campaign("pay world Vane 1 --for first")
            # The moment is scaled to the machine, so that a kill can land anywhere in several commands.
            span = 8 * (time.monotonic() - began)
        child = start(play, campaign, kill, seed=kill)
        told = [child.first()]
        time.sleep(rng.uniform(0, span))
        child.kill()
        told += child.finish(killed=True)
        mid_write += Path(f"{name}-journal").exists()

        verdict = campaign("verify --deep")
        assert not {"index", "snapshots"} & set(verdict["rebuilt"])
        with campaign.view() as view:
            found = [payment[3] for entry in view.timeline.store.entries() for payment in payments_in(entry)]
        for change in told:
            if "entry" in change:
                acknowledged += 1
                assert change["entry"] <= verdict["entries"]
            if "entry" in change or change["tag"] in found:
                paid[change["tag"]] = change["payments"]
        assert sorted(found) == sorted(tag for tag, times in paid.items() for _ in range(times))
        assert campaign("balance")["balances"]["Vane"] == 100 * len(found)
    print(f"{kills} kills, {acknowledged} acknowledged changes, {mid_write} kills left a journal")
    assert acknowledged
