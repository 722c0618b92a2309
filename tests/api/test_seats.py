"""Joining and leaving."""

from tests.support.client import Player, start, start_past_setup


def names(match):
    return [player["username"] for player in match["players"]]


def test_the_match_starts_when_it_is_full(al, bo, cy):
    created = al.create(seats=3)
    second = bo.join(created)
    assert (second["status"], second["you"]) == ("open", None)
    assert bo.join(created) == second
    third = cy.join(created)
    assert (third["status"], len(third["state"]["hand"])) == ("active", 3)
    assert third["players"][third["you"]]["username"] == "cy"
    assert created["version"] < second["version"] < third["version"] == cy.join(created)["version"]


def test_a_full_or_ended_table_takes_nobody(al, bo, cy):
    match, _ = start(al, bo)
    assert cy.join(match, 409)["code"] == "match_full"
    al.resign(match)
    assert cy.join(match, 409)["code"] == "match_not_active"


def test_a_reserved_seat_waits_for_its_guest(al, bo, cy):
    match = al.create(seats=3, invite=["bo"])
    cy.join(match)
    assert Player("di").join(match, 403)["code"] == "forbidden"
    assert bo.join(match)["status"] == "active"


def test_a_rated_match_keeps_people_and_bot_accounts_apart(al, bo):
    match = al.create(rated=True)
    Player("robot", is_bot=True).join(match, 403)
    assert bo.join(match)["rated"]


def test_the_rulebook_order_uses_confessions_and_ages_but_shows_neither(al, bo, cy):
    bo.user.birth_year, al.user.birth_year = 2011, 1970
    for player in (al, bo):
        player.user.save()
    for _ in range(8):
        match = al.create(options={"first_player": "rulebook"})
        assert names(bo.join(match)) == ["bo", "al"]
        confessed = bo.join(al.create(options={"first_player": "rulebook"}), burned_ants=True)
        assert names(confessed) == ["al", "bo"]
    assert "burned" not in str(confessed)
    assert "birth" not in str(confessed) + str(bo.get("/me"))


def test_leaving_an_open_table_frees_the_seat_or_cancels_it(al, bo, cy):
    match = al.create(seats=3)
    bo.join(match)
    assert names(bo.resign(match)) == ["al"]
    assert bo.resign(match, 403)["code"] == "forbidden"
    assert cy.join(match)["status"] == "open"
    cancelled = al.resign(match)
    assert (cancelled["status"], cancelled["ended_by"], cancelled["state"]) == (
        "aborted",
        "cancelled",
        None,
    )


def test_resigning_during_setup_aborts_unless_rated(al, bo):
    casual = al.resign(start(al, bo)[0])
    assert (casual["status"], [player["place"] for player in casual["players"]]) == (
        "aborted",
        [None, None],
    )
    rated = al.resign(start(al, bo, rated=True)[0])
    assert rated["status"] == "finished"
    assert {player["username"]: player["place"] for player in rated["players"]} == {
        "al": 2,
        "bo": 1,
    }


def test_the_rest_play_on_after_a_resignation_with_the_same_clock(al, bo, cy):
    match, (first, second, third) = start_past_setup(al, bo, cy)
    after = second.resign(match)
    assert (after["status"], after["turn"], after["deadline"]) == ("active", 4, match["deadline"])
    assert second.resign(match) == after
    assert first.play(match, match["legal_steps"][:1], 409)["code"] == "stale_turn"
    assert first.idle(match)["state"]["to_move"] == 2

    end = third.resign(match)
    assert (end["ended_by"], end["deadline"], end["state"]["to_move"]) == ("resign", None, None)
    assert [player["place"] for player in end["players"]] == [1, 3, 2]
    assert [(e["seat"], e["kind"]) for e in al.history(match)[3:]] == [
        (1, "resign"),
        (0, "turn"),
        (2, "resign"),
    ]
    assert first.resign(match, 409)["code"] == "match_not_active"
