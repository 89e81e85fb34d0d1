"""G17: the changes that a rule or a table's row names, and the bonuses and bars that then wait.

In a game's code:

- `applying.apply_effects(decision, text, who, cause, subject)` applies a row's effects. Under `recorded` it does
  nothing. `effects_are_applied`, there too, says which the setting is.
- `waiting.check_bars`, then `waiting.use_bonuses`, honour what waits. For moves, `bars` and `bonuses` only look.
- `waiting.end_those_until` ends what lasts until something.
- `kinds` in the game's `Game` adds something to gain and lose.

A replay reads the shipped rows. So once a row's `applies` is released, changing it is a change of rules.
"""
