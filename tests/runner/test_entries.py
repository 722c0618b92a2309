"""Which events a bot enters. The site is this process, so that its clock can be moved."""

from datetime import timedelta

import pytest

from games.models import Series
from games.runner.entries import Entries
from games.runner.site import Refused, Site
from tests.runner.conftest import limits
from tests.support.client import Player

pytestmark = pytest.mark.once


class SiteHere(Site):
    def __init__(self, player, time):
        super().__init__("http://site.test", player.token)
        self._player, self._time = player, time

    def call(self, method, path, body=None):
        answer = self._player.call(method, path, body)
        if answer.status_code >= 400:
            raise Refused(answer.status_code, answer.json()["detail"], answer.json()["code"])
        return answer.json()

    def _now(self):
        return self._time.now.timestamp()


@pytest.fixture
def robot(fresh):
    return Player("robot", is_bot=True)


@pytest.fixture
def entries(robot, time):
    def make(options="", named=(), enters_any=False):
        made = Entries(SiteHere(robot, time), limits(options), enters_any=enters_any)
        made.enter_named(named)
        return made

    return make


@pytest.fixture
def create(al, time):
    def make(kind="tournaments", in_hours=None, **fields):
        terms = {"name": "Cup", "game": "antsy", "allow_bots": True, "turn_seconds": 600, **fields}
        if in_hours:
            terms["starts_at"] = (time.now + timedelta(hours=in_hours)).isoformat()
        return f"/{kind}/{al.post(f'/{kind}', terms, 201)['id']}"

    return make


def state(robot, path):
    return (robot.get(path)["you"] or {}).get("state")


def test_what_its_author_names_is_entered_whatever_the_limits(robot, entries, create):
    coded, league = create(private=True, entry_code="ants"), create("leagues")
    entries("--seats 4", [f"http://site.test{coded}/?code=ants", league.rpartition("/")[2]])
    assert state(robot, coded) == "entered"
    assert len(robot.get("/leagues?mine=true")["results"]) == 1
    with pytest.raises(ValueError, match="not an Antsy event"):
        entries(named=[create(game="speedy_ants")])


def test_it_enters_each_event_of_a_series_and_checks_in(robot, entries, create, time):
    series = create("series", in_hours=1, repeat="daily", days_ahead=1, check_in=True)
    following = entries(named=[series])
    for _ in range(2):
        time.passes(seconds=1), following.look()
        dates = robot.get(series)["dates"]
        event = next(f"/tournaments/{d['tournament']}" for d in dates if d["status"] == "open")
        assert (state(robot, event), robot.get(event)["you"]["checked_in"]) == ("entered", False)
        time.passes(minutes=31), following.look()
        assert robot.get(event)["you"]["checked_in"]
        time.passes(hours=1), time.passes(hours=22, minutes=29)


def test_a_series_that_has_gone_keeps_it_from_no_other_event(robot, entries, create):
    following = entries(named=[create("series", in_hours=1000)], enters_any=True)
    Series.objects.all().delete()
    listed = create()
    following.look()
    assert state(robot, listed) == "entered"


def test_it_enters_listed_events_within_its_limits_and_stays_out_once_withdrawn(
    robot, entries, create
):
    listed = create()
    others = [create(turn_seconds=30), create(allow_bots=False), create(entry_code="ants")]
    entries("--min-turn-seconds 60", enters_any=True).look()
    assert [state(robot, each) for each in (listed, *others)] == ["entered", None, None, None]
    robot.post(f"{listed}/withdraw")
    entries(enters_any=True).look()
    assert state(robot, listed) == "withdrawn"


@pytest.mark.parametrize(
    ("options", "is_accepted"),
    [
        ("--from al --max-matches 2", True),
        ("--min-turn-seconds 601", False),
        ("--max-matches 1", False),
        ("--only bots", False),
        ("--only people", False),
    ],
)
def test_its_limits_hold_for_tournaments(al, robot, entries, create, options, is_accepted):
    robot.create()
    invited, listed = create(private=True), create()
    al.post(f"{invited}/invitations", {"list": robot.name})
    entries(options, enters_any=True).look()
    wanted = ("entered", "entered") if is_accepted else ("withdrawn", None)
    assert (state(robot, invited), state(robot, listed)) == wanted
