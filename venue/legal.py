"""Terms, privacy, imprint and conduct."""

from venue.models import LegalKind, LegalPage


def unwritten_pages() -> list[LegalKind]:
    """Those that staff have never saved, and so show the text that the site comes with."""
    written = set(LegalPage.objects.values_list("kind", flat=True))
    return [kind for kind in LegalKind if kind not in written]
