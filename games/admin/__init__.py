"""What staff can see and do at /admin/. No page shows a seed or a position."""

from games.admin import apps, flags, matches, players, reports, tournaments  # noqa: F401
