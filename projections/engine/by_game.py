"""What each game adds to the reports, the chronicle and the felt. Each module, and each name in it, is optional.

In `projections/games/NAME/reports.py`:

    LISTINGS   name -> Listing     reports with no argument; each is a SQL table and a table in the chronicle too
    ROUTINE    step keys           the moves of a contest, which a recap leaves out; a key's start will do
    ATTEMPTS   step key -> "won", "lost" or "abandoned"   attempts on the NPCs in `addressed`, for `standing`
    ALIASES    word -> part        other words for `--kind`

In `projections/games/NAME/layouts.py`:

    LAYOUTS    step key, or part -> function(layouts, step)   how the step's cards lie on the table
    PORTRAITS  step key -> title   the latest such step of a `pc` is drawn on that PC's page

In `projections/games/NAME/felt.py`:

    IN_PLAY    part -> function(view, formatter)   an `InPlay` for each unfinished game
"""

from typing import Any

from ledger.registry import game_of, games, module_in


def from_every_game(module: str, name: str) -> dict[str, Any]:
    """The mappings of that name in every game's module, merged in the order of the games."""
    merged: dict[str, Any] = {}
    for game, _ in games():
        merged.update(getattr(module_in(f"projections.games.{game}", module), name, {}))
    return merged


def from_owner(step_key: str, module: str, name: str, default: Any) -> Any:
    """What the game that owns a step has under that name. No other game's module is imported."""
    game = game_of(step_key)
    return getattr(module_in(f"projections.games.{game}", module), name, default) if game else default
