"""demon_city."""

from ledger.registry import Game

GAME = Game(rules=1, parts={})
