"""A planned stop, over real sockets."""

from contextlib import ExitStack

from tests.server.speedy_ants.test_daily import connect, send, until
from tests.speedy_ants.support.racer import BRISK, Racer, begin
from tests.support.client import start


def test_a_stop_with_a_restart_in_it(own_site):
    al, bo, cy, di = own_site.players(4)
    with ExitStack() as sockets:

        def sit(player, match):
            return Racer(sockets.enter_context(player.socket(match)))

        running, (racer, _) = begin(sit, al, bo)
        racer.until(phase="race")
        said = own_site.shell("call_command('announce', '--stop=now', '--until=1h')")
        assert "Races under way: 1." in said
        waiting, _ = start(cy, di, **BRISK)
        assert sit(cy, waiting).until(phase="queued")["stopped_until"]
        with connect(di, di.post("/daily-race/runs", {}, 201)) as daily:
            send(daily, "ready")
            assert until(daily, "error")["code"] == "planned_stop"
        racer.grab(), racer.next("verdict"), al.resign(running)
        assert "last race has ended" in own_site.shell("call_command('announce', '--wait')")

        own_site.kill(), own_site.start()
        racers = [sit(player, waiting) for player in (cy, di)]
        assert racers[0].match["state"]["phase"] == "queued"
        own_site.shell("call_command('announce', '--end=1')")
        for each in racers:
            each.until(phase="ready"), each.send("ready")
        assert racers[0].until(phase="race")["left"] == []
