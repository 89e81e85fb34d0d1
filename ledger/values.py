"""Outcomes and views are named tuples. This gives the JSON that programs see of them."""

from collections.abc import Mapping
from functools import cache
from typing import Annotated, Any, TypeVar

from ledger.journal.encoding import Json

T = TypeVar("T")

# A named tuple. Python has no narrower type for "any of them".
Value = tuple[Any, ...]
# A field whose own keys stand beside those of the value that holds it. None adds no key.
Inline = Annotated[T, "inline"]


def as_json(value: Value | Mapping[str, Any]) -> Json:
    """As in a stored event, a field at its default is left out. A field `from_` has the key `from`."""
    if isinstance(value, Mapping):
        return {_plain(key): _plain(item) for key, item in value.items()}
    kind: Any = type(value)
    data: Json = {}
    for name, item in zip(kind._fields, value, strict=True):
        if name in kind._field_defaults and item == kind._field_defaults[name]:
            continue
        if name not in _inline_fields(kind):
            data[name.removesuffix("_")] = _plain(item)
        elif item is not None:
            data |= as_json(item)
    return data


def _plain(item: Any) -> Any:
    if item is None or isinstance(item, str | int):
        return item
    if hasattr(item, "plain"):
        # See `Worded`, in errors.py.
        return item.plain
    if isinstance(item, Mapping) or hasattr(item, "_fields"):
        return as_json(item)
    return [_plain(each) for each in item] if isinstance(item, list | tuple) else item


@cache
def _inline_fields(kind: type) -> frozenset[str]:
    annotations = kind.__annotations__.items()
    return frozenset(
        name for name, annotation in annotations if "inline" in getattr(annotation, "__metadata__", ())
    )
