"""A note that comes from a file or from standard input."""

import re
from pathlib import Path
from typing import Any

from commands.formats.notes.folder import Around, Page
from commands.formats.notes.hints import signposts, speaking_of_secrets
from commands.formats.notes.links import embeds_a_note, outside_code, with_wikilinks
from commands.formats.notes.properties import apart_from_properties
from commands.formats.source import Source
from commands.service.host import Host
from commands.service.notebook import Draft, check_length
from ledger.errors import BadInput
from projections.documents.templates import say

STANDARD_INPUT = "-"
# Room for the longest note, in any encoding.
LARGEST_FILE_MB = 1


def with_its_text(arguments: dict[str, Any], host: Host) -> dict[str, Any]:
    """The arguments of `note`, with what was read as its words."""
    words, file = arguments.get("words"), arguments.get("file")
    if words and file:
        raise BadInput(say("Give the note's text or --file, not both."))
    if file and str(file) != STANDARD_INPUT:
        source = Source(Path(file), LARGEST_FILE_MB)
    elif host.piped and (data := host.piped(LARGEST_FILE_MB * 10**6 + 1, bool(words or file))) is not None:
        file, source = None, Source(Path("Standard input"), LARGEST_FILE_MB, data=data)
    elif words or file:
        raise BadInput(
            "There is no standard input to read here.", say("Give the note's text, or `--file FILE`.")
        )
    else:
        return arguments
    if source.is_workbook or "\0" in (text := "".join(source.blocks()) if source.data else ""):
        raise BadInput(f"{source.name} is not plain text.", "Save it as Markdown or as text.")
    if not text.strip():
        raise BadInput(f"{source.name} is empty.")
    check_length(text, f"{source.name} is too long. A note")
    return arguments | {"words": [text], "file": file}


def as_a_page(draft: Draft, file: Path | None, *, secret: bool) -> tuple[Draft, bool]:
    """Read as a page of a vault is, and whether its properties or its place keep it from the players."""
    check_length(draft.text)
    properties, rest = apart_from_properties(re.sub(r"\r\n?", "\n", draft.text))
    page = Page(Path(file or "").name, rest, properties, Around.of(Path(file).parent) if file else Around())
    if (
        file
        and page.is_public is None
        and not secret
        and (hints := speaking_of_secrets(signposts(page.parted.public)))
    ):
        raise BadInput(
            f'{page.path} may hold secrets, since it has "{hints[0]}".',
            say(
                "Put those parts between `=%%` and `=%%`, or give --secret."
                " If it is all for the players, give it the property `=publish: true`."
            ),
        )
    named = [*properties.of("title"), "" if page.parted.public.startswith("#") else page.name]
    kept = [properties.written] if properties.written else []

    def unembedded(link: re.Match[str]) -> str:
        """Nothing says that the players may know of that page."""
        if not embeds_a_note(link):
            return link[0]
        kept.append(link[0].removeprefix("!"))
        return ""

    rest = outside_code(with_wikilinks(rest), unembedded)
    return Draft(rest, draft.title or named[0], draft.about, tuple(kept)), page.is_public is False
