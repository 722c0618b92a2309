"""Making two transactions overlap, whatever the machine's speed."""

from django.db import connection

from antsite.hosting.sqlite import base


def is_anyone_waiting():
    """For this thread's transaction to end."""
    if connection.vendor == "sqlite":
        return any(len(lock.line) > 1 for lock in base._locks.values())
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM pg_locks WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid))")
        return cursor.fetchone()


def on_its_own_connection(action, *args):
    """For another thread to run."""
    try:
        return action(*args)
    finally:
        connection.close()
