"""The version of the rules that each entry names. It must be one that has existed, and it never goes back."""

import re

from ledger.engine.action import action_named
from ledger.errors import Damaged, TooNew
from ledger.journal.entry import Header
from ledger.registry import RULES, rules_of

_NAMED = re.compile(r"\w+/([1-9][0-9]{0,8})")


def version_of(header: Header) -> int:
    """The version of the rules that an entry was played under. Raises unless this release knows it."""
    match = _NAMED.fullmatch(header.rules)
    if not match or header.rules != rules_of(header.action, version := int(match[1])):
        # It may be of a game that a later release added, which this raises as such.
        action_named(header.action)
        raise Damaged("It names a version of the rules that its action never had.")
    if version > RULES:
        raise TooNew(f'an entry under the rules "{header.rules}"')
    return version


class RulesCheck:
    def __init__(self) -> None:
        # The first and the latest version seen, or 0 before any.
        self.first = self.latest = 0
        # The rules of each action that need no second look.
        self.current: dict[str, str] = {}

    def see(self, header: Header) -> None:
        version = version_of(header)
        if version < self.latest:
            raise Damaged(f"Its rules go back from version {self.latest} to {version}.")
        if version > self.latest:
            self.current.clear()
        self.first, self.latest, self.current[header.action] = self.first or version, version, header.rules
