"""The settings as they stand."""

from ledger.engine.view import View
from ledger.money.purse import coinage
from ledger.registry import Setting
from ledger.world.settings import COINS, EFFECTS, HouseRule, all_settings, setting
from projections.documents.answer import Answer
from projections.documents.blocks import lined_up


def _choices(view: View, declared: Setting) -> str:
    choices = declared.choices
    if declared is COINS:
        return coinage(view).describe()
    return f"{choices[0]} to {choices[-1]}" if isinstance(choices, range) else " or ".join(choices)


def settings(view: View) -> Answer:
    found, rows = {}, []
    for name, declared in all_settings().items():
        value = found[name] = setting(view, name)
        since = "" if value == declared.default else f" (since entry {view.load(HouseRule, name).entry})"
        if declared is EFFECTS and view.load(HouseRule, name).value is None:
            since = " (until the next change)"
        rows.append((name, value + since, f"{declared.meaning} [{_choices(view, declared)}]"))
    return Answer({"settings": found}, lined_up(rows))
