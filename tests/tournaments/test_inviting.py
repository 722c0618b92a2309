"""Inviting a list, and what its director can learn from that."""

from datetime import timedelta
from importlib import import_module

import pytest
from allauth.account.models import EmailAddress
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from games.actions.lists import addresses, reading
from games.actions.players.account_deletion import close_account
from games.actions.pruning import prune
from games.models import Entrant
from games.models.tournament import AddressInvitation
from games.outbound import mail_backend
from tests.support.client import Player
from tests.support.event import Event
from tests.support.mail import give_address
from tests.support.workbooks import ods, xlsx


def rows(event, listed, field, route="invitations"):
    return [row[field] for row in event.order(route, list=listed)["results"]]


def test_a_club_list_is_previewed_and_then_invited(al, bo, cy, browser):
    give_address(cy)
    event = Event(al, entry_code="secret", min_rating=2000)
    sheet = "Members 2030\r\n\r\nUsername;Email\r\n BO ;\r\n;CY@Example.org\r\nZoë;\r\n"
    upload = {"file": SimpleUploadedFile("club.csv", sheet.encode("utf-8-sig"))}
    preview = browser.post(f"{event.path}/invite/", upload)
    assert "Line 6: <bdi>Zoë</bdi>" in preview.text
    assert (bo.inbox(), "Invite 2 players" in preview.text) == ([], True)
    browser.post(
        f"{event.path}/invite/", {"list": preview.context["form"]["list"].value(), "send": ""}
    )
    assert cy.get("/notices")["results"][0]["text"] == "al invites you to the tournament “Cup”."
    event.join(bo), cy.post(f"{event.path}/withdraw")
    assert bo.inbox() == cy.inbox() == []
    assert rows(event, "bo\ncy\nbo2", "finding") == ["already", "new", "nobody"]


def test_what_cannot_be_read_is_explained(al, browser):
    event = Event(al)
    assert "no names" in event.order("invitations", 400, list=" \n")["detail"]
    upload = {"file": SimpleUploadedFile("club.csv", "Łukasz".encode("cp1250"))}
    assert "another encoding" in browser.post(f"{event.path}/invite/", upload).text


@pytest.mark.parametrize("save", [xlsx, ods])
def test_a_file_is_answered_as_its_text(al, bo, save):
    event, _ = Event(al), Player("1987")
    path = f"{event.path}/invitations"
    book = save(Entrants=[["Spring open"], [], ["Player", "Board"], ["Bo ", 1], [1987, 2]])
    text = "Spring open\n\nPlayer,Board\nBo ,1\n1987,2"
    expected = event.order("invitations/preview", list=text)
    assert [row["username"] for row in expected["results"]] == [None, None, "bo", "1987"]
    assert al.upload(f"{path}/preview", text.encode()) == expected
    assert (al.upload(path, book), bo.inbox()) == (expected, ["invitation"])


def test_an_upload_is_checked_like_any_input(al, bo, monkeypatch):
    path = f"{Event(al).path}/invitations"
    bo.upload(path, b"bo", 403)
    assert "no names" in al.upload(path, b"", 400)["fields"]["file"][0]
    assert "no such field" in al.upload(path, b"bo", 400, colum="1")["detail"]
    assert al.upload(path, b"Name,Handle\nal,bo", column="2")["column"] == 2
    al.upload(path, b"bo", 400, **{f"part{n}": "" for n in range(1001)})
    al.post(path, b"--", 400, {"Content-Type": "multipart/form-data"})
    monkeypatch.setattr(reading, "_readers", {al.user.pk})
    assert al.upload(path, xlsx(A=[["bo"]]), 429)["retry_after"] == 2


def test_the_director_picks_the_sheet(al, bo, cy, browser):
    event, book = Event(al), xlsx(Former=[["bo"]], Current=[["cy"]])
    path, page = f"{event.path}/invitations/preview", f"{event.path}/invite/"
    assert "Former, Current" in al.upload(path, book, 400)["fields"]["sheet"][0]
    assert al.upload(path, book, sheet="current")["results"][0]["username"] == "cy"
    asked = browser.post(page, {"file": SimpleUploadedFile("club.xlsx", book)})
    assert '<option value="cy">Current' in asked.text
    assert browser.post(page, {"sheet": "cy"}).context["form"]["list"].value() == "cy"


def test_a_namesake_is_not_invited(al, bo):
    give_address(bo)
    Event(al, private=True).order("invitations", list="Name,Email\nBo,bo.k@example.org")
    assert (bo.inbox(), bo.get("/tournaments")["results"]) == ([], [])


def test_the_director_picks_the_column(al, bo, cy, browser):
    event, sheet = Event(al), "First name,Handle\nBo,cy"
    assert "2 (Handle)" in event.order("invitations", 400, list=sheet)["fields"]["column"][0]
    assert event.order("invitations/preview", list=sheet, column=2)["column"] == 2
    page = f"{event.path}/invite/"
    assert '<option value="2">2: Handle' in browser.post(page, {"list": sheet, "send": ""}).text
    assert '<option value="2" selected' in browser.post(page, {"list": sheet, "column": 2}).text
    browser.post(page, {"list": sheet, "column": 2, "send": ""})
    assert (bo.inbox(), cy.inbox()) == ([], ["invitation"])


def all_that_is_read(director, holder, address, then):
    event = Event(director, private=True)
    seen = [event.order(route, list=address) for route in ("invitations/preview", "invitations")]
    then(event, holder)
    for _ in range(2):
        view = event.view()
        seen += [
            [view[name] for name in ("version", "entered", "standings", "planned_rounds")],
            [each["text"] for each in director.get(f"{event.path}/log")["results"]],
            event.order("disqualify", 404, player=holder.name),
            event.order("invitations", list=f"{holder.name}\n{address}"),
        ]
    return repr(seen).replace(address, "ADDRESS").replace(holder.name, "NAME")


def decline(event, holder):
    if holder.get(event.path)["you"]:
        holder.post(f"{event.path}/withdraw")


@pytest.mark.parametrize(
    "then",
    [
        lambda event, holder: None,
        decline,
        lambda event, holder: holder.put("/me/relations/block/al"),
        lambda event, holder: EmailAddress.objects.create(
            user=holder.user, email=f"{holder.name}@elsewhere.org", verified=True
        ),
    ],
    ids=["waits", "declines", "blocks", "verifies later"],
)
def test_the_director_reads_the_same_whoever_has_the_address(al, then):
    give_address(al)
    one, two, three = map(Player, ("holder1", "holder2", "holder3"))
    give_address(one)
    assert (
        all_that_is_read(al, one, "holder1@example.org", then)
        == all_that_is_read(al, two, "holder2@elsewhere.org", then)
        == all_that_is_read(al, three, "nobody@example.org", then)
    )


def test_deleting_an_account_shows_nothing_of_its_address(al, bo):
    give_address(bo)
    event = Event(al)
    event.order("invitations", list="bo@example.org")
    before = event.view()
    close_account(bo.user, timezone.now())
    assert event.view() == before


def test_invitations_stored_with_no_source_are_hidden_too(al, bo, cy):
    event = Event(al)
    event.order("invitations", list="al\nbo\ncy")
    event.join(al), cy.post(f"{event.path}/withdraw")
    import_module("games.migrations.0003_address_invitations").hide_unanswered(apps, None)
    assert rows(event, "al\nbo\ncy", "finding", "invitations/preview") == ["already", "new", "new"]
    event.order("disqualify", 404, player="cy")
    assert bo.get(event.path)["you"]["state"] == "invited"


def test_whoever_verifies_an_unknown_address_can_enter(al, bo, mailoutbox):
    give_address(al), give_address(bo, verified=False)
    event = Event(al, name="Cheap pills", private=True, entry_code="secret")
    event.order("invitations/preview", list="bo@example.org")
    assert mailoutbox == []
    for _ in range(2):
        event.order("invitations", list="Buy now <BO@example.org>")
    (mail,) = mailoutbox
    assert (mail.to, event.path in mail.body) == (["bo@example.org"], True)
    assert not {"pills", "Buy", "secret", "al"} & set(f"{mail.subject} {mail.body}".split())
    bo.post(f"{event.path}/join", {}, 403)

    EmailAddress.objects.get(user=bo.user).set_verified()
    assert (bo.inbox(), len(bo.get("/tournaments")["results"])) == (["invitation"], 1)
    event.join(bo)
    assert rows(event, "bo", "finding") == ["already"]


def test_an_unverified_director_mails_nobody_but_still_invites(al, bo, mailoutbox):
    give_address(al, verified=False), give_address(bo)
    assert rows(Event(al), "bo@example.org\nnew@example.org", "mailed") == [False, False]
    assert (mailoutbox, bo.inbox()) == ([], ["invitation"])


def test_the_daily_cap_counts_every_address_alike(time, al, bo, mailoutbox, monkeypatch):
    monkeypatch.setattr(addresses, "MAILS_A_DAY", 2)
    give_address(al), give_address(bo)
    event, listed = Event(al), "bo@example.org\na@example.org\nb@example.org"
    assert rows(event, listed, "mailed") == [True, True, False]
    assert rows(Event(al), "c@example.org", "mailed") == [False]
    AddressInvitation.objects.exclude(mailed_at=None).update(
        mailed_at=timezone.now() - timedelta(days=1)
    )
    assert rows(event, listed, "mailed") == [True, True, True]
    assert [mail.to for mail in mailoutbox] == [["a@example.org"], ["b@example.org"]]


def test_many_events_cannot_flood_one_address(al, mailoutbox):
    give_address(al)
    for _ in range(5):
        Event(al).order("invitations", list="new@example.org")
    assert len(mailoutbox) == 3


def test_addresses_are_forgotten_once_the_event_is_over(al, bo):
    over, running = Event(al), Event(al)
    for event in (over, running):
        event.order("invitations", list="bo@example.org")
    over.order("cancel")
    give_address(bo)
    assert Entrant.objects.count() == 1
    prune(timezone.now() + timedelta(days=2))
    assert AddressInvitation.objects.get().tournament == Entrant.objects.get().tournament


def test_notice_ids_do_not_count_other_peoples(al, bo):
    for _ in range(3):
        al.create(invite=["bo"])
    first, second, third = sorted(notice["id"] for notice in bo.get("/notices")["results"])
    assert min(second - first, third - second) > 1000
    assert bo.post("/notices/read", {"ids": [second]})["unread"] == 2


def test_invitations_wait_for_account_mail_and_leave_it_room(
    time, post_office, al, bo, client, monkeypatch
):
    give_address(al), give_address(bo)
    event = Event(al)
    assert rows(event, "a@example.org\nb@example.org", "mailed") == [True, True]
    monkeypatch.setattr(mail_backend, "MAX_QUEUED", 3)
    assert rows(event, "bo@example.org\nc@example.org", "mailed") == [False, False]
    client.post("/accounts/password/reset/", {"email": "bo@example.org"})
    time.passes(seconds=1)
    assert [mail["To"][:2] for mail in post_office.received] == ["bo", "a@", "b@"]
