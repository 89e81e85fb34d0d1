"""The tables and lists that ship with a game."""

from typing import Any


def packaged_toml(package: str, file: str) -> dict[str, Any]:
    # Most commands that load a game never read its files.
    import tomllib
    from importlib.resources import files

    return tomllib.loads(files(package).joinpath(file).read_text("utf-8"))
