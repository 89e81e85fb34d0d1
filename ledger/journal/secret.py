"""A secret value is stored apart from the events, which hold only its digest."""

from hashlib import sha256
from typing import NamedTuple

from eventsourcing.persistence import StoredEvent

from ledger.errors import Damaged
from ledger.journal.encoding import decode, encode, utf8

SECRET = "secret"


class Secret(NamedTuple):
    salt: str
    value: str

    @property
    def digest(self) -> str:
        return sha256(utf8(f"{self.salt}:{self.value}")).hexdigest()

    def row(self) -> StoredEvent:
        return StoredEvent(f"{SECRET}:{self.digest}", 1, SECRET, encode(self._asdict()))

    @classmethod
    def from_row(cls, row: StoredEvent) -> "Secret":
        fields = decode(row.state)
        secret = cls(str(fields.get("salt")), str(fields.get("value")))
        written = secret.row()
        # A salt of fixed length keeps "salt:value" from being read in two ways.
        if len(secret.salt) != 32 or (row.originator_id, row.originator_version, row.topic, row.state) != (
            written.originator_id,
            written.originator_version,
            written.topic,
            written.state,
        ):
            raise Damaged("A secret part does not match its digest.")
        return secret
