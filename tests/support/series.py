"""A series, as those who run it reach it through the API."""

from datetime import timedelta

from django.utils import timezone

from tests.support.event import Event

# The stopped clock of tests says Monday, 3 June 2030, 12:00 UTC.
THURSDAYS = {
    "name": "Club night",
    "game": "antsy",
    "starts_at": "2030-06-06T19:30",
    "time_zone": "Europe/Berlin",
}


def starting_tomorrow():
    start = (timezone.now() + timedelta(days=1)).isoformat()
    return THURSDAYS | {"starts_at": start, "time_zone": "UTC"}


class Repeating:
    def __init__(self, runner, **fields):
        made = runner.post("/series", THURSDAYS | fields, 201)
        self.runner, self.id, self.first = runner, made["id"], made["dates"][0]
        self.path = f"/series/{self.id}"

    def view(self):
        return self.runner.get(self.path)

    def order(self, route, expect=200, **body):
        return self.runner.post(f"{self.path}/{route}", body, expect)

    def edit(self, expect=200, **changes):
        return self.runner.call("PATCH", self.path, changes, expect=expect).json()

    def on(self, date):
        return next(each for each in self.view()["dates"] if each["date"] == date)

    def made(self):
        """Each event's date and start, oldest first."""
        events = self.runner.get(f"{self.path}/events")["results"]
        return [(each["date"], each["starts_at"][:16]) for each in events][::-1]

    def event(self, date, entrants=()):
        event = Event.__new__(Event)
        event.director, event.id, event.players = self.runner, self.on(date)["tournament"], {}
        event.path = f"/tournaments/{event.id}"
        for player in entrants:
            event.join(player)
        return event
