"""Words as they would be typed in this computer's shell."""

import re
import shlex

from ledger.store.platforms import on_windows


def quote(word: str) -> str:
    if on_windows():
        return _for_cmd(word)
    if re.fullmatch(r"[\w.,:=+-]+", word):
        return word
    return shlex.quote(word) if re.search(r'["$`\\!]', word) else f'"{word}"'


def _for_cmd(word: str) -> str:
    """cmd knows only double quotes, and fills in %NAME% even between them."""
    if re.fullmatch(r"[\w.:=+\\-]+", word):
        return word
    pieces = word.split("%") if word.count("%") > 1 else [word]
    # Backslashes are doubled only where a quotation mark follows, and such a mark is doubled itself.
    escaped = (re.sub(r'(\\+)(?="|$)', r"\1\1", piece).replace('"', '""') for piece in pieces)
    return "^%".join(f'"{piece}"' for piece in escaped)
