"""What the live table calls commands and options, in its forms and in the sentences that speak of them."""

import re

from projections.documents.door import Door

# By the word that the command line has for it.
LABELS = {
    "ask": "Use the table's own cards and dice",
    "at": "As of",
    "dry-run": "Preview",
    "gm": "Secrets",
    "happened": "Happened on",
}


def capitalised(words: str) -> str:
    return re.sub(r"^(Pc|Npc|Id)\b", lambda match: match[0].upper(), words.capitalize())


def label_for(word: str) -> str:
    return LABELS.get(word) or capitalised(re.sub("[-_]", " ", word))


class Labels(Door):
    """It links and offers nothing, as within a link or a field's label."""

    def option(self, flag: str) -> str:
        return label_for(flag.lstrip("-"))

    def command(self, name: str) -> str:
        return capitalised(name)
