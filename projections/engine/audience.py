"""Whom a view is for."""

from typing import NamedTuple


class Audience(NamedTuple):
    """By default everyone at the table, who may see no secret."""

    gm: bool = False
    # G11: a player sees the face-down cards that these hold.
    pcs: tuple[str, ...] = ()
