"""A private club's sockets."""

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.support.club import Club
from tests.support.site import next_frame

_GIVE_PASSWORD = """from accounts.models import User
User.objects.filter(username="{}").update(password="any")"""


def test_only_members_and_players_hold_a_private_clubs_sockets(site):
    owner, player, watcher, outsider = site.players(4)
    club = Club(owner, [player, watcher], private=True)
    event = club.event([owner, player])
    event.order("start")
    match = {"id": event.tables()[0]["match"]}
    paths = f"/ws/matches/{match['id']}", f"/ws/tournaments/{event.id}"

    def connect(path, who):
        return site.connect(path, **({"Authorization": f"Bearer {who.token}"} if who else {}))

    with (
        connect(paths[0], watcher) as watching,
        connect(paths[1], watcher) as following,
        player.socket(match) as playing,
    ):
        for socket in (watching, following, playing):
            next_frame(socket)
        club.remove(watcher)
        for socket in (watching, following):
            with pytest.raises(ConnectionClosed, match="4401"):
                next_frame(socket)
        club.remove(player), owner.resign(match)
        assert next_frame(playing)["match"]["status"] != "active"
    for path in (*paths, f"/ws/matches/{'A' * 12}"):
        for who in (watcher, outsider, None):
            with pytest.raises(InvalidStatus, match="403"):
                connect(path, who)


def test_a_club_that_turns_safe_closes_outsiders_sockets(site):
    owner, player, watcher, outsider = site.players(4)
    site.shell(_GIVE_PASSWORD.format(owner.name))
    club = Club(owner, [player, watcher, outsider])
    event = club.event([owner, player])
    event.order("start")
    match = {"id": event.tables()[0]["match"]}
    with (
        watcher.socket(match) as member,
        outsider.socket(match) as former,
        site.connect(f"/ws/tournaments/{event.id}") as visitor,
    ):
        for socket in (member, former, visitor):
            next_frame(socket)
        club.leave(outsider)
        owner.put(f"{club.path}/safe-mode", {"on": True})
        for socket in (former, visitor):
            with pytest.raises(ConnectionClosed, match="4401"):
                next_frame(socket)
        owner.resign(match)
        assert next_frame(member)["match"]["status"] != "active"
