"""`export vault`."""

from pathlib import Path
from typing import Annotated

from commands.service.context import Context
from commands.service.declaring import any_player, read
from commands.service.parameters import Argument, Option
from projections.documents.answer import Answer


@read(players=any_player, shared=["at"])
def vault(
    context: Context,
    file: Annotated[Path, Argument(metavar="FOLDER", help="Or a file whose name ends in .zip.")],
    replace: Annotated[
        bool, Option("--replace", help="Write over a ZIP file, or the pages of another reader or campaign.")
    ] = False,
) -> Answer:
    """Write the campaign as linked Markdown pages, for Obsidian.

    It is the players' view, unless you give --gm or --as. Exporting again changes no file that you wrote or edited.
    """
    # Help and completion load this module, and that one brings in YAML and every view.
    from commands.service.core.export._vault import export_vault

    return export_vault(context, file, replace=replace)
