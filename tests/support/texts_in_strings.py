"""A plugin for mypy, which finds a Text in an f-string without waiting for that line to be run."""

from mypy.plugin import Plugin
from mypy.types import Instance, TupleType, UnionType, get_proper_type

KEPT_WHOLE = ("projections.documents.text.Text", "projections.documents.spans.")


def _is_kept_whole(kind):
    kind = get_proper_type(kind)
    if isinstance(kind, UnionType):
        return any(map(_is_kept_whole, kind.items))
    kind = kind.partial_fallback if isinstance(kind, TupleType) else kind
    return isinstance(kind, Instance) and kind.type.fullname.startswith(KEPT_WHOLE)


def _check(context):
    if any(_is_kept_whole(kind) for kinds in context.arg_types for kind in kinds):
        context.api.fail("A string would lose what the pieces of this Text are. Use `say`.", context.context)
    return context.default_return_type


class TextsInStrings(Plugin):
    def get_method_hook(self, fullname):
        # This is what mypy makes of an f-string.
        return _check if fullname == "builtins.str.format" else None

    def get_function_hook(self, fullname):
        return _check if fullname == "builtins.str" else None


def plugin(version):
    return TextsInStrings
