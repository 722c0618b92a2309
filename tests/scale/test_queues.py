"""Who goes first at the database."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from django.db import IntegrityError, OperationalError
from django.db.utils import ConnectionHandler

from antsite.hosting.sqlite import base
from games.sockets import database
from games.sockets.database import Urgency, in_database_thread
from tests.support.site import wait_for

pytestmark = pytest.mark.once


def test_races_go_before_the_rest(monkeypatch):
    monkeypatch.setattr(database, "_threads", ThreadPoolExecutor(1))
    done, is_busy, may_go = [], threading.Event(), threading.Event()
    asked = [Urgency.ORDINARY, Urgency.RACE, Urgency.ORDINARY, Urgency.RACE]

    async def crowd():
        first = asyncio.create_task(in_database_thread(lambda: (is_busy.set(), may_go.wait(60))))
        await asyncio.to_thread(is_busy.wait, 60)
        works = (in_database_thread(partial(done.append, n), each) for n, each in enumerate(asked))
        rest = asyncio.gather(*works)
        await asyncio.to_thread(wait_for, lambda: database._waiting.qsize() == len(asked))
        may_go.set()
        await asyncio.gather(first, rest)

    asyncio.run(crowd())
    assert done == [1, 3, 0, 2]


@pytest.fixture
def file(tmp_path, django_db_blocker):
    """Each thread's connection to one SQLite file, and the line for writing to it."""
    name, options = str(tmp_path / "file"), {"transaction_mode": "IMMEDIATE", "timeout": 60}
    own = {"ENGINE": "antsite.hosting.sqlite", "NAME": name, "OPTIONS": options}
    connections = ConnectionHandler({"default": own})

    def run(sql):
        return connections["default"].cursor().execute(sql).fetchall()

    with django_db_blocker.unblock():
        run("CREATE TABLE marks (mark UNIQUE)")
        run("INSERT INTO marks VALUES (-1)")
        yield run, connections["default"], base._locks[name].line
        connections.close_all()


@pytest.mark.parametrize("ending", ["commit", "rollback", "close"])
def test_sqlite_writers_go_in_order_of_arrival_and_readers_do_not_wait(file, ending):
    run, connection, line = file
    run("BEGIN IMMEDIATE")
    with ThreadPoolExecutor(6) as threads:
        for mark in range(5):
            threads.submit(run, f"INSERT INTO marks VALUES ({mark})")
            wait_for(lambda mark=mark: len(line) == mark + 2)
        assert threads.submit(run, "SELECT mark FROM marks").result() == [(-1,)]
        getattr(connection, ending)()
    assert run("SELECT mark FROM marks ORDER BY rowid") == [(mark,) for mark in range(-1, 5)]


def test_a_writer_that_fails_or_gives_up_leaves_the_line(file):
    run, connection, line = file
    with pytest.raises(IntegrityError):
        run("INSERT INTO marks VALUES (-1)")
    run("BEGIN IMMEDIATE")
    connection.settings_dict["OPTIONS"]["timeout"] = 0.01
    with ThreadPoolExecutor(1) as other, pytest.raises(OperationalError, match="is locked"):
        other.submit(run, "DELETE FROM marks").result()
    connection.commit()
    assert not line
