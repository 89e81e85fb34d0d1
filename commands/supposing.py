"""`whatif`: performing the same action, or other commands, on the state before an entry."""

from commands.framework.command_file import split
from commands.framework.context import Context
from commands.framework.dispatch import supply_for
from commands.framework.root import parse
from commands.framework.verbs import Kind, Request
from ledger.chance.supply import Missing, Supply
from ledger.engine.action import Action, action_from
from ledger.engine.unit_of_work import Performed, UnitOfWork
from ledger.engine.view import View
from ledger.errors import BadInput, Refused
from ledger.history.replay import call_of
from ledger.history.whatif import Leftovers, past_before, suppose
from ledger.journal.entry import Entry
from ledger.world.house import ChangeSetting
from projections import whatif
from projections.report import Report


def compare(context: Context, number: int, instead: list[str], settings: list[str]) -> Report:
    entry, requests = context.view.entry(number), _requests(instead)
    given = supply_for(context.shared, deal=True)
    if number == 1:
        raise BadInput("There is no campaign before entry 1 to play another way.")
    if not (requests or settings) and given.cards is None and given.dice is None:
        raise BadInput(
            "Nothing is supposed to differ.", "Give another command, --cards, --dice or --set NAME=VALUE."
        )
    entries = _with_the_rest(context.view, entry) if len(requests) > 1 else [entry]
    past = past_before(context.view, number, gm=context.gm)
    for setting in settings:
        name, equals, value = setting.partition("=")
        if not equals:
            raise BadInput(
                f'"{setting}" is not a setting and its value.', "Write --set persuasion.trump=outrank."
            )
        suppose(past, ChangeSetting(name, value), call_of(entry))
    supply = Leftovers(past, entries, given.cards, given.dice)
    done: list[Performed] = []
    refusal = None
    try:
        if not requests:
            done.append(past.perform(_same_action(past, entry), call_of(entry), supply))
        for request in requests:
            done += _perform(past, request, entry, supply, gm=context.gm)
        supply.finish()
    except Refused as error:
        refusal = error
    except Missing as missing:
        missing.hint = f"A what-if deals nothing by itself. Give all that it needs with {missing.need.flag}."
        raise
    was = whatif.recorded(context.view, entries, gm=context.gm)
    return whatif.side_by_side(number, was, whatif.alternative(past, done, refusal, gm=context.gm))


def _same_action(past: View, entry: Entry) -> Action:
    return action_from(entry.header.action, entry.header.args, lambda digest: past.secret(digest).value)


def _requests(instead: list[str]) -> list[Request]:
    """Each argument is a command in quotes, or else together they are the words of one."""
    commands = (
        [split(text) for text in instead]
        if instead and " " in instead[0].strip()
        else [instead] * bool(instead)
    )
    requests = []
    for words in commands:
        words = words[1:] if words[:1] == ["campaign"] else words
        allowed = (
            words
            and words[0].lower() != "import"
            and not words[0].startswith("-")
            and not {"--help", "-h"} & set(words)
        )
        request = parse(words) if allowed else None
        if not isinstance(request, Request) or request.verb.kind is not Kind.CHANGE:
            raise BadInput(
                f'"{" ".join(words)}" is not a move that can be supposed.', 'For example: "persuade resolve".'
            )
        requests.append(request)
    return requests


def _with_the_rest(view: View, entry: Entry) -> list[Entry]:
    """The entry, and the live ones after it in the same contest."""
    later = (number for number in view.linked("within", entry.header.within or 0) if number > entry.number)
    live = (view.entry(number) for number in later if view.undone_by(number) is None)
    return [entry, *(each for each in live if each.header.undoes is None)]


def _perform(
    past: UnitOfWork, request: Request, entry: Entry, leftovers: Supply, *, gm: bool
) -> list[Performed]:
    shared = request.shared._replace(gm=gm, author=entry.header.author)
    has_own = shared.cards is not None or shared.dice is not None
    context = Context(past, shared, supply_for(shared, deal=False) if has_own else leftovers)
    request.verb.function(context, **request.arguments)
    return context.done
