"""What staff can do."""

import pytest
from allauth.mfa.models import Authenticator

from accounts.models import User
from games.models import Match, Report
from tests.support.client import start_with_turn_of
from tests.support.table import LiveTable


@pytest.fixture
def staff(client, fresh):
    client.force_login(User.objects.create_superuser("staff", None))
    return client


def act(staff, path, action, pk, **more):
    form = {"action": action, "_selected_action": pk, **more}
    return staff.post(f"/admin/{path}/", form, follow=True)


def test_upholding_a_report(staff, al, bo):
    match, table = start_with_turn_of(al, bo), bo.create()
    about = {"player": "bo", "reason": "abuse", "message": bo.say(match, "<i>Rude")["id"]}
    report = al.post("/reports", about, 201)["id"]
    assert "&lt;i&gt;Rude" in staff.get("/admin/games/report/").text
    act(staff, "games/report", "hide_text", report)
    act(staff, "games/report", "suspend_subject", report)
    assert (Report.objects.get().outcome, al.heard(match)) == ("upheld", [])
    assert [al.view(each)["status"] for each in (match, table)] == ["active", "aborted"]
    bo.get("/me", 401)
    act(staff, "accounts/user", "reinstate", bo.user.pk)
    bo.get("/me")


def test_annulling_asks_first_and_recomputes_ratings(time, staff, al, bo):
    first, second = (start_with_turn_of(al, bo, rated=True) for _ in range(2))
    al.resign(first), bo.resign(second)
    assert "for good?" in act(staff, "games/match", "annul", first["id"]).text
    assert al.view(first)["status"] == "finished"
    act(staff, "games/match", "annul", first["id"], confirmed="yes")
    time.passes(minutes=2)
    gone = al.view(first)
    assert (gone["ended_by"], {player["place"] for player in gone["players"]}) == (
        "annulled",
        {None},
    )
    rating = al.get("/players/al")["ratings"]["antsy"]
    assert (rating["games"], rating["mu"]) == (1, pytest.approx(27.635389))
    assert {player["rating_before"] for player in al.view(second)["players"]} == {1500}


def test_annulling_stops_a_match_under_way(staff, al, bo):
    match, table = start_with_turn_of(al, bo), LiveTable.racing(al, bo)
    for each in (match, table.match):
        act(staff, "games/match", "annul", each["id"], confirmed="yes")
    now = al.view(match)
    assert (now["legal_steps"], now["state"]["to_move"], now["deadline"]) == ([], None, None)
    al.play(match, match["legal_steps"][:1], 409)
    table.wait(100)
    assert (al.view(table.match)["state"]["phase"], table.row.turn) == ("over", 0)


def test_staff_never_see_a_seed_or_a_hand(staff, al, bo):
    match = start_with_turn_of(al, bo)
    seed = Match.objects.get().seed
    report = al.post("/reports", {"player": "bo", "reason": "cheating", "match": match["id"]}, 201)
    cases = f"report/{report['id']}/change/", "staffaction/"
    for path in (*cases, "match/", f"match/{match['id']}/change/", "match/?q=al", "message/"):
        page = staff.get(f"/admin/games/{path}")
        assert page.status_code == 200
        assert not [word for word in (seed, "hands") if word in page.text]
    probes = ["match/?seed__startswith=a", "report/?match__seed__startswith=a"]
    for probe in (*probes, "tournament/?seed__startswith=a", "tournament/?entry_code__gt=a"):
        assert staff.get(f"/admin/games/{probe}").status_code == 400


def test_staff_without_the_permission_cannot_act(client, al, bo):
    User.objects.filter(pk=al.user.pk).update(is_staff=True)
    client.force_login(al.user)
    assert act(client, "accounts/user", "suspend", bo.user.pk).status_code == 403
    bo.get("/me")


def test_staff_never_see_a_second_factors_secret(staff, al):
    factor = Authenticator.objects.create(user=al.user, type="totp", data={"secret": "HIDDEN"})
    page = staff.get(f"/admin/mfa/authenticator/{factor.pk}/change/")
    assert (page.status_code, "HIDDEN" in page.text) == (200, False)
