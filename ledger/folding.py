"""The form in which two names are compared."""

import unicodedata

from ledger.journal.encoding import utf8


def fold(name: str) -> str:
    """The same text for two names that differ only in letter case, spacing or the way a letter is encoded."""
    if name.isascii() and "\0" not in name:
        return " ".join(name.lower().split())
    utf8(name)  # It becomes a key, so it must be storable.
    plain = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return " ".join(plain.replace("’", "'").replace("\0", " ").split())
