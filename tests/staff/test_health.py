"""The health page, and the admin's index."""

from datetime import timedelta

from antsite.hosting import overview
from games.models import Message
from tests.staff.desk import Desk, report
from tests.support.client import start


def test_it_shows_what_is_late_and_what_is_new(time, al, bo, browser, monkeypatch):
    assert browser.get("/admin/health/").status_code == 302
    match, helper = start(al, bo)[0], Desk("helper").client
    for age in (timedelta(days=3), timedelta(hours=3), timedelta()):
        Message.objects.create(match_id=match["id"], author=al.user, text="Hi", at=time.now - age)
    report(al, player="bo"), time.passes(seconds=1)

    def look():
        page = helper.get("/admin/health/").context
        bad = {check.name for check in page["checks"] if check.is_bad}
        return bad, dict(page["at_present"]), dict(page["lately"])

    bad, present, lately = look()
    assert "Scheduler" not in bad
    assert lately["Chat messages"] == ["1", "2", "3"]
    assert (present["Open reports"], present["Matches under way"]) == ("1", "1")
    monkeypatch.setattr(overview, "MOST_COUNTED", 2)
    time.now += timedelta(minutes=1)
    bad, _, lately = look()
    assert "Scheduler" in bad
    assert lately["Chat messages"] == ["1", "2+", "2+"]


def test_accounts_are_one_group(desk):
    for path in ("/admin/", "/admin/accounts/", "/admin/account/"):
        groups = desk.client.get(path).context["app_list"]
        (accounts,) = (group for group in groups if group["name"] == "Accounts")
        models = {model["object_name"] for model in accounts["models"]}
        assert {"User", "EmailAddress", "Authenticator"} <= models
