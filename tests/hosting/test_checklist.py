"""The checklist. tests/production/test_proxy.py runs it through a real proxy."""

from io import StringIO

import pytest
from django.core.management import call_command

from accounts.models import User
from antsite.environment import SetupError
from antsite.hosting.checklist import reaching
from antsite.hosting.checklist.missing import Missing
from antsite.hosting.checklist.probe import signed_path
from venue.models import Backup, Identity, LegalKind, LegalPage

FROM_OUTSIDE = ["--skip", "address", "proxy"]


def checklist(*args):
    """What it prints, and its last word if it fails."""
    try:
        call_command("checklist", *args, stdout=(printed := StringIO()))
    except SetupError as error:
        return printed.getvalue(), str(error).partition("missing: ")[2]
    return printed.getvalue(), None


@pytest.fixture
def ready(time, post_office, settings, tmp_path):
    time.passes(seconds=0)
    User.objects.create_superuser("boss", None)
    Identity.objects.create(contact="host@example.org")
    LegalPage.objects.bulk_create(LegalPage(kind=kind, text="Ours") for kind in LegalKind)
    settings.BACKUP_DIR = tmp_path
    (tmp_path / "a.gz").touch()
    times = dict.fromkeys(("started_at", "renewed_at", "ended_at"), time.now)
    Backup.objects.create(pk=1, file="a.gz", size=1, **times)
    return times


def test_a_fresh_site_is_told_all_that_it_lacks(fresh):
    printed, missing = checklist()
    assert missing == "running, address, proxy, staff, contact, legal, mail, backups."
    assert printed.count("MISSING") == printed.count("Fix:") == 8


def test_a_ready_site_passes_and_its_contact_gets_a_mail(ready, post_office):
    assert checklist(*FROM_OUTSIDE)[1] is None
    assert [mail["To"] for mail in post_office.received] == ["host@example.org"]


def test_each_thing_that_breaks_is_named(ready, post_office, settings):
    post_office.refusal, settings.RATE_LIMITS = "550 5.7.1 Relaying denied", False
    LegalPage.objects.filter(kind="imprint").delete()
    Backup.objects.create(pk=2, file="b.gz", error="No space left", **ready)
    printed, missing = checklist("--mail-to", "me@example.org", *FROM_OUTSIDE)
    assert missing == "limits, legal, mail, backups."
    for cause in ("pages: imprint.", "me@example.org", "Relaying denied", "No space left"):
        assert cause in printed


def test_a_backup_that_is_gone_does_not_count(ready, tmp_path):
    (tmp_path / "a.gz").unlink()
    assert checklist(*FROM_OUTSIDE)[1] == "backups."


def test_only_the_checklist_may_ask_the_probe(fresh, client):
    assert client.get(signed_path()).json()["client"] == "127.0.0.1"
    assert {client.get(path).status_code for path in ("/proxyz", signed_path() + "x")} == {404}


@pytest.mark.parametrize(
    ("url", "passes"),
    [("ants.example.org", True), ("localhost", False), ("ants.local", False), ("10.0.0.5", False)],
)
def test_a_private_address_is_not_public(settings, monkeypatch, url, passes):
    settings.PUBLIC_URL = settings.SITE_URL = f"https://{url}"
    monkeypatch.setattr(reaching, "_get", lambda path, headers: (200, b'{"client": ""}'))
    if passes:
        assert "reaches this site" in reaching.address()
    else:
        with pytest.raises(Missing, match="not a name on the internet"):
            reaching.address()
