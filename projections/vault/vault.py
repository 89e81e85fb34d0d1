"""Every page of a vault, as the text of its file."""

from collections.abc import Callable, Collection, Iterable, Mapping
from itertools import groupby
from pathlib import PurePosixPath

from ledger.play.founding import CAMPAIGN
from projections.documents.blocks import Section
from projections.vault.naming import paths_for
from projections.vault.obsidian import Obsidian
from projections.vault.pages import Pages
from projections.vault.stamps import PLAYERS, Stamp, stamped


def campaign_of(pages: Pages) -> str:
    """As a stamp has it."""
    return str(Obsidian({}, pages.notes.retold).value(pages.scope.name_of(CAMPAIGN)))


def files_of(
    pages: Pages,
    reader: str,
    progress: Callable[[Iterable[str], int], Iterable[str]],
    taken: Collection[str] = (),
    fixed: Mapping[str, str] = {},
) -> dict[str, str]:
    """By path. `taken` and `fixed` are as `paths_for` has them."""
    paths = paths_for(pages.subjects, taken, fixed)
    writer, campaign, files = Obsidian(paths, pages.notes.retold), campaign_of(pages), {}
    # A game session's page takes as long as it has entries.
    work = [ref for ref in paths for _ in range(pages.lengths.get(ref, 1))]
    for ref, _ in groupby(progress(work, len(work))):
        page, path = pages.of(ref), paths[ref]
        properties = dict(page.properties)
        if properties.get("name", stem := PurePosixPath(path).stem) != stem:
            properties["aliases"] = [properties["name"]]
        if reader != PLAYERS:
            # Obsidian Publish then leaves it out.
            properties["publish"] = False
        lines = writer.lines([Section("", page.title, page.blocks)], level=1)
        drawn = {key: writer.value(value) for key, value in properties.items()}
        files[path] = stamped(Stamp(path, ref, reader, campaign), drawn, "\n".join(lines))
    return files
