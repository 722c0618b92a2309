"""What staff can see and do at /admin/. No page shows a seed or a position."""

from games.admin import apps, clubs, leagues, matches, players, reports, series, tournaments  # noqa: F401
