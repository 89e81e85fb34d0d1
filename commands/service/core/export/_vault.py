"""Exporting a vault to a folder or a ZIP file, and saying what became of each page."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from commands.service.admission import carry_out
from commands.service.context import Context
from commands.service.core._characters import whole_sheet
from commands.service.host import Request
from commands.service.new_files import draft_of
from commands.service.reports import whole_campaign
from ledger.errors import BadInput
from ledger.store.platforms import check_file_name
from ledger.world.names import PEOPLE, kind_of, name_of
from projections.documents.answer import Answer
from projections.documents.blocks import sentences, under
from projections.documents.templates import say
from projections.documents.text import Words, join
from projections.overviews.dossier import dossier
from projections.vault.folder import Found, VaultFolder, exports_around
from projections.vault.naming import namesakes
from projections.vault.notes import Notes, holding_redacted
from projections.vault.pages import Pages
from projections.vault.stamps import may_read, reader_called
from projections.vault.vault import campaign_of, files_of
from projections.world.places import place

MOST_NAMED = 20


class Exported(NamedTuple):
    # The folder, or the ZIP file.
    file: str
    gm: bool
    player: str | None
    pages: int
    written: int
    removed: Sequence[str] = ()
    # Out of date, because someone has edited them.
    kept: Sequence[str] = ()
    # Other files of the vault, which have the name that a page would have had.
    namesakes: Sequence[str] = ()
    # Edited, moved or copied pages that still have the words of a redacted note.
    hold_redacted: Sequence[str] = ()


def export_vault(context: Context, file: Path, *, replace: bool) -> Answer:
    check_file_name(file)
    scope, player = whole_campaign(context), context.seat and context.seat.player
    reader, is_secret = reader_called(context.gm, player), context.gm or player is not None
    for around, stamp in () if replace else exports_around(file):
        _check_reader(around, stamp.reader, reader)
    pages = Pages(scope, partial(_show, context), Notes(scope, context.audience))
    progress = context.host.progress("Writing")
    if file.suffix.lower() == ".zip" and not file.is_dir():
        with draft_of(file, replace=replace, secret=is_secret) as draft:
            files = files_of(pages, reader, progress)
            _pack(files, draft)
        return _told(Exported(str(file), context.gm, player, len(files), len(files)))
    folder = VaultFolder(file)
    _check_whose(file, list(folder.found.values()), reader, campaign_of(pages), replace=replace)
    files = files_of(pages, reader, progress, folder.others, folder.edited)
    written, removed, kept = folder.update(files, secret=is_secret)
    left = {it.path: it.text for it in folder.found.values() if it.path in kept or not it.is_in_place}
    done = Exported(
        str(file),
        context.gm,
        player,
        len(files),
        len(written),
        removed,
        kept,
        namesakes(pages.subjects, folder.others),
        holding_redacted(scope, left),
    )
    earlier = {it.stamp.reader for it in folder.found.values() if it.is_in_place and it.is_untouched} - {
        reader
    }
    known = {it.stamp.ref for it in folder.found.values() if it.is_in_place}
    renamed = namesakes((it for it in pages.subjects if it.ref not in known), folder.others)
    return _told(done, renamed).note(
        *(f"The pages of {_whose(each)} that were there are gone." for each in sorted(earlier))
    )


def _show(context: Context, ref: str) -> Answer:
    """There can be thousands of characters and places, so theirs leave out what a page lists by itself."""
    view, listed = context.view, ("note", "thread")
    if kind_of(ref) in PEOPLE:
        return whole_sheet(context, ref, listed)
    if kind_of(ref) == "place":
        return place(view, ref).add(dossier(view, context.model, ref, gm=context.gm, but=listed))
    return carry_out(context, Request(f"{kind_of(ref)} show", {"name": name_of(context.view, ref)}))


def _pack(files: Mapping[str, str], target: Path) -> None:
    with ZipFile(target, "w", ZIP_DEFLATED) as archive:
        for path, text in files.items():
            archive.writestr(path, text)


def _whose(reader: str) -> str:
    return {"gm": "the GM's view", "players": "the players' view"}.get(reader, f"the view of {reader}")


def _check_whose(folder: Path, found: Sequence[Found], reader: str, campaign: str, *, replace: bool) -> None:
    """No secret may stay behind in a folder, or come into one, that other people read."""
    if stuck := [it.path for it in found if not it.is_untouched and not may_read(reader, it.stamp.reader)]:
        raise BadInput(
            say(
                "{:file} has pages that are not for {}, and that were edited or put there by someone: {}. Nothing was written.",
                folder,
                _whose(reader),
                join(", ", _some(stuck)),
            ),
            "Move them out of it, or export to another folder.",
        )
    # An edited page outlasts a change of reader, so it decides only where there is no other.
    in_place = [it for it in found if it.is_in_place]
    stamps = [it.stamp for it in [it for it in in_place if it.is_untouched] or in_place]
    hint = say("Export to another folder, or add --replace.")
    for stamp in () if replace else stamps:
        if stamp.campaign != campaign:
            raise BadInput(
                say('{:file} has the vault of another campaign, "{:said}".', folder, stamp.campaign), hint
            )
        _check_reader(folder, stamp.reader, reader)


def _check_reader(folder: Path, whose: str, reader: str) -> None:
    if not may_read(whose, reader):
        raise BadInput(
            say(
                "{:file} has {}, and this would put the secrets of {} in it.",
                folder,
                _whose(whose),
                _whose(reader),
            ),
            say("Export to another folder, or add --replace."),
        )


def _some(paths: Sequence[str]) -> Iterable[Words]:
    yield from paths[:MOST_NAMED]
    if paths[MOST_NAMED:]:
        yield f"and {len(paths) - MOST_NAMED:,} more"


def _told(done: Exported, renamed: Sequence[str] = ()) -> Answer:
    """`renamed` are the namesakes of the pages that are new."""
    whose: Words = "It holds no secret."
    if done.gm:
        whose = "It holds the GM's secrets: keep it from the players."
    elif done.player:
        whose = say("It holds what {:said} alone may read: keep it from the other players.", done.player)
    counts = "{:file} has {:#page}: {:,} written[, {:,} removed]. {}"
    lists = (
        (
            "These were edited, so they are kept as they are. Delete one to have it brought up to date:",
            done.kept,
        ),
        ("These still have the words of a redacted note. Edit or delete them:", done.hold_redacted),
    )
    return Answer(
        done,
        say(counts, done.file, done.pages, done.written, len(done.removed) or None, whose),
        say(
            "A new page has its kind added to its name where one of your files has that name: {:#file}, such as {:said}.",
            len(renamed),
            renamed[0],
        )
        if renamed
        else None,
        *(under(sentences(_some(paths)), lead=lead) for lead, paths in lists if paths),
        ok=not done.hold_redacted,
    )
