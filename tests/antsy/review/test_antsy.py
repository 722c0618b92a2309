"""Asking for an Antsy review, and what it says."""

import pytest
from django.utils import timezone

from games.actions import limits
from games.actions.players.account_deletion import close_account
from games.actions.players.moderation import annul
from games.antsy.actions import reviews
from games.antsy.models import Review
from tests.antsy.support.reviews import path_of, short_match
from tests.support.client import Player, start, start_past_setup

pytestmark = pytest.mark.usefixtures("losses")


def reviewed(player, match, queue):
    player.post(path_of(match), expect=202)
    queue.run_all()
    return player.get(path_of(match))


def test_it_is_worked_out_once_on_request_for_anyone_to_read(al, bo, cy, stranger, queue):
    match, _ = short_match(al, bo)
    path = path_of(match)
    assert stranger.get(path)["status"] == "unrequested"
    stranger.post(path, expect=401)
    assert not Review.objects.exists()
    assert cy.post(path, expect=202)["status"] == al.post(path)["status"] == "working"
    assert len(queue.jobs) == 1
    queue.run_all()
    review = stranger.get(path)
    assert (review["status"], review["examined"], review["turns"]) == ("done", 7, 7)
    assert (al.post(path), queue.jobs) == (review, [])
    assert review["moments"] == []
    assert [(each["judged"], each["mean_loss"]) for each in review["players"]] == [(2, 0)] * 2


def test_a_guest_may_ask(al, bo, client, queue):
    match, _ = short_match(al, bo, turns=2)
    client.post("/api/v1/guests", {"nickname": "Zoë"}, content_type="application/json")
    assert client.post(f"/api/v1{path_of(match)}").status_code == 202


def test_a_moment_has_the_hand_both_turns_and_the_reason(al, bo, stranger, queue, losses):
    match, (_, second) = short_match(al, bo)
    losses += [0.04, 0.25, 0.07]
    review = reviewed(al, match, queue)
    assert stranger.get(path_of(match)) == review
    graded = [(each["turn"], each["seat"], each["grade"]) for each in review["moments"]]
    assert graded == [(3, 1, "blunder"), (4, 0, "inaccuracy")]
    assert [(p["inaccuracies"], p["blunders"]) for p in review["players"]] == [(1, 0), (0, 1)]
    moment, states = review["moments"][0], f"/matches/{match['id']}/states"
    assert moment["before"] == second.get(f"{states}/3")["state"]
    assert moment["played"]["steps"] == al.history(match)[3]["steps"]
    assert moment["played"]["state"]["board"] == al.get(f"{states}/4")["state"]["board"]
    assert (moment["played"]["chance"], moment["better"]["chance"]) == (0.35, 0.6)
    assert moment["better"]["steps"][0]["to"] in moment["better"]["state"]["rondel"].values()
    assert moment["reasons"]


def test_the_chart_follows_leavers_and_ends_at_the_result(time, al, bo, cy, queue):
    match, seated = start_past_setup(al, bo, cy, Player("dee"), turn_seconds=60)
    seated[3].resign(match)
    time.passes(seconds=60)
    seated[1].idle(match)
    seated[1].resign(match)
    chances = reviewed(al, match, queue)["chances"]
    in_play = [[seat for seat in range(4) if point[seat]] for point in chances]
    assert in_play == [[0, 1, 2, 3]] * 5 + [[0, 1, 2], [1, 2], [1, 2], [2]]
    assert [sum(point) for point in chances] == pytest.approx([1] * 9, abs=0.01)


def test_only_a_finished_match_has_one(al, bo, client):
    playing, called_off, (annulled, _) = start(al, bo)[0], start(al, bo)[0], short_match(al, bo)
    al.resign(called_off), annul(annulled["id"], timezone.now())
    causes = [(playing, "once it has finished"), (called_off, "called off"), (annulled, "annulled")]
    for match, cause in [(al.create(), "once it has finished"), *causes]:
        for refusal in (al.get(path_of(match), 409), al.post(path_of(match), expect=409)):
            assert (refusal["code"], cause in refusal["detail"]) == ("match_not_finished", True)
        page = client.get(f"{path_of(match)}/")
        assert (page.status_code, cause in page.text) == (409, True)
    assert client.get("/matches/nothing/review/").status_code == 404
    assert not Review.objects.exists()


def test_a_match_annulled_meanwhile_is_dropped(al, bo, queue):
    match, _ = short_match(al, bo)
    al.post(path_of(match), expect=202)
    annul(match["id"], timezone.now())
    queue.run_all()
    assert not Review.objects.exists()


def test_it_outlives_an_account_and_does_not_name_it(al, client, queue, losses):
    leaver = Player("leaver")
    match, _ = short_match(al, leaver)
    losses += [0.3, 0.3]
    review = reviewed(leaver, match, queue)
    close_account(leaver.user, timezone.now())
    assert al.get(path_of(match)) == review
    page = client.get(f"{path_of(match)}/").text
    assert ("Former player" in page, "leaver" in page) == (True, False)


def test_one_person_cannot_take_every_place(al, bo, queue, monkeypatch):
    monkeypatch.setattr(reviews, "MOST_FOR_ONE", 1)
    first, second = (path_of(short_match(al, bo, turns=2)[0]) for _ in range(2))
    al.post(first, expect=202), al.post(second, expect=429), bo.post(second, expect=202)
    queue.run_all()
    assert not reviews.Review.objects.exclude(asked_by=None)


def test_only_new_work_counts_against_the_limits(time, al, bo, queue, monkeypatch):
    monkeypatch.setattr(reviews, "REVIEWS", limits.REVIEWS._replace(most=1))
    monkeypatch.setattr(reviews, "MOST_AT_ONCE", 2)
    first, second, third = (path_of(short_match(al, bo, turns=2)[0]) for _ in range(3))
    al.post(first, expect=202), al.post(first)
    assert "an hour" in al.post(second, expect=429)["detail"]
    bo.post(second, expect=202)
    cy = Player("cy")
    assert "under way" in cy.post(third, expect=429)["detail"]
    queue.run_all()
    cy.post(third, expect=202)
