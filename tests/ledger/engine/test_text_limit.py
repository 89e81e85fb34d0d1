import pytest

from ledger.engine.action import Hidden
from ledger.engine.text_limit import check_texts
from ledger.errors import BadInput

LONGEST = "x" * 100_000
TOO_LONG = LONGEST + "x"


@pytest.mark.parametrize(
    "command",
    [
        "note {}",
        "note {} --secret",
        "pay world Vane 1gp --for {}",
        "pay Vane world 1gp --overrule {}",
        "roll d6 --author {}",
        "session start --title {}",
        "undo --why {}",
    ],
)
def test_no_text_may_pass_the_limit(fragile, command):
    fragile("pc add Vane")
    error = fragile.not_understood(command.format(TOO_LONG))
    assert "at most 100,000 characters; this has 100,001" in error and "xxx" not in error


def test_a_text_at_the_limit_is_kept(campaign):
    assert campaign(f"note {LONGEST}")["entry"] == 2


@pytest.mark.parametrize("value", [(1, (TOO_LONG,)), [Hidden(TOO_LONG)], {"a": [TOO_LONG]}, {TOO_LONG: 1}])
def test_a_text_is_found_however_deep_it_lies(value):
    with pytest.raises(BadInput):
        check_texts([value])


def test_a_longer_text_from_before_the_limit_replays(campaign, monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.setattr("ledger.engine.text_limit.LONGEST_TEXT", 10**9)
        campaign("pc add Vane", f"pay world Vane 1gp --for {TOO_LONG}")
    verdict = campaign("verify --deep")
    assert verdict["entries"] == 3 and verdict["rule_changes"] == []
    assert campaign("undo 3")["entry"] == 4
