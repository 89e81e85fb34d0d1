"""An HTML page that holds its own data, styles and scripts, and can fetch nothing."""

import json
from base64 import b64encode
from collections.abc import Iterable
from hashlib import sha256
from importlib.resources import files

from jinja2 import Environment, StrictUndefined

from ledger.journal.encoding import Json


def assets(package: str, names: Iterable[str]) -> str:
    """These files of the package's `assets` folder, one after another."""
    return "".join(files(package).joinpath("assets", name).read_text("utf-8") for name in names)


def _allowed(source: str) -> str:
    """How a content security policy names one script or style, so that nothing else can run or be fetched."""
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"


def _embedded(data: Json) -> str:
    """JSON that cannot end the element that holds it."""
    return json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")


def standalone_page(template: str, style: str, script: str, data: Json, **values: object) -> str:
    """The template places `policy`, `style`, `data` and `script`."""
    script = f'"use strict";\n{script}'
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    policy = (
        f"default-src 'none'; base-uri 'none'; style-src {_allowed(style)}; script-src {_allowed(script)}"
    )
    return environment.from_string(template).render(
        **values, style=style, script=script, data=_embedded(data), policy=policy
    )
