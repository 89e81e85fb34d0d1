"""`whatif`: performing the same action, or other commands, on the state before an entry."""

from typing import Annotated

from commands.service.actors import Actor
from commands.service.admission import carry_out
from commands.service.arguments import EntryNumber
from commands.service.catalogue import command_named
from commands.service.command_file import split
from commands.service.context import Context, supply_for
from commands.service.declaring import Kind, Topic, any_player, read
from commands.service.host import Request
from commands.service.parameters import Argument, Option
from ledger.engine.action import Action, action_from
from ledger.engine.supply import Missing, Supply
from ledger.engine.view import View
from ledger.errors import BadInput, Refused
from ledger.history.replay import call_of
from ledger.history.whatif import Leftovers, past_before, suppose
from ledger.journal.entry import Entry
from ledger.play.house import ChangeSetting
from ledger.unit_of_work import Performed, UnitOfWork
from projections.documents.answer import Answer
from projections.documents.templates import say
from projections.history import whatif as views

TOPIC = Topic.HISTORY


@read(players=any_player, shared=["cards", "dice", "at"])
def whatif(
    context: Context,
    number: EntryNumber,
    instead: Annotated[
        list[str] | None,
        Argument(
            "COMMAND", help="What is done instead, in quotes. Several are done in turn. Default: the same."
        ),
    ] = None,
    settings: Annotated[
        list[str] | None, Option("--set", metavar="NAME=VALUE", help="Suppose this setting.")
    ] = None,
) -> Answer:
    """Play an entry another way, beside what was recorded. Nothing is written."""
    entry, requests = context.view.entry(number), _requests(context, instead or [])
    given = supply_for(context.options, deal=True)
    if number == 1:
        raise BadInput("There is no campaign before entry 1 to play another way.")
    if not (requests or settings) and given.cards is None and given.dice is None:
        raise BadInput(
            "Nothing is supposed to differ.",
            say("Give another command, --cards, --dice or `--set NAME=VALUE`."),
        )
    entries = _with_the_rest(context.view, entry) if len(requests) > 1 else [entry]
    past = past_before(context.view, number, gm=context.gm)
    for setting in settings or ():
        name, equals, value = setting.partition("=")
        if not equals:
            raise BadInput(
                f'"{setting}" is not a setting and its value.', say("Write `--set persuasion.trump=outrank`.")
            )
        suppose(past, ChangeSetting(name, value), call_of(entry)._replace(grants=None))
    supply = Leftovers(past, entries, given.cards, given.dice)
    done: list[Performed] = []
    refusal = None
    try:
        if not requests:
            done.append(past.perform(_same_action(past, entry), call_of(entry), supply))
        for request in requests:
            done += _perform(context, past, request, entry, supply)
        supply.finish()
    except Refused as error:
        refusal = error
    except Missing as missing:
        missing.hint = (
            f"A what-if deals nothing by itself. Give all that it needs with --{missing.need.plural}."
        )
        raise
    was = views.recorded(context.view, entries, gm=context.gm)
    return views.side_by_side(number, was, views.alternative(past, done, refusal, gm=context.gm))


def _same_action(past: View, entry: Entry) -> Action:
    return action_from(entry.header.action, entry.header.args, lambda digest: past.secret(digest).value)


def _requests(context: Context, instead: list[str]) -> list[Request]:
    """Each argument is a command in quotes, or else together they are the words of one."""
    if instead and " " in instead[0].strip():
        return [_request(context, split(text)) for text in instead]
    return [_request(context, instead)] if instead else []


def _request(context: Context, words: list[str]) -> Request:
    words = words[1:] if words[:1] == ["campaign"] else words
    if words and not words[0].startswith("-") and not {"--help", "-h"} & set(words):
        request = context.host.parse(words)
        if request.options.gm and not (context.gm or context.host.local):
            raise BadInput(say("--gm cannot be used here."))
        command = command_named(request.command)
        if command.kind is Kind.CHANGE and not command.local:
            return request
    raise BadInput(
        f'"{" ".join(words)}" is not a move that can be supposed.', 'For example: "persuade resolve".'
    )


def _with_the_rest(view: View, entry: Entry) -> list[Entry]:
    """The entry, and the live ones after it in the same contest."""
    later = (number for number in view.linked("within", entry.header.within or 0) if number > entry.number)
    live = (view.entry(number) for number in later if view.undone_by(number) is None)
    return [entry, *(each for each in live if each.header.undoes is None)]


def _perform(
    now: Context, past: UnitOfWork, request: Request, entry: Entry, leftovers: Supply
) -> list[Performed]:
    """Anyone may suppose the GM's moves, since the past that they are made on has only the secrets that they may see."""
    options = request.options
    context = Context(past, Actor(entry.header.author, secrets=now.gm), options, now.host)
    has_own = options.cards is not None or options.dice is not None
    context.supply = supply_for(options, deal=False) if has_own else leftovers
    carry_out(context, request)
    return context.performed
