import re

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.support.accounts import solve
from tests.support.client import start
from tests.support.site import RemotePlayer, next_frame


@pytest.fixture(scope="module")
def players(site):
    return site.players(2)


def snapshot(socket):
    frame = next_frame(socket)
    assert frame["type"] == "snapshot"
    return frame["match"]


def test_each_viewer_gets_their_own_snapshot_after_every_change(site, players):
    al, bo = players
    viewers = [al, bo, RemotePlayer(site)]
    match = al.create()
    with al.socket(match) as als, bo.socket(match) as bos, site.socket(match) as anyones:

        def check():
            assert [snapshot(s) for s in (als, bos, anyones)] == [v.view(match) for v in viewers]

        check()
        bo.join(match)  # bo's socket was a spectator's until now
        check()
        for _ in range(3):
            (al if al.view(match)["legal_steps"] else bo).idle(match)
            check()
        bo.resign(match)
        check()


def test_a_bad_frame_gets_an_error_and_the_socket_stays_open(site, players):
    with site.socket(players[0].create()) as socket:
        snapshot(socket)
        for frame in ["{", "[" * 9000, b"\x00", '{"type": "grab"}', '{"type": "ping", "id": {}}']:
            socket.send(frame)
            assert next_frame(socket)["code"] == "invalid"
        socket.send('{"type": "ping", "id": 7}')
        assert next_frame(socket) == {"type": "pong", "id": 7}


@pytest.mark.parametrize("match_id", ["000000000000", "no%20such"])
def test_an_unknown_match_is_refused(site, match_id):
    with pytest.raises(InvalidStatus):
        site.socket({"id": match_id})


def test_a_bad_token_watches_and_is_told(site, players):
    match, _ = start(*players)
    with site.socket(match, Authorization="Bearer wrong") as socket:
        assert snapshot(socket)["state"]["hand"] is None
        assert next_frame(socket)["code"] == "unauthenticated"


@pytest.fixture
def session(site, request):
    """A signed-up browser's cookies, a way to post its forms, and a token of the same account."""
    with httpx.Client(base_url=site.url, trust_env=False) as browser:

        def submit(path, **form):
            browser.get("/accounts/signup/", follow_redirects=True)
            return browser.post(
                path, data={**form, "csrfmiddlewaretoken": browser.cookies["csrftoken"]}
            )

        name, password = request.node.name[:30], "tunnel-vision"
        submit(
            "/accounts/signup/",
            proof=solve(browser.get("/api/v1/proof").json()),
            username=name,
            email=f"{name}@example.org",
            password1=password,
            password2=password,
        )
        page = submit("/accounts/tokens/", label="test").text
        player = RemotePlayer(site, name, re.search(r'"(ant_[\w-]+)"', page)[1])
        player.revoke_path = re.search(r"/accounts/tokens/\d+/revoke/", page)[0]
        yield f"sessionid={browser.cookies['sessionid']}", submit, player


def test_a_cookie_counts_only_from_our_own_origin(site, players, session):
    cookie, _, player = session
    match, _ = start(player, players[0])
    for origin, sees_hand in [
        (site.url, True),
        ("http://evil.test", False),
        ("http://127.0.0.1:1", False),
    ]:
        with site.socket(match, Cookie=cookie, Origin=origin) as socket:
            assert (snapshot(socket)["state"]["hand"] is not None) == sees_hand


def test_revoking_or_signing_out_closes_the_socket(site, session):
    cookie, submit, player = session
    match = player.create()
    with (
        player.socket(match) as by_token,
        site.socket(match, Cookie=cookie, Origin=site.url) as by_cookie,
    ):
        for socket, path in [(by_token, player.revoke_path), (by_cookie, "/accounts/logout/")]:
            snapshot(socket)
            submit(path)
            with pytest.raises(ConnectionClosed, match="4401"):
                next_frame(socket)


def test_a_new_password_closes_other_browsers_sockets(site, session):
    _, submit, player = session
    with httpx.Client(base_url=site.url, trust_env=False) as other:
        token = other.get("/accounts/login/").cookies["csrftoken"]
        form = {"login": player.name, "password": "tunnel-vision", "csrfmiddlewaretoken": token}
        cookie = f"sessionid={other.post('/accounts/login/', data=form).cookies['sessionid']}"
    with site.socket(player.create(), Cookie=cookie, Origin=site.url) as socket:
        snapshot(socket)
        new = {"password1": "another-hill", "password2": "another-hill"}
        submit("/accounts/password/change/", oldpassword="tunnel-vision", **new)
        with pytest.raises(ConnectionClosed, match="4401"):
            next_frame(socket)


def test_signing_a_device_out_closes_its_socket(site, session):
    cookie, _, player = session
    keys = site.shell(
        "from accounts.tokens import issue_token\n"
        f"print(issue_token(User.objects.get(username={player.name!r}), 'keys'))"
    )
    owner = RemotePlayer(site, player.name, keys.strip())
    with site.socket(player.create(), Cookie=cookie, Origin=site.url) as socket:
        snapshot(socket)
        owner.delete(f"/me/sessions/{owner.get('/me/sessions')['results'][0]['id']}")
        with pytest.raises(ConnectionClosed, match="4401"):
            next_frame(socket)


def test_a_change_whose_broadcast_was_lost_still_arrives(site, players):
    match = players[0].create()
    with site.socket(match) as socket:
        snapshot(socket)
        site.shell(f"Match.objects.filter(pk={match['id']!r}).update(version=7)")
        assert snapshot(socket)["version"] == 7
