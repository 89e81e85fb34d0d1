import random

import pytest

from tests.support.relay import AT_COMMIT, relay_to


@pytest.fixture
def relay(served):
    served("pc add Vane")
    with relay_to(served.database) as made:
        made.campaign = served.database.terminal("test", **made.options)
        yield made


def entries(campaign):
    return campaign("seal")["entries"]


@pytest.mark.parametrize("delivered", [False, True], ids=["request lost", "answer lost"])
def test_wherever_the_connection_is_lost_the_command_tells_the_truth(served, relay, delivered, long):
    relay.campaign("pay world Vane 1gp")
    moments, outcomes = range(1, len(relay.messages)), set()
    for at in [*(moments if long else random.Random(delivered).sample(moments, 5)), AT_COMMIT]:
        before = entries(served)
        relay.cut(at, delivered=delivered)
        result = relay.campaign.run("pay world Vane 1gp")
        assert entries(served) == before + {0: 1, 2: 0}[result.code], (at, result)
        assert not result.code or "Nothing was changed" in result.err or "not be reached" in result.err
        outcomes.add(result.code)
    assert 2 in outcomes
    assert result.code == (0 if delivered else 2)
    assert served("verify --deep")["rebuilt"] == []


def test_a_commit_whose_fate_cannot_be_learned_is_not_called_failed(served, relay, monkeypatch):
    monkeypatch.setattr("ledger.store.postgres.DOUBT_SECONDS", 0.2)
    before = entries(served)
    relay.cut(AT_COMMIT, delivered=True, for_good=True)
    result = relay.campaign.run("pay world Vane 1gp")
    assert result.code == 2
    assert "may or may not be recorded" in result.err
    assert entries(served) == before + 1
