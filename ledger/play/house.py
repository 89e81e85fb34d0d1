"""Changing a setting, which holds from that entry on."""

import re
from typing import NamedTuple

from ledger.engine.action import Action, action
from ledger.engine.decision import Decision
from ledger.errors import BadInput, Refused, choose, within
from ledger.money.coins import Coinage
from ledger.money.purse import Purse, coinage
from ledger.registry import Setting
from ledger.world.settings import APPLIED, COINS, EFFECTS, HouseRule, all_settings
from ledger.world.travel import Place

SWITCHES = {"yes": "true", "on": "true", "no": "false", "off": "false"}


class SettingChanged(NamedTuple):
    name: str
    value: str


@action("setting.change")
class ChangeSetting(Action):
    name: str
    value: str

    def perform(self, decision: Decision) -> SettingChanged:
        known = all_settings()
        declared = known[choose(self.name, known, "setting")]
        value = _new_coins(decision, self.value) if declared is COINS else _value_for(declared, self.value)
        decision.rely_on(HouseRule, declared.name).change(value, decision.number)
        decision.announce("setting.changed", name=declared.name, value=value)
        return SettingChanged(declared.name, value)


@action("setting.turn_on_effects", permanent=True)
class TurnOnEffects(Action):
    """G17: the ledger's own entry, in a campaign that began before there were effects."""

    def perform(self, decision: Decision) -> SettingChanged:
        if decision.rely_on(HouseRule, EFFECTS.name).value:
            raise Refused("G17", "The GM has chosen whether effects are applied.")
        return ChangeSetting(EFFECTS.name, APPLIED).perform(decision)


def _value_for(declared: Setting, typed: str) -> str:
    if isinstance(declared.choices, range):
        if not re.fullmatch(r"[+-]?[0-9]{1,9}", typed.strip()):
            raise BadInput(f'{declared.name} takes a whole number, not "{typed}".')
        return str(within(int(typed), declared.choices[0], declared.choices[-1], declared.name))
    if "true" in declared.choices:
        typed = SWITCHES.get(typed.strip().lower(), typed)
    return choose(typed, declared.choices, f"{declared.name} value")


def _new_coins(decision: Decision, typed: str) -> str:
    old, new = coinage(decision), Coinage.read(typed)
    in_use = any(
        purse.version for purse in map(decision.timeline.hold, decision.timeline.ids(f"{Purse.KIND}:"))
    )
    in_use = in_use or decision.has_played("debt") or decision.has_played("schedule")
    if (in_use or decision.all(Place)) and not old.values.items() <= new.values.items():
        raise Refused(
            "G2",
            "Amounts are already recorded, and that coinage would change what they mean.",
            f"Coins can be added, but these must stay: {old.describe()}.",
        )
    return new.spec
