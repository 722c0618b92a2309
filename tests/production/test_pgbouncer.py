"""A site behind a real PgBouncer, in transaction mode."""

import os
import shutil
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace
from urllib.parse import urlsplit

import psycopg
import pytest

from scripts.with_services import Server, find_postgres, free_port, postgres_server, redis_server
from tests.production.cluster import await_running, frozen, play_a_bot, running_cluster
from tests.support.site import wait_for

PGBOUNCER = shutil.which("pgbouncer") or shutil.which("/usr/sbin/pgbouncer")
pytestmark = [pytest.mark.services, pytest.mark.skipif(not PGBOUNCER, reason="needs pgbouncer")]

# It wipes the session after each transaction, so that nothing can work by luck.
CONFIG = """
[databases]
* = host=127.0.0.1 port={behind.port} user={behind.username} password={behind.password}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = scram-sha-256
auth_file = users
pool_mode = transaction
default_pool_size = 3
server_reset_query_always = 1
"""


@contextmanager
def pgbouncer(database_url):
    behind, port = urlsplit(database_url), free_port()
    url = database_url.replace(f":{behind.port}/", f":{port}/")
    with TemporaryDirectory() as folder:
        Path(folder, "config").write_text(CONFIG.format(behind=behind, port=port))
        Path(folder, "users").write_text(f'"{behind.username}" "{behind.password}"\n')
        options = {"cwd": folder}
        if os.geteuid() == 0:  # it refuses to run as root
            shutil.chown(folder, "nobody")
            options["user"] = "nobody"
        with Server(url, [PGBOUNCER, "config"], lambda: psycopg.connect(url).close(), **options):
            yield url


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    with (
        postgres_server(find_postgres(), "timezone=Asia/Tokyo") as database,
        pgbouncer(database.url) as url,
        redis_server() as broker,
        running_cluster(
            tmp_path_factory.mktemp("pgbouncer"), {"DATABASE_URL": url, "REDIS_URL": broker.url}
        ) as cluster,
    ):
        worker, site = cluster.launch("worker"), cluster.web()  # both would migrate
        await_running(worker)
        yield SimpleNamespace(site=site, database=database)


def test_it_plays_exports_backs_up_and_leaves_no_lock_behind(world):
    player = play_a_bot(world.site)
    assert len(player.get("/me/export")["matches"]) == 1
    assert world.site.run("backup", "all.gz").returncode == 0
    with psycopg.connect(world.database.url, autocommit=True) as direct:
        wait_for(lambda: not direct.execute("SELECT FROM pg_locks WHERE objsubid = 2").rowcount)


def test_a_frozen_database_behind_it_holds_no_request(world):
    (player,) = world.site.players(1)
    with frozen(world.database):
        player.get("/me", 503)
    wait_for(lambda: player.call("GET", "/me").status_code == 200)
