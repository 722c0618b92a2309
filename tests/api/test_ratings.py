from games.actions.ratings import recompute_ratings
from games.models import Rating, Seat
from tests.support.client import Player, start, start_with_turn_of
from tests.support.table import LiveTable


def beat(winner, loser, times=1):
    for _ in range(times):
        end = loser.resign(start(winner, loser, rated=True)[0])
    return end


def leaders(viewer, query=""):
    return [row["username"] for row in viewer.get(f"/leaderboards/antsy{query}")["results"]]


def test_a_result_shows_the_change_and_the_history_keeps_it(al, bo, client):
    bo.resign(start_with_turn_of(al, bo))
    changes = {
        p["username"]: (p["rating_before"], p["rating_after"]) for p in beat(al, bo)["players"]
    }
    assert changes == {"al": (1500, 1579), "bo": (1500, 1421)}
    beat(bo, al)
    first = bo.get("/players/al/ratings/antsy?limit=1")
    assert (
        first["results"][0]["before"],
        bo.get(first["next"].split("/v1")[1])["results"][0]["after"],
    ) == (1579, 1579)
    ratings = bo.get("/players/al")["ratings"]
    assert (ratings["antsy"]["provisional"], ratings["speedy_ants"]["games"]) == (True, 0)
    assert f"went from 1500 to {ratings['antsy']['rating']}" in client.get("/players/al/").text


def test_a_race_is_rated_unless_its_winner_is_flagged(al, bo):
    LiveTable.racing(al, bo, rated=True).win(al, reaction=100)
    assert not Rating.objects.exists()
    LiveTable.racing(al, bo, rated=True).win(al)
    assert al.get("/players/al")["ratings"]["speedy_ants"]["rating"] == 1579


def test_leaderboards_list_established_active_players_and_bots_apart(time, al, bo, cy, client):
    robots = [Player(name, is_bot=True) for name in ("r1", "r2")]
    for one, other in [(al, bo), robots]:
        for _ in range(5):
            beat(other, one), beat(one, other)
    beat(cy, bo)
    assert (leaders(cy), leaders(cy, "?bots=true")) == (["al", "bo"], ["r1", "r2"])
    assert "/players/al/" in client.get("/leaderboards/").text
    time.passes(days=91)
    beat(bo, cy)
    assert leaders(cy) == ["bo"]


def test_recomputing_repairs_ratings_even_when_matches_ended_in_one_instant(time, al, bo, cy):
    for pair in [(al, bo), (bo, cy), (cy, al), (al, bo), (cy, bo)]:
        beat(*pair)

    def stored():
        ratings = Rating.objects.order_by("user").values_list("user", "mu", "sigma", "games")
        return [*ratings, *Seat.objects.values_list("rating_before", "rating_after")]

    before = stored()
    Rating.objects.update(mu=0), Seat.objects.update(rating_after=0)
    assert (recompute_ratings("antsy"), stored()) == (3, before)
