"""Starting a second `serve`, and killing the first."""

import os
import signal
import socket
from contextlib import suppress

import pytest

from tests.support.services import HAS_SERVICES
from tests.support.site import only_line, running_site, wait_for


def is_free(port):
    with suppress(OSError), socket.create_server(("127.0.0.1", port)):
        return True
    return False


def test_a_second_serve_on_one_data_directory_is_refused(tmp_path):
    # With both PostgreSQL and Redis it is allowed, as tests/server/speedy_ants shows.
    with running_site(tmp_path, env={"REDIS_URL": ""}) as site:
        refusal = only_line(site.run("serve", "--port", "0"))
        assert f"Another `antsite serve` is using {tmp_path / 'data'}" in refusal
        if not HAS_SERVICES:
            assert site.run("backup", "running.gz").returncode == 0
        site.kill()
        site.start()


@pytest.mark.services
def test_workers_end_with_a_killed_parent_and_free_the_port(tmp_path):
    with running_site(tmp_path, "--workers", "2") as site:
        (player,) = site.players(1)
        with player.socket(player.create(bots=["easy"])):
            os.kill(site.process.pid, signal.SIGKILL)
            wait_for(lambda: is_free(site.port))
