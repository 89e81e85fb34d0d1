"""A secret value is stored apart from the events, which hold only its digest."""

import re
from hashlib import sha256
from typing import NamedTuple

from ledger.errors import Damaged
from ledger.journal.encoding import decode, encode, utf8
from ledger.journal.row import EventRow

SECRET = "secret"
_DIGEST = re.compile(r"[0-9a-f]{64}")


def is_digest(text: str) -> bool:
    return _DIGEST.fullmatch(text) is not None


class Secret(NamedTuple):
    salt: str
    value: str

    @property
    def digest(self) -> str:
        return sha256(utf8(f"{self.salt}:{self.value}")).hexdigest()

    def row(self) -> EventRow:
        return EventRow(f"{SECRET}:{self.digest}", 1, SECRET, encode(self._asdict()))

    @classmethod
    def from_row(cls, row: EventRow) -> "Secret":
        fields = decode(row.state)
        secret = cls(str(fields.get("salt")), str(fields.get("value")))
        # A salt of fixed length keeps "salt:value" from being read in two ways.
        if len(secret.salt) != 32 or row != secret.row():
            raise Damaged("A secret part does not match its digest.")
        return secret


class StandIn(Secret):
    """A value that a secret could have, where a copy lacks it. The real digest takes the salt's place."""

    @property
    def digest(self) -> str:
        return self.salt
