"""The version of the rules that each entry names. It must be one that has existed, and it never goes back."""

import re

from ledger.engine.action import action_named
from ledger.errors import Damaged, TooNew
from ledger.journal.entry import Header
from ledger.registry import rules_of

_RULES = re.compile(r"(\w+)/([1-9][0-9]{0,8})")


def version_of(header: Header) -> tuple[str, int]:
    """Whose rules an entry was played under, and their version. Raises unless this release knows them."""
    owner, _, current = rules_of(header.action).partition("/")
    match = _RULES.fullmatch(header.rules)
    if not match or match[1] != owner:
        # It may be of a game that a later release added, which this raises as such.
        action_named(header.action)
        raise Damaged("It names a version of the rules that its action never had.")
    if int(match[2]) > int(current):
        raise TooNew(f'an entry under the rules "{header.rules}"')
    return owner, int(match[2])


class RulesCheck:
    def __init__(self) -> None:
        # The first and the latest version seen, by whose rules they are.
        self.first: dict[str, int] = {}
        self.latest: dict[str, int] = {}
        # The rules of each action that need no second look.
        self.current: dict[str, str] = {}

    def see(self, header: Header) -> None:
        owner, version = version_of(header)
        latest = self.latest.get(owner, version)
        if version < latest:
            raise Damaged(f"Its rules go back from {owner}/{latest} to {header.rules}.")
        if version > latest:
            self.current.clear()
        self.first.setdefault(owner, version)
        self.latest[owner], self.current[header.action] = version, header.rules

    def can_precede(self, first: dict[str, int]) -> bool:
        """Whether entries that start with these versions may follow those seen here."""
        return all(version >= self.latest.get(owner, version) for owner, version in first.items())
