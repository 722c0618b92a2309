"""What a release stored opens, whole. Each folder here was written by the commit that names it."""

import gzip
import json
from pathlib import Path

import psycopg
import pytest

from tests.support.services import HAS_SERVICES, own_services
from tests.support.site import RemotePlayer, Site

RELEASES = [path.parent for path in Path(__file__).parent.glob("*/site.json.gz")]
# The site has been down since, and gives that time back.
MOVED_BY_DOWNTIME = ("deadline", "version")


def unpacked(path):
    return gzip.decompress(path.read_bytes())


def from_database(release, site):
    if HAS_SERVICES:
        with psycopg.connect(site.env["DATABASE_URL"]) as database:
            database.execute(unpacked(release / "postgres.sql.gz"))
    else:
        (site.folder / "data").mkdir()
        (site.folder / "data/antsite.sqlite3").write_bytes(unpacked(release / "antsite.sqlite3.gz"))


def from_backup(release, site):
    """Over empty tables of another age, which must go."""
    assert site.run("migrate", "accounts").returncode == 0
    restored = site.run("restore", release / "backup.gz")
    assert restored.returncode == 0, restored.stderr


def assert_kept(then, now, path):
    """Answers may gain fields."""
    if isinstance(then, dict):
        for name in then.keys() - MOVED_BY_DOWNTIME:
            assert_kept(then[name], now[name], f"{path} {name}")
    elif isinstance(then, list):
        for index, pair in enumerate(zip(then, now, strict=True)):
            assert_kept(*pair, f"{path} {index}")
    else:
        assert now == then, path


@pytest.mark.parametrize("fill", [from_database, from_backup])
@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_a_stored_site_opens_and_plays_on(tmp_path, release, fill):
    stored = json.loads(unpacked(release / "site.json.gz"))
    with own_services() as services:
        site = Site(tmp_path, {**services, "ANTSITE_SECRET_KEY": stored["secret_key"]})
        fill(release, site)
        players = {name: RemotePlayer(site, name, key) for name, key in stored["tokens"].items()}
        reader, running = players[stored["reader"]], {"id": stored["running"]}
        try:
            site.start()
            for path, answer in stored["answers"].items():
                assert_kept(answer, reader.get(path), path)
            for path, key, body, made in stored["created"]:
                assert reader.post(path, body, 201, {"Idempotency-Key": key})["id"] == made
            reader.get(f"/matches/{stored['reviewed']}/review")

            recomputed = site.run("recompute_ratings").stdout.splitlines()
            assert recomputed == ["Antsy: 0 ratings changed", "Speedy Ants: 0 ratings changed"]

            before = reader.view(running)
            mover = players[before["players"][before["state"]["to_move"]]["username"]]
            assert mover.idle(running)["turn"] == before["turn"] + 1
            assert "Traceback" not in site.output, site.output
        finally:
            site.kill()
