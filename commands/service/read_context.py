"""The context of a command that only reads."""

from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from functools import cache
from typing import TYPE_CHECKING, Any, cast

from commands.service.actors import Actor
from commands.service.arguments import is_last
from commands.service.context import Context
from commands.service.host import Host
from commands.service.options import Options
from ledger.campaign import StoredCampaign
from ledger.engine.view import View
from ledger.engine.whispered import Heard, Whispered
from ledger.store.location import Location

if TYPE_CHECKING:
    from projections.model.read_model import ReadModel


def heard_by_seat(view: View, player: str) -> Heard:
    """It is looked up once, and only for a read that tells of entries."""

    @cache
    def heard() -> Mapping[str, Whispered]:
        if not view.has_played("whisper"):
            return {}
        # Only a campaign with whispers needs it.
        from ledger.secrets.whispers import heard_by

        return heard_by(view, player)

    return heard


@contextmanager
def reading(
    stored: StoredCampaign, location: Location, actor: Actor, options: Options, host: Host
) -> Iterator[Context]:
    """As of `options.at`. A seat is as it is now, whenever it reads of. The read model opens if it is needed."""
    with ExitStack() as stack:
        view = stack.enter_context(stored.reading())

        @cache
        def model() -> "ReadModel":
            # Most commands never need it.
            from projections.model.read_model import ReadModel, cache_path

            opened = ReadModel(stored.store, cache_path(cast(Any, location)), host.progress("Catching up"))
            return stack.enter_context(closing(opened))

        context = Context(view, actor, options, host, model=model, watch=stored.watch)
        if options.at is not None:
            # Only a read of the past needs it, and it brings the read model.
            from projections.past.hindsight import look_back

            at = str(view.last_seen) if is_last(options.at) else options.at
            context.view = look_back(view, model, at, gm=context.gm)
            if context.view is not view:
                context.view.present = view
        elif context.gm and context.view.has_played("prep"):
            # Only a campaign with secret preparation needs it.
            from ledger.secrets.overlay import with_secrets

            context.view = with_secrets(context.view)
        if context.seat:
            context.view.heard = heard_by_seat(context.view, context.seat.player)
        yield context
