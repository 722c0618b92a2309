"""Against a real SMTP server."""

from datetime import UTC, datetime, timedelta
from urllib.parse import urlsplit

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from games.actions.notices import mailing
from games.antsy.rules.tiles import Tile
from games.models import Match, Notice
from tests.support.client import start_with_turn_of
from tests.support.mail import give_address, text_of

DAY = 24 * 3600


@pytest.fixture
def mails(time, post_office, al):
    """Those sent to al."""
    give_address(al)
    return post_office.received


def test_an_unseen_turn_is_mailed_once_in_text_and_html(time, mails, al, bo):
    al.prefer(time_zone="Asia/Tokyo")
    match = start_with_turn_of(al, bo, turn_seconds=DAY)
    time.passes(seconds=119)
    assert not mails
    time.passes(seconds=1), time.passes(hours=3)
    (mail,) = mails
    assert (mail["To"], mail["Subject"]) == (
        "al@example.org",
        "[Antsite] It is your turn against bo.",
    )
    for kind in ("plain", "html"):
        text = text_of(mail, kind)
        assert f"/matches/{match['id']}/" in text
        assert "Move by Tue 4 Jun, 21:00 JST." in text
        assert Match.objects.get().seed not in text
        assert not [tile for tile in Tile if tile.value in text]


def test_a_mail_says_that_the_deadline_includes_the_reserve(time, mails, al, bo):
    start_with_turn_of(al, bo, turn_seconds=DAY, bank_seconds=2 * DAY)
    time.passes(seconds=120)
    for kind in ("plain", "html"):
        assert "6 Jun, 12:00 UTC. That includes your reserve of 2 days." in text_of(mails[0], kind)


@pytest.mark.once
def test_twenty_quick_moves_make_at_most_one_mail(time, mails, al, bo):
    match = start_with_turn_of(al, bo)
    for _ in range(20):
        time.passes(seconds=150)
        al.idle(match), bo.idle(match)
    assert len(mails) == 1


def test_twenty_matches_share_one_mail(time, mails, al, bo):
    for _ in range(20):
        start_with_turn_of(al, bo)
        time.passes(seconds=5)
    time.passes(hours=1), time.passes(hours=1)
    (mail,) = mails
    assert text_of(mail).count("It is your turn") == 20


@pytest.mark.parametrize("how", ["seen", "taken", "unwanted", "unverified"])
def test_nothing_is_mailed_about_a_turn_that_is(time, mails, al, bo, how):
    match = start_with_turn_of(al, bo, turn_seconds=DAY)
    {
        "seen": lambda: (
            al.prefer(mail_seen_turns=False),
            al.post("/notices/read", {"match": match["id"]}),
        ),
        "taken": lambda: al.idle(match),
        "unwanted": lambda: al.prefer(
            notices={kind: {"email": False} for kind in ("your_turn", "time_low")}
        ),
        "unverified": lambda: al.user.emailaddress_set.update(verified=False),
    }[how]()
    for _ in range(23):
        time.passes(hours=1)
    assert not mails
    assert not Notice.objects.exclude(email_due_at=None).exists()


def test_low_time_in_a_seen_turn_is_mailed_by_default(time, mails, al, bo):
    al.post("/notices/read", {"match": start_with_turn_of(al, bo, turn_seconds=DAY)["id"]})
    time.passes(hours=20), time.passes(minutes=2)
    assert ["running low" in mail["Subject"] for mail in mails] == [True]


def test_a_digest_waits_for_its_hour_but_low_time_does_not(time, mails, al, bo):
    al.prefer(time_zone="Europe/Lisbon", digest_at="08:00")
    start_with_turn_of(al, bo), bo.create(invite=["al"])
    time.passes(minutes=5), time.passes(hours=18, minutes=54)
    assert not mails
    time.passes(minutes=1)
    assert mails[0]["Subject"].endswith("(+1 more)")
    start_with_turn_of(al, bo, turn_seconds=3600)
    time.passes(minutes=48), time.passes(minutes=2)
    assert ["running low" in mail["Subject"] for mail in mails] == [False, True]


def test_turning_the_digest_off_lets_held_mail_go(time, mails, al, bo):
    al.prefer(digest_at="08:00")
    bo.create(invite=["al"])
    time.passes(minutes=5)
    al.prefer(digest_at=None)
    time.passes(seconds=1)
    assert len(mails) == 1


def test_quiet_hours_hold_mail_and_bring_a_warning_forward(time, mails, al, bo):
    time.now = datetime(2030, 6, 3, 5, tzinfo=UTC)
    al.prefer(quiet_from="22:00", quiet_until="07:00")
    start_with_turn_of(al, bo, turn_seconds=DAY)
    sent_at = []
    for _ in range(23 * 2):
        time.passes(minutes=30)
        sent_at += [f"{time.now:%H:%M}"] * (len(mails) - len(sent_at))
    assert sent_at == ["07:00", "21:30"]


def test_a_server_that_is_down_delays_mail_and_loses_none(time, post_office, mails, al, bo):
    post_office.stop()
    start_with_turn_of(al, bo)
    for _ in range(30):
        time.passes(hours=1)
    post_office.start()
    post_office.refusal = "554 5.7.1 Relay access denied"
    time.passes(minutes=10)
    post_office.refusal = None
    time.passes(minutes=10), time.passes(hours=2)
    assert len(mails) == 1


def test_a_sender_that_dies_is_stood_in_for_once_its_lease_ends(time, mails, al, bo):
    start_with_turn_of(al, bo)
    time.now = Notice.objects.get(user=al.user).email_due_at
    assert mailing.MAIL.claim(al.user.pk, lambda user, notices, now: now, time.now)
    time.passes(seconds=119)
    assert not mails
    time.passes(seconds=1)
    assert len(mails) == 1


def test_a_name_stays_text(time, mails, al, bo):
    start_with_turn_of(al, bo)
    User.objects.filter(pk=bo.user.pk).update(username="<b>O'\nBcc: x")
    time.passes(minutes=2)
    assert (mails[0]["Bcc"], "<b>O'" in text_of(mails[0])) == (None, True)
    assert "&lt;b&gt;O&#x27;" in text_of(mails[0], "html")


def test_one_click_unsubscribes_and_merely_opening_the_link_does_not(time, mails, al, bo):
    start_with_turn_of(al, bo)
    time.passes(minutes=2)
    assert mails[0]["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    path, client = urlsplit(mails[0]["List-Unsubscribe"].strip("<> ")).path, Client(True)
    assert path in text_of(mails[0])

    def channels():
        return al.get("/me/preferences")["notices"]["result"]

    assert client.post(path.replace(f"/{al.user.pk}.", f"/{bo.user.pk}.")).status_code == 404
    assert (client.get(path).status_code, channels()["email"]) == (200, True)
    client.post(path, {"List-Unsubscribe": "One-Click"})
    assert channels() == {"inbox": True, "email": False, "push": True}


def test_a_warning_just_before_quiet_hours_is_not_held_until_too_late(time, mails, al, bo):
    time.now = datetime(2030, 6, 3, 2, 47, tzinfo=UTC)
    al.prefer(quiet_from="22:00", quiet_until="08:00")
    start_with_turn_of(al, bo, turn_seconds=DAY)
    time.passes(hours=6), time.passes(hours=12, minutes=13), time.passes(minutes=2)
    assert ["running low" in mail["Subject"] for mail in mails] == [False, True]


@pytest.mark.parametrize("hour", [21, 23])
def test_quiet_hours_never_hold_a_warning_past_the_time_out(time, mails, al, bo, hour):
    time.now = datetime(2030, 6, 3, hour, 30, tzinfo=UTC)
    al.prefer(quiet_from="22:00", quiet_until="08:00")
    al.post("/notices/read", {"match": start_with_turn_of(al, bo, turn_seconds=5 * 3600)["id"]})
    time.passes(hours=4), time.passes(minutes=29)
    assert not mails
    time.passes(minutes=1)
    assert ["running low" in mail["Subject"] for mail in mails] == [True]


@pytest.mark.parametrize(("seconds", "warnings"), [(600, 1), (300, 0)])
def test_a_short_clocks_warning_comes_in_time_unless_mail_is_useless(
    time, mails, al, bo, seconds, warnings
):
    match = start_with_turn_of(al, bo, turn_seconds=seconds)
    time.passes(seconds=120), time.passes(seconds=0.8 * seconds - 120)
    time.passes(seconds=0.1 * seconds)
    assert al.view(match)["status"] == "active"
    assert ["running low" in mail["Subject"] for mail in mails] == [False] + [True] * warnings


def test_a_vacation_that_is_running_out_brings_another_warning(time, mails, al, bo):
    al.prefer(mail_seen_turns=False)
    match = start_with_turn_of(al, bo, turn_seconds=DAY)
    time.passes(hours=23)
    al.post("/notices/read", {"match": match["id"]}), al.put("/me/vacation")
    time.passes(days=20, hours=21), time.passes(minutes=2)
    assert ["running low" in mail["Subject"] for mail in mails] == [True]


def test_an_unwanted_warning_and_extra_time_lose_no_mail_that_waits(
    time, post_office, mails, al, bo
):
    al.prefer(notices={"time_low": dict.fromkeys(("inbox", "email", "push"), False)})
    post_office.refusal = "553 5.1.8 Sender address rejected"
    match = start_with_turn_of(al, bo, turn_seconds=DAY)
    time.passes(hours=20), time.passes(hours=1)
    assert al.get("/me/counts")["unread"] == 1
    bo.post(f"/matches/{match['id']}/extra-time")
    post_office.refusal = None
    time.passes(minutes=10)
    assert ["your turn" in mail["Subject"] for mail in mails] == [True]


def test_a_claim_reads_no_notice_by_itself_since_it_may_have_been_deleted(time, mails, al, bo):
    def queries_to_claim(notices):
        for _ in range(notices):
            bo.create(invite=["al"])
        time.now += timedelta(minutes=2)
        Notice.objects.exclude(email_tries=0).delete()
        with CaptureQueriesContext(connection) as queries:
            assert len(mailing.MAIL.claim(al.user.pk, lambda *_: time.now, time.now)) == notices
        return len(queries)

    assert queries_to_claim(1) == queries_to_claim(3)
