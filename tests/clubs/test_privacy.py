"""A private club shows nothing to outsiders. Its sockets are in tests/server/test_clubs.py."""

import json
import re

import pytest
from django.test import Client

from games.models import Tournament
from tests.support.client import Player
from tests.support.club import Club, notices
from tests.support.ladder import Ladder
from tests.support.mail import give_address, text_of
from tests.support.routes import all_routes

UNKNOWN = "A" * 12


class Secret(Club):
    """al's club with bo and dee in it, and something of every kind."""

    def __init__(self, time, al, bo):
        self.dee = Player("dee")
        super().__init__(al, [bo, self.dee], name="Hush Club", description="Hush", private=True)
        self.announce("Hush news")
        self.over = self.event([al, bo], name="Hush Cup", format="knockout", rated=True)
        self.over.order("start"), self.over.play_out(time)
        self.running = self.event([al, bo], name="Hush Open")
        self.running.order("start")
        self.coming = self.event([bo], name="Hush Next", starts_at="2030-07-01T12:00:00Z")
        self.league = Ladder.started(al, [al, bo], name="Hush League", club=self.id).id
        self.events = [each.id for each in (self.over, self.running, self.coming)]
        self.matches = [each.tables()[0]["match"] for each in (self.over, self.running)]
        self.matches.append(bo.create(club=self.id)["id"])

    def shown_in(self, text):
        return [
            x for x in ("Hush", self.id, self.league, *self.events, *self.matches) if x in str(text)
        ]


@pytest.fixture
def secret(time, al, bo):
    return Secret(time, al, bo)


def fetch(player, path, method="GET", body=None):
    """Pages by session, and the API by token."""
    client = Client()
    if player.user and not path.startswith("/api"):
        client.force_login(player.user)
    headers = {"Authorization": f"Bearer {player.token}"} if player.token else {}
    answer = client.generic(
        method, path, json.dumps(body) if body else "", "application/json", headers=headers
    )
    return answer.status_code, answer.getvalue().decode(errors="replace")


@pytest.mark.once
def test_every_route_answers_as_for_an_unknown_id(secret, cy, stranger):
    """Matches, histories, records, chat, reviews, standings, calendars, QR codes and the rest."""
    hidden = {"matches": secret.matches, "tournaments": secret.events[1:], "clubs": [secret.id]}
    hidden["leagues"] = [secret.league]
    turn = {"turn": 0, "steps": [{"do": "settle", "hill": "north"}]}
    tried = set()
    for pattern, _, route in all_routes():
        if not (
            about := re.match(r"(api/v1/)?(matches|tournaments|clubs|leagues)/<str:\w+>", pattern)
        ):
            continue
        rest = re.sub("<str:.*?>", "bo", re.sub("<int:.*?>", "1", pattern[about.end() :]))
        methods = route.callback.view_class().allowed_methods if about[1] else ["GET"]
        for method in set(methods) - {"HEAD", "OPTIONS"}:
            for outsider in (cy, stranger) if method == "GET" else (cy,):
                answers = set()
                for each in (UNKNOWN, *hidden[about[2]]):
                    path = f"/{about[1] or ''}{about[2]}/{each}{rest}"
                    body = turn if rest in ("/turns", "/turns/preview") else None
                    status, text = fetch(outsider, path, method, body)
                    answers.add((status, text.replace(each, "")))
                assert len(answers) == 1, (method, pattern)
                tried.add(about[2])
    assert tried == set(hidden)


def test_an_id_in_a_body_or_a_query_is_as_unknown(secret, cy):
    quick = cy.post("/quick-play", {"game": "antsy", "turn_seconds": 600})["id"]
    calls = [
        ("/matches", "club", secret.id, {"game": "antsy"}),
        ("/tournaments", "club", secret.id, {"game": "antsy", "name": "Mine"}),
        ("/reports", "match", secret.matches[0], {"player": "bo", "reason": "spam"}),
        ("/leagues", "club", secret.id, {"game": "antsy", "name": "Mine"}),
        (f"/matches/{quick}/switch", "to", secret.matches[2], {}),
    ]
    for path, field, hidden, body in calls:
        unknown = cy.post(path, {**body, field: UNKNOWN}, 404)
        assert cy.post(path, {**body, field: hidden}, 404) == unknown
    said = secret.dee.say({"id": secret.matches[1]}, "Hush")
    cy.post("/reports", {"player": "dee", "reason": "spam", "message": said["id"]}, 404)
    secret.join(cy, 404, code="wrong")
    for form in ("/tournaments/new/", "/matches/new/", "/speedy-ants/new/", "/leagues/new/"):
        assert fetch(cy, f"{form}?club={secret.id}")[0] == 404


@pytest.mark.once
@pytest.mark.parametrize(
    "paths",
    [
        pytest.param(["/api/v1/clubs", "/clubs/"], id="clubs"),
        pytest.param(["/api/v1/clubs?q=hush", "/clubs/?q=ush+c"], id="search"),
        pytest.param(
            ["/api/v1/tournaments", "/api/v1/tournaments?club={id}", "/tournaments/"], id="events"
        ),
        pytest.param(["/api/v1/matches", "/api/v1/matches?club={id}", "/lobby/"], id="matches"),
        pytest.param(["/api/v1/leagues", "/api/v1/leagues?club={id}", "/leagues/"], id="leagues"),
        pytest.param(["/players/bo/", "/api/v1/matches?player=bo"], id="profiles"),
        pytest.param(["/api/v1/players/bo/records"], id="records"),
    ],
)
def test_lists_show_it_to_members_alone(secret, cy, stranger, paths):
    cy.put("/me/relations/follow/bo")
    for path in (each.format(id=secret.id) for each in paths):
        for outsider in (cy, stranger):
            status, text = fetch(outsider, path)
            assert (status, secret.shown_in(text)) == (200, []), path
        assert secret.shown_in(fetch(secret.dee, path)[1]), path


def test_a_history_does_not_count_its_matches(secret, bo, cy):
    played = [each.get("/players/bo")["records"]["antsy"]["played"] for each in (bo, cy)]
    assert played == [1, 0]
    assert not secret.shown_in(cy.get("/players/bo/ratings/antsy"))


def test_its_link_shows_only_its_name_and_description(secret, cy):
    status, page = fetch(cy, f"{secret.path}/?code={secret.code}")
    assert (status, secret.shown_in(page)) == (200, ["Hush", secret.id])
    assert not re.search("Hush (news|Cup|Open|Next)|/players/bo", page)
    assert fetch(cy, f"{secret.path}/members/?code={secret.code}")[0] == 404
    secret.owner.put(f"{secret.path}/bans/cy")
    assert fetch(cy, f"{secret.path}/?code={secret.code}")[0] == 404
    assert not secret.shown_in(cy.get("/me/export"))


def test_an_applicant_learns_no_more_and_a_refusal_names_nothing(al, bo):
    club = Club(al, private=True, joining="request")
    club.join(bo, 404)
    assert club.join(bo, code=club.code)["size"] is None
    bo.get(f"{club.path}/members", 404), al.delete(f"{club.path}/requests/bo")
    assert notices(bo) == ["A club declined your request to join."]
    assert club.id not in str(bo.get("/notices"))


def test_an_invitation_reaches_no_outsider_by_notice_event_or_mail(time, post_office, secret, cy):
    give_address(secret.owner), give_address(secret.dee), give_address(cy)
    secret.coming.order("invitations", list="cy\ndee\ncy@example.org\nnew@example.org")
    give_address(newcomer := Player("new"))
    time.passes(hours=1)
    for outsider in (cy, newcomer):
        assert (outsider.inbox(), outsider.get("/events")["results"]) == ([], [])
    assert {each["To"] for each in post_office.received} - {"al@example.org"} == {"dee@example.org"}
    assert "invitation" in secret.dee.inbox()


def test_a_former_member_hears_no_more(time, secret, al, post_office, push_service, receiver):
    """By notice, mail, push, event stream or webhook, even of an event that they made."""
    dee = secret.dee
    secret.appoint(dee, "organiser"), give_address(dee)
    own = dee.post("/tournaments", {"name": "Hush Own", "game": "antsy", "club": secret.id}, 201)
    secret.events.append(own["id"]), secret.coming.join(dee)
    dee.post("/me/push", push_service.subscription(), 201)
    dee.post("/webhooks", {"url": receiver.url}, 201)
    secret.coming.order("message", text="Hush, not yet mailed"), time.passes(seconds=1)
    assert secret.shown_in(receiver.requests)
    cursor = dee.get("/events")["cursor"]
    receiver.requests.clear(), push_service.received.clear(), post_office.received.clear()

    secret.remove(dee)
    secret.announce("Hush more"), secret.coming.order("message", text="Hush again")
    secret.coming.order("cancel")
    Tournament.objects.filter(pk=own["id"]).update(starts_at=time.now, due_at=time.now)
    time.passes(hours=1), time.passes(hours=1)
    assert al.get(f"/tournaments/{own['id']}")["status"] == "cancelled"
    assert notices(dee) == ["You were removed from a club."]
    assert (dee.get(f"/events?after={cursor}")["results"], receiver.requests) == ([], [])
    [pushed], [mailed] = push_service.received, post_office.received
    assert not secret.shown_in([pushed, mailed["Subject"], text_of(mailed), dee.get("/notices")])
    assert not secret.shown_in(fetch(dee, f"/api/v1/events/stream?after={cursor}"))
    for path in ("/", "/inbox/", "/tournaments/", "/api/v1/tournaments?mine=true"):
        assert not secret.shown_in(fetch(dee, path)), path
    assert not secret.shown_in(dee.get("/me/export"))


def test_a_former_member_keeps_their_own_matches_only(secret, bo):
    secret.leave(bo)
    running = {"id": secret.matches[1]}
    assert bo.view(running)["status"] == "active"
    bo.get(f"/matches/{running['id']}/record"), bo.resign(running)
    bo.get(secret.running.path, 404), bo.get(secret.path, 404)


@pytest.mark.parametrize("path", ["/tournaments", "/leagues"])
def test_a_former_member_cannot_read_on_by_repeating_a_request(al, bo, path):
    club, key = Club(al, organisers=[bo], private=True), {"Idempotency-Key": "once"}
    body = {"name": "Cup", "game": "antsy", "club": club.id}
    assert bo.post(path, body, 201, key)["id"] == bo.post(path, body, 201, key)["id"]
    club.remove(bo)
    bo.post(path, body, 404, key)
