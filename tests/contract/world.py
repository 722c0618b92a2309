"""Real players, matches and tournaments, and how they are mixed into generated requests."""

from datetime import timedelta
from itertools import count
from unittest.mock import patch

from django.utils import timezone

from accounts.tokens import issue_token
from games.outbound.vapid import public_key
from tests.speedy_ants.support.daily import raced
from tests.support.client import Player, against_bots, start, start_with_turn_of
from tests.support.club import Club
from tests.support.event import Event
from tests.support.hall import Hall
from tests.support.ladder import Ladder
from tests.support.series import Repeating, starting_tomorrow
from tests.support.table import LiveTable

NOWHERE = "https://receiver.invalid/hook"  # a reserved name, besides the stubbed resolver


class World:
    def __init__(self):
        me, bo, cy = (Player(name) for name in ("the_caller", "bo", "cy"))
        self.caller, self.own_token_id = me, me.user.tokens.get().pk
        with patch("games.core.chance.secrets") as secrets:  # the same deals in any run
            secrets.token_hex.side_effect = (f"{number:064x}" for number in count())
            events, matches = _events(me, bo, cy), _matches(me, bo, cy)
        series = [Repeating(each, **starting_tomorrow()) for each in (me, cy)]
        leagues = Ladder.started(me, [me, bo]), Ladder(me, [bo, cy])
        own = Club(me, [bo], joining="request")
        clubs = [own, Club(cy, [me, bo]), Club(cy, private=True)]
        own.join(cy), own.announce("Hello")
        issue_token(me.user, "spare")
        self.spare_token_id = me.user.tokens.latest("pk").pk
        me.post("/me/bots", {"username": "the_bot"}, 201)
        app = me.post("/me/apps", {"name": "App", "redirect_uris": [NOWHERE]}, 201)
        webhook = me.post("/webhooks", {"url": NOWHERE}, 201)  # after the last sweep
        puzzle = me.get("/puzzles/daily")
        # By how a path starts: what it may be about, as values for its parameters and fields.
        self._subjects = {
            "matches/{id}": [_about_match(me.view(match)) for match in matches],
            "tournaments/{id}": [_about_event(event.view()) for event in events],
            "daily-race/runs/{id}": [{"id": raced(each)["id"]} for each in (me, bo)],
            "series}": [starting_tomorrow()],
            "series/{id}": [{**each.first, "id": each.id} for each in series],
            "leagues/{id}": [{"id": each.id, "season": 1, "division": 1} for each in leagues],
            "clubs/{id}": [{"id": club.id} for club in clubs],
            "webhooks/{id}": [{"id": webhook["id"]}],
            "me/tokens/{id}": [{"id": self.spare_token_id}],
            "me/bots/{username}": [{"username": "the_bot"}],
            "lessons/{name}": [{"name": "lay", "steps": [{"do": "move_bug", "to": "dig"}]}],
            "puzzles/{id}": [{"id": puzzle["id"], "steps": puzzle["legal_steps"][:1]}],
            "rulesets/{name}": [{"name": "antsy-1"}],
        }
        self._anywhere = {
            **dict.fromkeys(("username", "player", "q", "list"), "bo"),
            **dict.fromkeys(("url", "endpoint"), NOWHERE),
            "invite": ["bo"],
            "match": matches[0]["id"],
            "tournament": events[0].id,
            "club": own.id,
            "client_id": app["client_id"],
            "redirect_uris": [NOWHERE],
            "keys": {"p256dh": public_key(), "auth": "A" * 22},
            "time_zone": "Europe/Oslo",
        }

    def subjects_of(self, path):
        start = path.removeprefix("/api/v1/").partition("}")[0] + "}"
        return [self._anywhere | subject for subject in self._subjects.get(start, [{}])]

    def mix_in(self, case, subject, chance):
        """Only replaces what was generated, and leaves enough of that to try each limit."""
        share = chance.choice((1, 0.5))
        for part in (case.path_parameters, case.query, case.body):
            for name in sorted(part) if isinstance(part, dict) else ():
                if name in subject and chance.random() < share:
                    part[name] = subject[name]
        if "wait" in case.query:
            case.query["wait"] = 0
        if "/me/tokens/" in case.path and _is_number(case.path_parameters["id"], self.own_token_id):
            case.path_parameters["id"] = self.spare_token_id
        if case.path.endswith("/me/delete") and self.caller.name in str(case.body).lower():
            case.body = {"username": "bo"}


def _matches(me, bo, cy):
    finished, race = start_with_turn_of(me, bo, rated=True), LiveTable.racing(me, bo)
    bo.resign(finished)
    race.grab(me)
    race.wait(1)  # its sweep also settles the tournaments
    my_move = start_with_turn_of(me, bo)
    bo.say(my_move, "Hello")
    waiting = me.create(invite=["bo"], seats=3), bo.create(invite=[me.name])
    others = finished, race.match, start(bo, cy)[0], against_bots(me)
    return [my_move, start_with_turn_of(bo, me), *waiting, *others]


def _events(me, bo, cy):
    over = Event.started(me, [me, bo], format="knockout")
    over.decide(over.tables()[0])
    soon = (timezone.now() + timedelta(minutes=25)).isoformat()
    unstarted = Event(me, [me, bo, cy], game="speedy_ants", check_in=True, starts_at=soon)
    hall = Hall.started(me, ["bo", "Ada"])
    return [Event.started(me, [me, bo, cy]), unstarted, over, Event(cy), hall]


def _about_match(match):
    return {"id": match["id"], "turn": match["turn"], "steps": match["legal_steps"][:1]}


def _about_event(event):
    about = {"id": event["id"], "round": 1}
    if event["in_person"]:
        about |= {"table": 1, "places": {"bo": 1, "Ada": 2}}
    elif event["rounds"] and (table := event["rounds"][0]["tables"][0])["places"]:
        about |= {"match": table["match"], "places": dict.fromkeys(table["players"], 1)}
    return about


def _is_number(value, number):
    return str(value).lstrip("0") == str(number)
