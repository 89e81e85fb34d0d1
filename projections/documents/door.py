"""What a front door adds to a document as it is drawn: where things lead, and what it calls commands and options."""

from typing import NamedTuple

from projections.documents.spans import EntryNumber, Flag, Name, RuleId, Suggestion


class Offer(NamedTuple):
    """A suggestion, as a front door puts it."""

    label: str
    # None if it can only be named.
    address: str | None = None


class Door:
    """This one links nothing, offers nothing, and names commands and options in plain words."""

    # Whether a note's own Markdown is drawn. If not, the note is text like any other, line for line.
    marks_up_notes = True

    def address(self, span: Name | EntryNumber | RuleId) -> str | None:
        """Where it leads."""
        return None

    def file(self, path: str) -> str:
        return path

    def option(self, flag: str) -> str:
        """The label of an option's field."""
        return flag.lstrip("-").replace("-", " ").capitalize()

    def labelled(self, option: Flag) -> str:
        """An option in a sentence, such as “Sheet” or “Dates: dmy”."""
        value = f": {option.value}" if isinstance(option.value, str) else ""
        return f"“{self.option(option.flag)}{value}”"

    def command(self, name: str) -> str:
        return name.capitalize()

    def offer(self, suggestion: Suggestion) -> Offer | None:
        """None if this reader cannot take it up."""
        return None
