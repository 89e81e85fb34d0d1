"""`request`."""

from typing import Annotated

from commands.service.context import Context
from commands.service.declaring import Group, Topic, any_player, change
from commands.service.misplaced_marks import check_texts_unmarked
from commands.service.parameters import Argument, Option
from commands.service.requests import asking, granting
from commands.service.requests.limits import check_length
from commands.service.requests.trials import requests_for, weighed
from ledger.engine.action import Hidden
from ledger.errors import BadInput, Remedies, Remedy
from ledger.requests.requests import OPEN, AddRequest, DeclineRequest, WithdrawRequest, request_numbered
from projections.documents.answer import Answer
from projections.documents.blocks import next_up
from projections.documents.templates import say, suggestion
from projections.requests import requests as views

TOPIC = Topic.HISTORY
# How many closed requests a player is shown, unless they ask for all.
MOST_ANSWERS = 10
Id = Annotated[int, Argument("ID", help="Its number in `@request list`.")]

request = Group("Changes that players ask of the GM, and the answers.", default="list")


@request.change("add", players=any_player)
def add(
    context: Context,
    words: Annotated[list[str], Argument("COMMAND", help="The change, in quotes, as the GM would give it.")],
) -> Answer:
    """Ask the GM for a change. It does nothing, and only you two can read it, until it is granted."""
    if context.seat is None:
        raise BadInput("Only a player makes a request.", Remedy("request.as_player"))
    made = context.perform(AddRequest(Hidden(asking.terms_for(context, context.seat, words).stored())))
    found = weighed(context, request_numbered(context.view, made.outcome.id))
    made.report.add(Answer({"words": found.words, "prospect": found.prospect}))
    return made.report.note(found.words, views.outcome(found))


@request.read("list", players=any_player)
def list_(
    context: Context,
    closed: Annotated[bool, Option("--all", help="Those that were answered or withdrawn too.")] = False,
) -> Answer:
    """The open requests, with what each would do now. A player has their own, with the answers."""
    found = requests_for(context, closed=closed or context.seat is not None)
    if context.seat and not closed:
        answered = sorted((it for it in found if it.status != OPEN), key=lambda it: it.closed_in or 0)
        found = [each for each in found if each not in answered[:-MOST_ANSWERS]]
    report = views.listing(found, for_the_gm=context.seat is None)
    if not found:
        return report.say("There are none." if closed or context.seat else "No request is open.")
    if not (context.seat or context.gm):
        return report.say(say("Their words are private, so they show only with --gm."))
    first = next((each.id for each in found if each.status == OPEN), None)
    then = "Next: `request grant {id}`, or `request decline {id} REASON`."
    return report.say(next_up(say(then, id=first))) if first and context.gm else report


@change(chance=True, tried_on_secrets=False)
def grant(context: Context, id: Id) -> Answer:
    """Make the change that a player asked for, under the rules as they stand. If they refuse it, it stays open."""
    return granting.grant(context, id)


request.members["grant"] = grant


@request.change("decline")
def decline(
    context: Context,
    id: Id,
    reason: Annotated[str, Argument("REASON", help="Only that player can read it.", joined=" ")] = "",
) -> Answer:
    """Turn a request down. This cannot be undone, but the player can ask again."""
    check_length(reason, "A reason")
    check_texts_unmarked([reason])
    return context.do(DeclineRequest(id, Hidden(reason.strip())))


@request.change("withdraw", players=any_player)
def withdraw(context: Context, id: Id) -> Answer:
    """Take back a request of your own that is still open."""
    return context.do(WithdrawRequest(id))


REMEDIES: Remedies = {
    "request.as_player": "The GM can give the command itself. To ask in a player's name, add `--as PLAYER`.",
    "request.ask": lambda line, player: say(
        "Ask the GM for it: {}.", suggestion("request add {}", line).given("--as", player)
    ),
    "request.decline": "The GM can turn it down, with `request decline {id}`.",
    "request.list": "`request list` shows them.",
    "request.make_room": "Wait for the GM, or withdraw one. `request list` shows them.",
}
