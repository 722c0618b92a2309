"""Clocks and notices on a real server, with its own Celery workers."""

import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.support.client import start, start_past_setup, start_with_turn_of
from tests.support.site import next_frame, running_site, wait_for

VERIFY = """
from allauth.account.models import EmailAddress
from accounts.models import User
User.objects.filter(username="{name}").update(email="a@example.org")
EmailAddress.objects.create(
    user=User.objects.get(username="{name}"), email="a@example.org", primary=True, verified=True
)
"""


@pytest.fixture(scope="module")
def pair(site):
    return site.players(2)


def test_notices_go_out_with_no_request_and_wait_for_a_mail_server(tmp_path, smtp, push_service):
    env = {
        "ANTSITE_EMAIL_URL": f"smtp://127.0.0.1:{smtp.port}",
        "ANTSITE_MAIL_DELAY": "1",
        "ANTSITE_OUTBOUND_ALLOW": "127.0.0.1",
    }
    smtp.stop()
    # A mail server that takes the call and never speaks.
    with running_site(tmp_path, env=env) as site:
        with socket.create_server(("127.0.0.1", smtp.port)) as mute:
            me, rival = site.players(2)
            site.shell(VERIFY.format(name=me.name))
            me.post("/me/push", push_service.subscription(), 201)
            match = start_with_turn_of(me, rival, turn_seconds=5)
            mute.settimeout(60)
            with mute.accept()[0]:
                wait_for(lambda: any("is over" in push["body"] for push in push_service.received))
        smtp.start()
        wait_for(lambda: smtp.received)
        assert [mail["Subject"] for mail in smtp.received] == [
            f"[Antsite] Your match against {rival.name} is over. You came 2nd."
        ]
        assert (me.view(match)["ended_by"], me.inbox()) == ("timeout", ["result"])


def test_my_socket_counts_turns_and_notices_until_my_account_goes(site):
    me, rival = site.players(2)
    with pytest.raises(InvalidStatus):
        site.connect("/ws/me")
    with site.connect("/ws/me", Authorization=f"Bearer {me.token}") as own:

        def until(my_turn, unread):
            counts = {"type": "counts", "my_turn": my_turn, "unread": unread, "table": None}
            while next_frame(own) != counts:
                pass

        until(0, 0)
        table = rival.create(invite=[me.name])
        until(0, 1)
        rival.resign(table)
        until(0, 0)
        match = start_with_turn_of(me, rival)
        until(1, 1)
        me.idle(match)
        until(0, 0)
        me.post("/me/delete", {"username": me.name})
        with pytest.raises(ConnectionClosed) as closed:
            until(-1, -1)
        assert closed.value.rcvd.code == 4401


def test_a_socket_hears_only_of_its_own_rooms_chat(site, pair):
    match, _ = start(*pair)
    (fan,) = site.players(1)
    with pair[0].socket(match) as playing, site.socket(match) as watching:
        next_frame(playing), next_frame(watching)
        fan.say(match, "Go"), pair[1].say(match, "Hello"), fan.say(match, "Go on")
        assert next_frame(playing) == {"type": "chat", "room": "players"}
        assert [next_frame(watching)["room"] for _ in range(2)] == ["spectators"] * 2


def test_matches_that_end_at_once_are_each_rated_once_and_recompute_alike(site):
    me, *rivals = site.players(7)
    matches = [start_past_setup(me, rival, rated=True)[0] for rival in rivals]
    losers = [me if number % 2 else rival for number, rival in enumerate(rivals)]
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda loser, match: loser.resign(match), losers, matches))
    assert me.get(f"/players/{me.name}")["ratings"]["antsy"]["games"] == 6
    result = site.run("recompute_ratings")
    assert "Antsy: 0 ratings changed" in result.stdout
    assert "100%" in result.stderr
