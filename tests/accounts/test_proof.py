"""The check at sign-up and for guests."""

from datetime import timedelta
from time import time as unix_time

import pytest
from django.core import signing
from django.core.cache import cache
from django.test import Client
from django.utils import timezone

from accounts.models import SignupCode, SpentProof, User
from accounts.proof import LASTS, TRIES, new_task
from games.actions.pruning import prune
from tests.support.accounts import PASSWORD, proof, solve
from tests.support.event import Event
from tests.support.together import at_once, statuses

pytestmark = pytest.mark.usefixtures("fresh")


def sign_up(name, client=None, **more):
    form = {"username": name, "email": f"{name}@example.org", **more}
    form |= {"password1": PASSWORD, "password2": PASSWORD}
    return (client or Client()).post("/accounts/signup/", form)


def become_guest(client=None, **more):
    body = {"nickname": "Zoë", **more}
    return (client or Client()).post("/api/v1/guests", body, "application/json")


def trusts():
    return list(User.objects.order_by("pk").values_list("trust", flat=True))


def test_a_solved_task_signs_up_once(stranger):
    task = stranger.get("/proof")
    assert (task["below"], SpentProof.objects.count()) == (TRIES, 0)
    assert sign_up("Anna", proof=(solved := solve(task))).status_code == 302
    cache.clear()
    assert "check against spam failed" in sign_up("Ben", proof=solved).text
    assert list(become_guest(proof=solved).json()["fields"]) == ["proof"]
    assert trusts() == ["new"]


def test_a_mistake_in_the_form_does_not_use_it_up():
    solved = proof()
    assert sign_up("not a name", proof=solved).status_code == 200
    assert become_guest(proof=solved, nickname="<b>").status_code == 400
    assert sign_up("Anna", proof=solved).status_code == 302


def test_only_the_right_number_for_the_sites_own_fresh_task_passes(monkeypatch):
    token, _, number = proof().rpartition(":")
    easier = new_task(below=1)
    forged = f"{easier.salt}.{easier.hash}:{token.partition(':')[2]}:0"
    for wrong in (f"{token}:{int(number) + 1}", f"{token}:0{number}", token, forged, "é:1", "\0"):
        assert sign_up("Anna", proof=wrong).status_code == 200
        assert become_guest(proof=wrong).status_code == 400
    later = unix_time() + LASTS.total_seconds() + 2
    monkeypatch.setattr(signing.time, "time", lambda: later)
    assert "check against spam failed" in sign_up("Anna", proof=f"{token}:{number}").text
    assert trusts() == []


def test_every_form_says_that_it_needs_javascript(al):
    pages = ["/speedy-ants/", "/speedy-ants/new/", "/speedy-ants/daily/", "/matches/bot/"]
    form = {"nickname": "Zoë", "way": "practice", "seats": 2, "count": "own", "pause_ms": 2000}
    for page in (*pages, f"{Event(al).path}/"):
        assert '<noscript><p class="note">This form needs JavaScript' in Client().get(page).text
        assert 'role="alert">This form needs JavaScript' in Client().post(page, form).text, page
    assert 'role="alert">This form needs JavaScript' in sign_up("Anna").text
    assert User.objects.count() == 1


@pytest.mark.django_db(transaction=True)
def test_one_proof_sent_several_times_at_once_admits_one(stranger):
    answers = at_once([(stranger, "/guests", {"nickname": "Zoë", "proof": proof()})] * 4)
    assert statuses(answers) == [201, 400, 400, 400]


def test_a_program_still_makes_a_guest_with_no_proof(client):
    assert become_guest(client).status_code == become_guest(proof=proof()).status_code == 201
    assert trusts() == ["unchecked", "new"]
    sign_up("Anna", client, proof=proof())
    assert trusts() == ["new", "new"]


def test_forty_people_sign_up_behind_one_router():
    assert {sign_up(f"pupil{n}", proof=proof()).status_code for n in range(40)} == {302}


def test_a_code_stands_in_for_it_on_an_open_site_too(client):
    code = SignupCode.objects.create()
    assert "Invitation code" not in client.get("/accounts/signup/").text
    assert f'value="{code.code}"' in client.get(code.get_absolute_url()).text
    assert "code" in sign_up("Anna", code="wrong", proof=proof()).context["form"].errors
    assert sign_up("Anna", code=code.code).status_code == 302
    assert sign_up("Ben", code="", proof=proof()).status_code == 302
    assert trusts() == ["trusted", "new"]


def test_it_is_remembered_for_as_long_as_it_would_pass():
    become_guest(proof=proof())
    prune(timezone.now() + LASTS - timedelta(minutes=10))
    assert SpentProof.objects.count() == 1
    prune(timezone.now() + LASTS)
    assert SpentProof.objects.count() == 0
