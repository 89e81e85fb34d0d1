"""The library's aggregates, without its "created" event, and with the methods behind `@event` in reach."""

import inspect
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, Self

from eventsourcing.domain import BaseAggregate, CommandMethodDecorator


class EventMethod(NamedTuple):
    topic: str
    event_class: Any
    # The method as it was written: it changes the state, and triggers nothing.
    apply: Callable[..., None]


def event_methods(kind: type) -> Iterator[EventMethod]:
    """Those that the class itself marks with `@event`. Each event class is given its method's fields."""
    for method in list(vars(kind).values()):
        if isinstance(method, CommandMethodDecorator):
            if not (method.event_cls_name and method.event_topic):
                raise TypeError(f"{method.decorated_func.__qualname__} needs a pinned topic.")
            event_class = getattr(kind, method.event_cls_name)
            # The decorator passes on only the arguments that it finds in this signature.
            fields = list(inspect.signature(method.decorated_func).parameters.values())[1:]
            event_class.__signature__ = inspect.Signature(fields)
            yield EventMethod(method.event_topic, event_class, method.decorated_func)


class UncreatedAggregate(BaseAggregate[str]):
    # In place of the library's property, which costs a call for each event. A slot stays out of `vars`.
    __slots__ = ("version",)
    version: int

    @classmethod
    def at_version_zero(cls, aggregate_id: str) -> Self:
        """An instance that no event has made. Calling the class would trigger one."""
        aggregate = object.__new__(cls)
        vars(aggregate).update(_id=aggregate_id, _pending_events=[])
        aggregate.version = 0
        cls.__init__(aggregate)
        return aggregate
