"""Which commands read a file or write one. At the table, the first is an upload and the second a download."""

from pathlib import Path

from commands.service.catalogue import command_named

FOLDER = "folder"
# The parameter that an upload fills. In any other command that has a preview, it is `file`.
_UPLOADED = {
    "import journal": "file",
    "import notes": FOLDER,
    "restore": "backup",
    "rules add": "file",
    "rules check": "file",
}
# How the name of what each writes may end. A command with none names its file itself.
ENDINGS = {
    "backup": (".backup", ".campaign"),
    "chronicle": (".html",),
    "export checker": ("-checker.html",),
    "export journal": (".jsonl",),
    "export money": (".csv", ".tsv", ".journal"),
    "export sqlite": (".sqlite",),
    "export vault": ("-vault.zip",),
    "fork": ("-fork.campaign",),
    "import journal": (),
    "rules new": (),
    "salvage": ("-salvaged.campaign",),
}
# These hold no secret unless the form asks for that.
MAY_HOLD_SECRETS = ("chronicle", "export journal", "export sqlite", "export vault")
# The names of a form's own fields.
UPLOAD, ENDING, WITH_SECRETS, CONFIRMED = "_upload", "_ending", "_secrets", "_confirmed"
# Each of an import's questions is a field whose name starts so.
ANSWER = "_answer "


def has_preview(name: str) -> bool:
    """Whether it can say first what a file would do."""
    command = command_named(name)
    return command.local and any(each.name == "dry_run" for each in command.parameters)


def uploaded_parameter(name: str) -> str | None:
    return _UPLOADED.get(name) or ("file" if has_preview(name) else None)


def takes_path(name: str, parameter: str) -> bool:
    return any(each.name == parameter and each.typed_as is Path for each in command_named(name).parameters)


def handles_files(name: str) -> bool:
    return name in ENDINGS or uploaded_parameter(name) is not None


def plain_name(name: str) -> str:
    """A file's own name, with no folder in it."""
    last = "".join(each for each in name.replace("\\", "/").rpartition("/")[2] if each.isprintable())
    return last.strip(". ")[-60:] or "upload"
