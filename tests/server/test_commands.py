"""What a host sees."""

import signal
import socket
import stat

import pytest

from tests.support.site import PATIENCE, RemotePlayer, Site, only_line, running_site


@pytest.fixture
def idle_port():
    """Ours, and refusing connections."""
    with socket.socket() as holder:
        holder.bind(("127.0.0.1", 0))
        yield holder.getsockname()[1]


@pytest.mark.once
@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "mysql://ant:hunter2@127.0.0.1/ants"),
        ("DATABASE_URL", "postgres://ant:hunter2@127.0.0.1:port/ants"),
        ("DATABASE_URL", "postgres://ant:hunter2@127.0.0.1:{port}/ants"),
        ("DATABASE_URL", "postgres://127.0.0.1:{port}/" + "a" * 64),
        ("REDIS_URL", "127.0.0.1"),
        ("REDIS_URL", "redis://:hunter2@127.0.0.1:{port}/0"),
        ("ANTSITE_PUBLIC_URL", "ants.example.org"),
        ("ANTSITE_EMAIL_URL", "mail.example.org"),
        ("ANTSITE_DATA_DIR", "/dev/null/ants"),
    ],
)
def test_a_bad_setting_gets_one_line_that_names_it(tmp_path, idle_port, name, value):
    line = only_line(
        Site(tmp_path).run("serve", "--port", "0", **{name: value.format(port=idle_port)})
    )
    assert name in line
    assert "hunter2" not in line


@pytest.mark.once
def test_a_taken_port_gets_one_line(site):
    assert f"Port {site.port} is already in use" in only_line(
        site.run("serve", "--port", str(site.port))
    )


@pytest.mark.once
def test_more_workers_need_redis(tmp_path):
    assert "needs Redis" in only_line(Site(tmp_path).run("serve", "--port", "0", "--workers", "2"))


def test_create_player_makes_all_or_none(site):
    name, token = site.run("create_player", "Robbie", "--bot").stdout.split()
    me = RemotePlayer(site, name, token).get("/me")
    assert (me["username"], me["is_bot"]) == ("Robbie", True)
    assert "taken" in only_line(site.run("create_player", "Newcomer", "robbie"))
    assert site.run("create_player", "Newcomer").returncode == 0


def test_it_is_safe_by_default(site):
    for path in [site.folder / "data/secret_key", *site.folder.glob("data/*.sqlite3*")]:
        assert stat.S_IMODE(path.stat().st_mode) == 0o600
    assert "DEBUG" not in site.http.get(f"{site.url}/nowhere/").text
    assert site.http.get(site.url, headers={"Host": "evil.test"}).status_code == 400


@pytest.mark.once
def test_a_public_url_is_served_and_used_in_mail(tmp_path):
    with running_site(tmp_path, env={"ANTSITE_PUBLIC_URL": "http://Ants.test:80/"}) as site:
        url, headers = f"{site.url}/accounts/password/reset/", {"Host": "ants.test"}
        token = site.http.get(url, headers=headers).cookies["csrftoken"]
        form = {"email": "nobody@example.org", "csrfmiddlewaretoken": token}
        assert site.http.post(url, data=form, headers=headers).status_code == 302
        assert "http://ants.test/accounts/signup/" in site.output


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_stops_it_cleanly_with_a_socket_open(own_site, stop):
    (player,) = own_site.players(1)
    with player.socket(player.create(bots=["easy"])):
        own_site.process.send_signal(stop)
        assert own_site.process.wait(PATIENCE) == 0
