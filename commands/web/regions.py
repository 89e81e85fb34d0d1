"""A screen is made of named regions, each sent again when it changes."""

from collections.abc import Callable
from functools import partial

from markupsafe import Markup

from commands.web.html import region
from projections.engine.failing import or_else

Regions = dict[str, Markup]


def regions_of(**values: Callable[[], tuple[object, ...]]) -> Regions:
    """Each region, from the values of its macro. One that fails says so, and leaves the others standing."""

    def one(name: str) -> Markup:
        return or_else("this panel", lambda: region(name, *values[name]()), partial(region, "failed"))

    return {name: one(name) for name in values}
