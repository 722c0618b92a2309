"""Every client of PostgreSQL and Redis checks the certificate, and the name in it."""

import os
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import pytest
import redis
import trustme

from antsite import environment
from antsite.environment import SetupError
from scripts.with_services import Server, find_postgres, free_port, postgres_server
from tests.production.cluster import play_a_bot, running_cluster
from tests.support.site import ROOT, Site, only_line

# Each on its own, since `serve` stops at the first that is refused.
EVERY_REDIS_CLIENT = """
import asyncio, django, sys
django.setup()
from channels.layers import get_channel_layer
from django.core.cache import cache
from antsite.celery import app
from antsite.hosting.redis.client import redis_client

for connect in (redis_client().ping, cache.clear, app.connection().connect):
    try:
        connect()
    except Exception as error:
        print(error, file=sys.stderr)
asyncio.run(get_channel_layer().group_add("group", "channel"))
"""


@pytest.fixture(scope="module")
def servers():
    """Their certificate names `localhost`, and not its address."""
    authority, port = trustme.CA(), free_port()
    with TemporaryDirectory() as folder:
        ca, own = Path(folder, "authority.pem"), Path(folder, "server.pem")
        authority.cert_pem.write_to_path(ca)
        authority.issue_cert("localhost").private_key_and_cert_chain_pem.write_to_path(own)
        own.chmod(0o600)
        if os.geteuid() == 0:
            shutil.chown(folder, "nobody")
            shutil.chown(own, "nobody")
        url = f"rediss://:a,b@localhost:{port}/0"
        command = ["redis-server", "--bind", "127.0.0.1", "--port", "0", "--tls-port", port]
        command += ["--tls-cert-file", own, "--tls-key-file", own, "--tls-auth-clients", "no"]
        command += ["--save", "", "--requirepass", "a,b"]
        tls = ("ssl=on", f"ssl_cert_file={own}", f"ssl_key_file={own}")
        with (
            Server(url, command, redis.Redis.from_url(url, ssl_ca_certs=ca).ping, cwd=folder),
            postgres_server(find_postgres(), *tls) as database,
        ):
            named = database.url.replace("127.0.0.1", "localhost")
            yield SimpleNamespace(ca=ca, redis=url, postgres=named)


@pytest.mark.services
def test_a_site_runs_with_a_private_authority(servers, tmp_path):
    env = {
        "DATABASE_URL": f"{servers.postgres}?sslmode=require&sslrootcert={servers.ca}",
        "REDIS_URL": f"{servers.redis}?ssl_ca_certs={servers.ca}&db=3&ssl_cert_reqs=CERT_REQUIRED",
        "ANTSITE_RATE_LIMITS": "on",
    }
    with running_cluster(tmp_path, env) as cluster:
        (site := cluster.machine()).start()
        play_a_bot(site)
        assert "Redis" not in site.output
    # As one of the system's own.
    env = {"DATABASE_URL": f"{servers.postgres}?sslmode=require", "REDIS_URL": servers.redis}
    assert site.run("create_player", "al", SSL_CERT_FILE=str(servers.ca), **env).returncode == 0


@pytest.mark.services
@pytest.mark.parametrize("fault", ["unknown authority", "another name"])
def test_a_false_certificate_is_refused(servers, tmp_path, fault):
    postgres, broker = f"{servers.postgres}?sslmode=require", servers.redis
    if fault == "another name":
        postgres = f"{postgres.replace('localhost', '127.0.0.1')}&sslrootcert={servers.ca}"
        broker = f"{broker.replace('localhost', '127.0.0.1')}?ssl_ca_certs={servers.ca}"
    refusal = only_line(Site(tmp_path).run("create_player", "al", DATABASE_URL=postgres))
    assert "DATABASE_URL" in refusal
    assert "certificate" in refusal
    python = Site(tmp_path, {"REDIS_URL": broker, "PYTHONPATH": str(ROOT)}, [sys.executable])
    said = python.run("-c", EVERY_REDIS_CLIENT).stderr
    assert sum("certificate verify failed" in line for line in said.splitlines()) == 4, said


@pytest.mark.parametrize(
    ("query", "env", "mode"),
    [
        ("", {}, None),
        ("sslmode=disable", {}, "disable"),
        ("sslmode=require", {}, "verify-full"),
        ("sslrootcert=own.pem", {}, "verify-full"),
        ("", {"PGSSLMODE": "require"}, "verify-full"),
        ("sslmode=verify-ca", {}, "verify-full"),  # anybody can get a public authority's
        ("sslmode=verify-ca&sslrootcert=own.pem", {}, "verify-ca"),
    ],
)
def test_asking_postgres_for_tls_means_verifying(monkeypatch, query, env, mode):
    monkeypatch.setattr(os, "environ", {"DATABASE_URL": f"postgres://db/ants?{query}", **env})
    assert environment.postgres()["OPTIONS"].get("sslmode") == mode


@pytest.mark.parametrize(
    ("url", "complaint"),
    [
        ("redis://host/0?socket_timeout=5", "the option socket_timeout"),
        ("redis://host/0?password=hunter2", "the option password"),
        ("redis://ant:12?hunter2@host/0", "an unknown option"),
        ("redis://host?db=one", "database number"),
        ("redis://host/0?ssl_ca_certs=own.pem", "begin with rediss://"),
        ("rediss://host/0?ssl_cert_reqs=none", "cannot relax ssl_cert_reqs"),
        ("rediss://host/0?ssl_check_hostname=false", "cannot relax ssl_check_hostname"),
        ("rediss://host/0?ssl_ca_certs=missing.pem", "Cannot read 'missing.pem'"),
    ],
)
def test_an_option_that_redis_cannot_take_is_named(monkeypatch, url, complaint):
    monkeypatch.setenv("REDIS_URL", url)
    with pytest.raises(SetupError, match=complaint) as refusal:
        environment.redis()
    assert "hunter2" not in str(refusal.value)
