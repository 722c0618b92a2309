"""What staff can see and do at /admin/. No page shows a seed or a position."""

from games.admin import (  # noqa: F401
    apps,
    backups,
    banners,
    clubs,
    devices,
    leagues,
    matches,
    players,
    reports,
    series,
    staff_log,
    tournaments,
    venue,
)
