"""`verify --deep` catches every forgery that docs/disputes.md does not name as unproved.

By default each kind of event is dropped, repeated and changed once, and each kind of action is given a made-up
secret. With --long, every field of each event is changed, in each action that makes it.
"""

import random
from collections import Counter, defaultdict

import pytest

from ledger.engine.aggregate import _EVENTS
from ledger.registry import load_all_rules
from tests.docs.transcripts import ROOT
from tests.released.test_campaigns import KEPT, opened
from tests.simulation.simulator import Simulator
from tests.simulation.test_all_games import next_command
from tests.support.forging import DROP, REPEAT, forgeries, uncaught
from tests.support.terminal import seeded_entropy

DISPUTES = (ROOT / "docs" / "disputes.md").read_text("utf-8")
# How often, with --long, each kind of event is forged in each action.
TIMES = 3
CAMPAIGNS = sorted(path.name for path in KEPT.glob("*.campaign"))


def unproved(entry, forgery, *, whole):
    """The words of docs/disputes.md that own up to a forgery, if any do."""
    topic, field = forgery.topic, forgery.field
    if forgery.with_secret:
        return None
    if topic == "entry":
        name = field.partition(".")[0]
        if name in ("author", "time", "seat", "corrects", "happened", "party") or field == "overrule.reason":
            return "who gave it and when, for which party, what it corrects, and an overrule's reason"
        return {
            "args": "An argument that made no difference",
            "reads": "which other records it read",
            "rules": "A version of the rules that makes no difference",
        }.get(name)
    if not whole and (topic, field) == ("chance.committed", "commitment"):
        return "That a new seed matches its commitment"
    return None


class Chooser:
    """Picks an entry's forgeries, given those that it has picked of the entries before."""

    def __init__(self, long):
        self.long, self.rng, self.times, self.tried = long, random.Random(0), Counter(), defaultdict(set)

    def __call__(self, entry):
        by_place = defaultdict(list)
        for forgery in forgeries(entry):
            by_place[forgery.place].append(forgery)
        for found in by_place.values():
            topic = found[0].topic
            kind = (entry.header.action, topic) if self.long or topic == "entry" else topic
            self.times[kind] += 1
            if self.times[kind] <= (TIMES if self.long else 1):
                chosen = found if self.long else self._some_of(found)
                self.tried[topic].update((each.field, each.with_secret) for each in chosen)
                yield from chosen

    def _some_of(self, found):
        changes = [each for each in found if isinstance(each.change, tuple)]
        one = self.rng.choice(changes)[:4] if changes else None
        return [each for each in found if isinstance(each.change, str) or each[:4] == one]


def not_owned_up_to(campaign, choose, *, whole):
    with campaign.view() as view:
        entries = list(view.timeline.store.entries())
    found = []
    for entry, forgery in uncaught(entries, choose, whole=whole):
        words = unproved(entry, forgery, whole=whole)
        if words is None or words not in DISPUTES:
            found.append(f"{campaign.path.name} {entry.number} {entry.header.action}: {forgery}")
    return found


@pytest.mark.parametrize("whole", [True, False], ids=["the GM's copy", "the players' copy"])
def test_each_kind_of_event_is_caught_when_dropped_repeated_or_changed(tmp_path, long, whole):
    if whole and not long:
        pytest.skip("The players' copy leaves a forger more room. --long tries both.")
    choose = Chooser(long)
    found = [
        line for name in CAMPAIGNS for line in not_owned_up_to(opened(name, tmp_path), choose, whole=whole)
    ]
    assert not found, "\n".join(found)
    load_all_rules()
    wanted = {(change, with_secret) for change in (DROP, REPEAT) for with_secret in (False, True)}
    assert [topic for _, topic in _EVENTS if not wanted <= choose.tried[topic]] == []


def test_a_random_campaign_holds_in_the_players_copy_after_every_entry_and_its_forgeries_do_not(
    tmp_path, long
):
    with seeded_entropy(3):
        simulator = Simulator(tmp_path / "all.campaign", 3)
        for step in range(1500 if long else 60):
            simulator.step(next_command(simulator, step))
    found = not_owned_up_to(simulator.campaign, Chooser(long), whole=False)
    assert not found, "\n".join(found)
