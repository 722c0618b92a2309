"""A club's events and tables, and its pages."""

from tests.support.client import Player, start_with_turn_of
from tests.support.club import Club, notices
from tests.support.ladder import Ladder
from tests.support.table import LiveTable


def ids(player, query):
    return [each["id"] for each in player.get(query)["results"]]


def test_its_present_organisers_direct_its_events(al, bo, cy, client):
    club = Club(al, [cy], organisers=[bo])
    cy.post("/tournaments", {"name": "Cup", "game": "antsy", "club": club.id}, 403)
    al.post("/tournaments", {"name": "Cup", "game": "antsy", "members_only": True}, 400)
    event = club.event([cy])
    cy.post(f"{event.path}/pause", expect=403), bo.post(f"{event.path}/pause")
    bo.post(f"{event.path}/invitations", {"list": "al"})
    bo.post(f"{event.path}/message", {"text": "From bo"})
    assert "From bo" in str(bo.get(f"{event.path}/log"))
    client.force_login(bo.user)
    assert client.get(f"{event.path}/direct/").status_code == 200
    club.appoint(bo, "owner"), club.appoint(al, "member")
    event.order("resume", 403)
    assert ids(cy, f"/tournaments?club={club.id}") == [event.id]


def test_an_organisers_messages_go_with_their_account(al, bo, cy):
    event = Club(al, organisers=[bo]).event([cy])
    event.order("message", text="From al"), bo.post(f"{event.path}/message", {"text": "From bo"})
    bo.post("/me/delete", {"username": "bo"})
    assert notices(cy) == ["Cup: The director writes: “From al”"]


def test_no_organiser_can_void_a_match_they_are_losing_or_bank_one_they_lead(time, al, bo, cy):
    club = Club(al, organisers=[bo, cy])
    rated = {}
    for orderer in (bo, cy):
        event = club.event([bo, cy], game="speedy_ants", rated=True)
        event.order("start")
        race = LiveTable({"id": event.tables()[0]["match"]}, bo, cy)
        race.begin(), race.grab(bo), race.wait(1)
        orderer.post(f"{event.path}/end-round")
        rated[orderer.name] = bo.view(race.match)["rated"]
    assert rated == {"bo": False, "cy": True}


def test_an_event_for_members_admits_and_invites_nobody_else(al, bo, cy, client):
    club = Club(al, [bo])
    club.event().join(cy)
    event = club.event(members_only=True)
    rows = event.order("invitations", list="bo\ncy")["results"]
    assert [row["finding"] for row in rows] == ["new", "nobody"]
    event.join(cy, 403), event.join(bo)
    client.force_login(cy.user)
    assert "for members of the club only" in client.get(f"{event.path}/").text


def test_a_removed_member_is_withdrawn_but_plays_their_match_out(al, bo, cy):
    club = Club(al, [bo, cy])
    event, for_all = club.event([bo, cy], members_only=True, rated=True), club.event([bo])
    event.order("start")
    own, invited_to = bo.create(club=club.id), cy.create(club=club.id, invite=["bo"])
    club.remove(bo)
    assert [bo.get(each.path)["you"]["state"] for each in (event, for_all)] == [
        "withdrawn",
        "entered",
    ]
    assert bo.view({"id": event.tables()[0]["match"]})["status"] == "active"
    assert {cy.view(each)["status"] for each in (own, invited_to)} == {"aborted"}
    event.join(bo, 403)


def test_a_table_for_members(al, bo, cy, stranger):
    club = Club(al, [bo])
    cy.create(403, club=club.id), al.create(400, club=club.id, invite=["cy"])
    table = al.create(club=club.id)
    assert [ids(each, "/matches?joinable=true") for each in (bo, cy)] == [[table["id"]], []]
    assert cy.get("/quick-play?game=antsy")["results"] == []
    cy.join(table, 403), bo.join(table), bo.resign(table)
    again = al.post(f"/matches/{table['id']}/rematch")
    assert again["club"] == club.id
    club.leave(bo)
    assert al.post(f"/matches/{table['id']}/rematch")["club"] is None


def test_winners_and_leaderboard(time, al, bo, cy, client):
    club, outsider = Club(al, [bo, cy]), Player("outsider")
    event = club.event([bo, cy], format="knockout")
    event.order("start"), event.play_out(time), club.event(name="Next <b>")
    [win] = cy.get(f"{club.path}/winners")["results"]
    assert (win["tournament"], [each["username"] for each in win["winners"]]) == (event.id, ["bo"])
    bo.resign(start_with_turn_of(cy, bo, rated=True))
    outsider.resign(start_with_turn_of(cy, outsider, rated=True))
    leaders = cy.get(f"{club.path}/leaderboard?game=antsy")["results"]
    assert [(each["place"], each["username"]) for each in leaders] == [(1, "cy"), (2, "bo")]
    page = client.get(f"{club.path}/").text
    assert all(text in page for text in ("Past winners", "Next &lt;b&gt;", "Sign up to join"))


def test_a_clubs_league_crowns_a_winner_loses_leavers_and_closes_with_it(time, al, bo, cy):
    club = Club(al, [bo, cy])
    league = Ladder.started(al, [al, bo, cy], club=club.id, members_only=True)
    time.passes(seconds=1), league.decide(), time.passes(seconds=1)
    [win] = cy.get(f"{club.path}/winners")["results"]
    assert [each["username"] for each in win["winners"]] == ["cy"]
    club.leave(bo)
    assert not bo.user.signups.exists()
    al.delete(club.path), league.join(cy, 409)


def test_the_forms_make_things_for_a_club(browser, al, bo):
    form = {"name": "<i>Hill", "joining": "open", "private": "on", "nonce": "n"}
    [path] = {browser.post("/clubs/new/", form).url for _ in range(2)}
    club = al.get(path.rstrip("/"))
    assert (club["private"], club["joining"]) == (True, "link")
    pages = [browser.get(path + end).text for end in ("", "manage/", "members/", "announcements/")]
    assert all("&lt;i&gt;Hill" in page and "<i>" not in page for page in pages)
    assert f"?code={club['code']}" in pages[1]
    browser.post(f"{path}manage/", {"name": "Mound", "joining": "request"})
    assert al.get(path.rstrip("/"))["joining"] == "request"
    for address in ("/tournaments/new/", "/matches/new/", "/speedy-ants/new/"):
        page = browser.get(f"{address}?club={club['id']}")
        filled = {field.name: field.value() for field in page.context["form"] if field.value()}
        made = browser.post(f"{address}?club={club['id']}", {**filled, "name": "Cup", "bots": 0})
        assert al.get(made.url.rstrip("/"))["club"] == club["id"]
        bo.get(made.url.rstrip("/"), 404)


def test_every_organiser_hears_that_an_event_has_paused_itself(time, al, bo, cy):
    event = Club(al, organisers=[bo]).event([cy, Player("dee")], game="speedy_ants")
    event.order("start"), time.passes(seconds=121)
    assert "Cup: Nobody came to that round, so the event is paused." in notices(bo)
