"""Finding the foe that the GM means, without giving away one who still lurks."""

from collections.abc import Iterator
from contextlib import contextmanager

from commands.service.context import Context
from ledger.engine.timeline import Timeline
from ledger.engine.view import View
from ledger.errors import BadInput
from ledger.games.demon_city.case import Case
from ledger.games.demon_city.foes import foe_called, foes_by_name, lurker_called, match_foe, trap_called
from ledger.world.names import LONGEST_NAME, bearer_of, fold


def _all_foes(view: View, case: Case) -> dict[str, str]:
    return foes_by_name(view, case, (view.secret(secret).value for _, secret in case.ties))


def visible_foes(context: Context, case: Case) -> dict[str, str]:
    """The foes that this actor may know of, by their folded names."""
    if context.gm:
        return _all_foes(context.view, case)
    # What an earlier line of a command file reveals is still secret until the file is saved.
    known = View(Timeline(context.view.timeline.store)).load(Case, case.key).revealed
    return foes_by_name(context.view, case, (known[secret] for _, secret in case.ties if secret in known))


def _could_lurk(view: View, case: Case, name: str) -> bool:
    is_free = 0 < len(fold(name)) <= LONGEST_NAME and bearer_of(view, name, "npc") is None
    return is_free and bool(case.ties)


@contextmanager
def foe_meant(context: Context, case: Case, typed: str, *, trap: bool) -> Iterator[str]:
    """The foe for an action that is performed within this.

    Without --gm a secret name must be typed whole. An unknown name is played as if it were one, and refused
    last, so that a right guess and a wrong one meet the same public refusals.
    """
    view = context.view
    if foe := (trap_called(view, typed) if trap else foe_called(view, typed)):
        yield foe
    elif context.gm or not _could_lurk(view, case, typed):
        yield match_foe(view, typed, visible_foes(context, case))
    else:
        foe, failure = _all_foes(view, case).get(fold(typed)), None
        try:
            foe = foe or match_foe(view, typed, visible_foes(context, case))
        except BadInput as error:
            foe, failure = lurker_called(typed), error
        yield foe
        context.rests_on((secret for _, secret in case.ties), failure)
