"""What the site promises of every game that is installed."""

import json
from copy import deepcopy

import pytest
from django.conf import settings

from games.actions.matches.rerating import recompute_ratings
from games.core.registry import GAMES
from games.outbound.broadcast import SPECTATOR, match_changed_message
from games.queries.match import load_match
from games.records.fields import BadRecord
from games.records.format import sealed
from games.records.verify import replays_of, verify
from tests.games.playing import begin, sit_down
from tests.support.event import Event


@pytest.fixture(params=GAMES)
def game(request):
    return GAMES[request.param]


def places_in(match):
    return {player["username"]: player["place"] for player in match["players"]}


def test_a_table_fills_and_starts(game, al, bo, cy):
    assert "seats" in al.create(400, game=game.name, seats=game.seats[-1] + 1)["fields"]
    table = al.create(game=game.name)
    assert (table["status"], table["state"], table["ruleset"]) == ("open", None, game.ruleset)
    assert table["options"] == {name: option.default for name, option in game.options.items()}
    assert [each["id"] for each in bo.get(f"/matches?game={game.name}")["results"]] == [table["id"]]
    match = bo.join(table)
    assert (match["status"], match["game"]) == ("active", game.name)
    assert [player["seat"] for player in match["players"]] == [0, 1]
    assert cy.join(table, 409)["code"] == "match_full"


def test_another_games_options_are_refused(game, al):
    other = next(each for each in GAMES.values() if each is not game)
    name, option = next(iter(other.options.items()))
    refusal = al.create(400, game=game.name, options={name: option.default})
    assert list(refusal["fields"]) == [f"options.{name}"]


def test_quick_play_seats_two_together(game, al, bo):
    first, second = (each.post("/quick-play", {"game": game.name}) for each in (al, bo))
    assert (second["id"], second["game"], len(second["players"])) == (first["id"], game.name, 2)


def test_its_pages_open(game, time, browser, al, bo):
    match = begin(game, time, al, bo).match
    assert f"{game.label} · Antsite</title>" in browser.get(f"/matches/{match['id']}/").text
    for path in ("/matches/", "/players/al/", "/leaderboards/", "/tournaments/new/"):
        assert game.label in browser.get(path).text.partition("<main")[2].partition("</main")[0]
    assert f"{game.label} rules</a>" in browser.get("/lobby/").text


def test_a_rated_match_is_played_to_its_end_and_its_record_verifies(game, time, al, bo, stranger):
    table = begin(game, time, al, bo, rated=True)
    table.play()
    match = stranger.view(table.match)
    assert (match["status"], match["rated"]) == ("finished", True)
    winner, loser = sorted(match["players"], key=lambda player: player["place"])
    assert winner["rating_after"] > winner["rating_before"] == loser["rating_before"]
    assert loser["rating_after"] < loser["rating_before"]
    profile = stranger.get(f"/players/{winner['username']}")
    assert profile["records"][game.name] == {"played": 1, "won": 1}
    assert [name for name, rating in profile["ratings"].items() if rating["games"]] == [game.name]
    assert recompute_ratings(game.name) == 0

    path, replays = f"/matches/{match['id']}", replays_of(settings.GAMES)
    assert stranger.get(f"{path}/states/{match['turn']}")["state"] == match["state"]
    record = stranger.get(f"{path}/record")
    assert verify(record, replays, table.match["seed_hash"]) == (True, [])
    forged = deepcopy(record)
    forged["result"]["places"].reverse()
    with pytest.raises(BadRecord, match="places"):
        verify(sealed(forged), replays)


def test_what_one_seat_sees_reaches_nobody_else(game, time, al, bo, stranger):
    table = begin(game, time, al, bo)
    table.play(2)
    if game.is_live:
        table.table.grab(al, miss_by=1)  # a secret until the verdict
    loaded, path = load_match(table.match["id"]), f"/matches/{table.match['id']}"
    own = game.private_view(loaded.position, loaded.number_of(al.user.pk))
    assert own.items() <= al.view(table.match)["state"].items()

    public = stranger.view(table.match)["state"]
    assert all(public[name] != value for name, value in own.items())
    rivals = game.private_view(loaded.position, loaded.number_of(bo.user.pk))
    frames = match_changed_message(loaded)["frames"]
    for viewer, key, expected in [
        (stranger, SPECTATOR, public),
        (bo, str(bo.user.pk), {**public, **rivals}),
    ]:
        assert viewer.view(table.match)["state"] == expected
        assert json.loads(frames[key])["match"]["state"] == expected
        seen = [viewer.get(path + end) for end in ("", "/turns", "/record", "/states/1")]
        assert loaded.match.seed not in json.dumps([seen, frames[key]])


def test_the_silent_player_loses_on_time_but_not_to_an_outage(game, time, al, bo):
    table = begin(game, time, al, bo)
    silent = table.let_one_go_silent()
    table.outage(3600)
    table.wait(50)
    assert al.view(table.match)["status"] == "active"
    table.wait(15)
    match = al.view(table.match)
    assert (match["ended_by"], places_in(match)[silent.name]) == ("timeout", 2)
    assert al.get(f"/players/{silent.name}")["completion"] == {"finished": 0, "timed_out": 1}


def test_resigning_loses_and_a_rematch_is_the_same_game(game, time, al, bo):
    table = begin(game, time, al, bo)
    table.play(2)
    assert places_in(al.resign(table.match)) == {"al": 2, "bo": 1}
    again = bo.post(f"/matches/{table.match['id']}/rematch")
    assert (again["game"], again["options"]) == (game.name, table.match["options"])


def test_a_tournament_is_paired_played_and_scored(game, time, al, bo, cy):
    terms = {"game": game.name, "format": "round_robin", "rated": True, "turn_seconds": 60}
    assert cy.post("/tournaments/estimate", {**terms, "entrants": 2})["usual_seconds"] > 0
    event = Event.started(cy, [al, bo], **terms)
    match = al.view({"id": event.tables()[0]["match"]})
    assert (match["game"], match["status"], match["rated"]) == (game.name, "active", True)
    table = sit_down(game, time, match, al, bo)
    table.play(2)
    bo.resign(match)
    table.wait(1)
    assert (event.view()["status"], event.points()) == ("finished", {"al": 1, "bo": 0})
