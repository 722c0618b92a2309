from venue.models.identity import Identity
from venue.models.legal import LegalKind, LegalPage

__all__ = ["Identity", "LegalKind", "LegalPage"]
