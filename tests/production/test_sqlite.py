"""What makes SQLite's commits durable."""

import pytest
from django.db import connection


@pytest.mark.once
def test_a_commit_is_flushed_past_the_drives_cache(db):
    with connection.cursor() as cursor:
        assert cursor.execute("PRAGMA fullfsync").fetchone() == (1,)
        assert cursor.execute("PRAGMA synchronous").fetchone() == (2,)  # FULL
