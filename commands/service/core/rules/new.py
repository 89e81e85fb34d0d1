"""`rules new`."""

from importlib.resources import files
from typing import NamedTuple

from commands.service.arguments import NewName
from commands.service.declaring import tool
from commands.service.house_rules.files import SUFFIX
from commands.service.house_rules.shape import check_shape
from commands.service.new_files import Replace, draft_of
from commands.service.workspace import Workspace
from projections.documents.answer import Answer
from projections.documents.templates import say


class Written(NamedTuple):
    file: str


@tool()
def new(workspace: Workspace, name: NewName, replace: Replace = False) -> Answer:
    """Write NAME.toml, a rule file to start from, with comments."""
    name = "-".join(name.lower().removesuffix(SUFFIX).split())
    check_shape({"name": name})
    path = workspace.folder.path / f"{name}{SUFFIX}"
    text = files("commands.service.house_rules").joinpath("starter.toml").read_text("utf-8")
    with draft_of(path, replace=replace) as draft:
        draft.write_text(text.replace("my-rules", name), "utf-8")
    return Answer(
        Written(str(path)),
        say("Wrote {:file}. Edit it, try it with `rules check {}`, then `rules add {}`.", path, path, path),
    )
