"""A private club's sockets."""

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.support.club import Club
from tests.support.site import next_frame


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
