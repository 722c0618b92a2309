"""What staff can see and do at /admin/. No page shows a seed or a position."""

from games.admin import flags, matches, players, reports, tournaments  # noqa: F401
