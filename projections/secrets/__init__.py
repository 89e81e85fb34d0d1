"""What the GM has prepared in secret."""

from projections.engine.views import PartViews, Views


def _prep() -> PartViews:
    from projections.secrets import phrases, shares

    return PartViews(phrases.PHRASES, status=shares.status, sheet=shares.sheet)


def _whisper() -> PartViews:
    from projections.secrets import whispers

    return PartViews(whispers.PHRASES, status=whispers.status, sheet=whispers.sheet)


VIEWS = Views(parts={"prep": _prep, "whisper": _whisper})
