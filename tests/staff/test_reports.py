"""Reporting each kind of text, and who may then do what."""

import pytest

from games.models import Report, StaffAction
from tests.staff.desk import Desk, report
from tests.support.client import Player, start
from tests.support.club import Club
from tests.support.series import Repeating


def test_each_kind_is_reported_and_hidden_from_its_page(time, desk, al, bo, browser):
    club, match = Club(bo, name="Rude club"), start(al, bo)[0]
    league = bo.post("/leagues", {"name": "Rude league", "game": "antsy"}, 201)["id"]
    event, series = club.event(name="Rude event"), Repeating(bo, name="Rude series")
    kinds = [
        ({"tournament": event.id}, "Rude event", event.path),
        ({"club": club.id}, "Rude club", club.path),
        ({"league": league}, "Rude league", f"/leagues/{league}"),
        ({"series": series.id}, "Rude series", series.path),
        ({"announcement": club.announce("Rude news")["id"]}, "Rude news", club.path),
    ]
    for about, words, path in kinds:
        ((topic, key),) = about.items()
        page = browser.get(f"{path}/").text
        assert words in page
        assert f'data-report="{key}" data-topic="{topic}"' in page
        filed = report(al, **about)
        assert (filed["player"], filed["topic"], filed["topic_id"]) == ("", topic, str(key))
        assert words in desk.open(filed)
        field = "text" if topic == "announcement" else "name"
        desk.do(filed, f"hide {topic}.{field}:{key}")
        assert words not in browser.get(f"{path}/").text
    al.say(match, "Good luck")
    filed = report(al, player="bo", message=bo.say(match, "<b>Rude chat")["id"])
    assert "Good luck" in desk.open(filed)
    assert "<b>Rude" not in desk.open(filed)
    desk.do(filed, desk.buttons(filed, "hide")[1])
    assert al.heard(match) == ["Good luck"]
    assert set(Report.objects.values_list("outcome", "subject")) == {("upheld", bo.user.pk)}
    assert bo.inbox().count("staff") == 6


def test_a_report_names_one_thing_that_the_reporter_can_see(al, bo):
    club = Club(bo, private=True)
    secret = {"club": club.id, "tournament": club.event().id}
    for topic, key in (secret | {"announcement": club.announce("Hi")["id"]}).items():
        report(al, 404, **{topic: key}), report(bo, 400, **{topic: key})
    for about in ({}, secret, {"player": "bo", "club": club.id}, {"club": club.id, "message": 1}):
        assert "Name one thing" in report(al, 400, **about)["detail"]
    bo.post(f"{club.path}/invitations", {"list": "al"})
    report(al, club=club.id)


def test_an_owner_answers_for_a_club_whose_founder_has_left(al, bo, cy):
    club = Club(bo, [cy])
    club.appoint(cy, "owner"), club.leave(bo), report(al, club=club.id)
    assert Report.objects.get().subject == cy.user


def test_permissions(al, bo):
    filed = report(al, player="bo")
    nobody, reader = Desk("nobody"), Desk("reader", "view_report", "view_user")
    nobody.open(filed, expect=403), nobody.do(filed, "suspend", 403)
    assert 'name="do"' not in reader.open(filed)
    reader.do(filed, "suspend", 403), reader.open(bo, expect=403)
    assert reader.client.get("/admin/games/staffaction/").status_code == 403
    assert not StaffAction.objects.exists()
    judge = Desk("judge", "change_report")
    judge.do(filed, "dismiss"), judge.do(filed, "dismiss", 400), judge.open(bo, expect=403)
    assert (Report.objects.get().outcome, bo.inbox()) == ("dismissed", [])


def test_only_a_superuser_acts_on_staff(desk, al):
    one, other = (Desk(name, "change_report", "change_user") for name in ("one", "other"))
    filed = report(al, player="one")
    one.open(filed, expect=302)
    for verb in ("mute", "suspend", "rename", "clear"):
        other.do(filed, verb, 403), other.do(desk, verb, 403)
    desk.do(desk, "suspend", 403), desk.do(filed, "mute")
    one.undo(one, "mute", 403)


def test_a_page_reaches_only_its_own_text_and_actions(desk, al, bo, cy):
    elsewhere = cy.say(start(cy, Player("dee"))[0], "Private")["id"]
    filed = report(al, player="bo")
    desk.do(cy, "mute"), desk.undo(filed, "mute", 400)
    bad = ["", "hide", "hide message.text:x", "hide match.seed:1", "hide club.name:\0", "undo ²"]
    for what in (f"hide message.text:{elsewhere}", f"undo {'9' * 30}", *bad):
        desk.do(filed, what, 400)
    desk.open(filed, "?find=%00")


@pytest.mark.parametrize("typed", [{"name": "al"}, {"name": "admin"}, {"hours": "2"}])
def test_a_refusal_keeps_what_was_typed(desk, al, bo, typed):
    assert 'value="Be kind"' in desk.do(bo, "rename", 400, reason="Be kind", **typed)
    assert not StaffAction.objects.exists()
