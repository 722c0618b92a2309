import re

from django.utils import timezone

from games.actions.matches.rerating import recompute_ratings
from games.actions.players.moderation import annul
from games.models import Rating, Seat
from games.speedy_ants.models import FairPlayFlag
from tests.support.client import Player, start, start_with_turn_of
from tests.support.event import club
from tests.support.table import LiveTable


def beat(winner, loser):
    return loser.resign(start(winner, loser, rated=True)[0])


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
    flagged = LiveTable.racing(al, bo, rated=True).win(al, reaction=100)
    assert (flagged["unrated_reason"], Rating.objects.exists()) == ("fair_play", False)
    LiveTable.racing(al, bo, rated=True).win(al)
    assert al.get("/players/al")["ratings"]["speedy_ants"]["rating"] == 1579


def test_an_honest_win_on_a_slow_line_is_rated_and_pays_only_beyond_the_cap(al, bo):
    end = LiveTable.racing(al, bo, rated=True).win(al, reaction=600, report=600, round_trip=350)
    assert (end["rated"], FairPlayFlag.objects.exists()) == (True, False)
    assert end["state"]["verdict"]["grabs"][0]["reaction_ms"] == 650


def test_a_match_that_is_called_off_or_annulled_says_so(time, al, bo):
    annulled, (unbegun, _) = beat(al, bo), start(al, bo, rated=True, turn_seconds=60)
    casual = bo.resign(start(al, bo)[0])
    annul(annulled["id"], time.now), time.passes(seconds=61)
    reasons = [al.view(match)["unrated_reason"] for match in (annulled, unbegun, casual)]
    assert reasons == ["annulled", "called_off", None]


def test_a_leaderboard_asks_for_three_opponents_and_says_what_is_missing(time, al, bo, cy, browser):
    def listing():
        return al.get("/players/al")["leaderboards"]["antsy"]

    assert listing() == {
        "unlisted_because": ["provisional", "few_opponents"],
        "opponents_needed": 3,
    }
    beat(al, bo), beat(bo, al), beat(al, cy)
    Rating.objects.update(sigma=3)
    assert listing() == {"unlisted_because": ["few_opponents"], "opponents_needed": 1}
    assert leaders(cy) == []
    for path in ("/leaderboards/", "/players/al/"):
        assert "against 1 new opponent." in browser.get(path).text
    beat(Player("di"), al)
    assert (leaders(cy), listing()["unlisted_because"]) == (["al"], [])
    assert "/players/al/" in browser.get("/leaderboards/").text.split("<tbody>")[1]
    time.passes(days=91)
    assert (leaders(cy), listing()["unlisted_because"]) == ([], ["inactive"])


def test_bots_have_their_own_leaderboard(al):
    robot = Player("r0", is_bot=True)
    for number in (1, 2, 3):
        beat(robot, Player(f"r{number}", is_bot=True))
    assert leaders(al, "?bots=true") == []
    Rating.objects.update(sigma=3)
    assert (leaders(al), leaders(al, "?bots=true")) == ([], ["r0"])


def test_recomputing_repairs_ratings_even_when_matches_ended_in_one_instant(time, al, bo, cy):
    for pair in [(al, bo), (bo, cy), (cy, al), (bo, al), (cy, bo)]:
        beat(*pair)

    def stored():
        ratings = Rating.objects.order_by("user").values_list(
            "user", "mu", "sigma", "games", "opponents"
        )
        return [*ratings, *Seat.objects.values_list("rating_before", "rating_after")]

    before = stored()
    Rating.objects.update(mu=0, opponents=0), Seat.objects.update(rating_after=0)
    assert (recompute_ratings("antsy"), stored()) == (3, before)


def test_a_long_leaderboard_shows_its_head_first(time, client):
    for player in club(21):
        settled = {"sigma": 3, "games": 20, "opponents": 3, "played_at": time.now}
        Rating.objects.create(user=player.user, game="antsy", mu=player.user.pk, **settled)
    pages = [client.get(f"/leaderboards/{query}").text for query in ("", "?all=1")]
    shown = [(page.count('href="/players/p'), "Show the best 100" in page) for page in pages]
    assert shown == [(20, True), (21, False)]


def test_a_history_holds_the_results_that_its_reader_may_list(al, bo, cy, client):
    public, private, annulled = (
        start_with_turn_of(al, bo, private=each) for each in (False, True, False)
    )
    for match in (public, private, annulled):
        bo.resign(match)
    annul(annulled["id"], timezone.now())
    for reader, expected in ((cy, [public]), (bo, [private, public]), (al, [private, public])):
        client.force_login(reader.user)
        listed = re.findall(r'href="/matches/(\w{12})/"', client.get("/players/al/").text)
        assert listed == [match["id"] for match in expected]
        assert reader.get("/players/al")["records"]["antsy"]["won"] == len(expected)
