"""House rules. Each setting is an aggregate of its own, so an entry depends only on those that it read."""

from eventsourcing.domain import event

from ledger.engine.aggregate import Aggregate
from ledger.engine.view import View
from ledger.registry import Setting, games

COINS = Setting("coins", "standard", "The coinage: standard, dcc, 5e, decimal, or the GM's own.", ())
PLAYERS_CHANCE = Setting(
    "players.chance",
    "ledger",
    "G11: who supplies a player's cards and dice.",
    ("ledger", "table"),
)
APPLIED, RECORDED = "applied", "recorded"
# The default is for entries from before there were effects. A campaign sets it with its first entry, or its next change.
EFFECTS = Setting(
    "effects",
    RECORDED,
    "G17: whether the ledger makes the changes that rules and rows name.",
    (APPLIED, RECORDED),
)
CORE_SETTINGS = (
    Setting(
        "chance", "ledger", "Who supplies cards and dice that a command was not given.", ("ledger", "table")
    ),
    COINS,
    EFFECTS,
    PLAYERS_CHANCE,
    Setting(
        "tarot.heart_card",
        "penalty",
        "T5: what a PC's heart card does when played against them.",
        ("penalty", "loses"),
    ),
)


class HouseRule(Aggregate):
    KIND = "setting"

    def __init__(self) -> None:
        self.value: str | None = None
        self.entry: int | None = None

    @event("Changed", topic="setting.changed")
    def change(self, value: str, entry: int) -> None:
        self.value, self.entry = value, entry


def all_settings() -> dict[str, Setting]:
    declared = (*CORE_SETTINGS, *(setting for _, game in games() for setting in game.settings))
    return {setting.name: setting for setting in declared}


def setting(view: View, name: str) -> str:
    return view.rely_on(HouseRule, name).value or all_settings()[name].default
