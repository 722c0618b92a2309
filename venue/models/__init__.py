from venue.models.backup import Backup
from venue.models.banner import Banner
from venue.models.identity import Identity
from venue.models.legal import LegalKind, LegalPage

__all__ = ["Backup", "Banner", "Identity", "LegalKind", "LegalPage"]
