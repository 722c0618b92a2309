"""Daily runs, played through the actions that their socket calls."""

from uuid import uuid4

from django.utils import timezone

from games.speedy_ants.daily import running
from games.speedy_ants.rules.daily import DAILY_ANTS, credited
from games.speedy_ants.rules.timing import Attempt


def play(run_id, ants=DAILY_ANTS, ms=1500, wrong=(), **timing):
    """Returns the tables that it saw."""
    holder, now, seen = uuid4(), timezone.now(), []
    running.sit_down(run_id, holder, uuid4(), now, now)
    for number in range(ants):
        seen.append(table := running.position_of(running.reveal_ant(run_id, holder, now)).table)
        attempt = Attempt(table.round, table.target(0) + (number in wrong), 0, ms, **timing)
        running.decide(run_id, holder, credited(attempt), now, void=False)
    running.stand_up(run_id, holder, now, is_outage=False)
    return seen


def raced(player, ms=1500, wrong=(), **body):
    run = player.post("/daily-race/runs", body, 201)
    play(run["id"], ms=ms, wrong=wrong)
    return player.get(f"/daily-race/runs/{run['id']}")


def play_at(site, run, **how):
    """On a real server, to spare a test the pauses."""
    site.shell(f"from {__name__} import play; play({run['id']!r}, **{how})")
