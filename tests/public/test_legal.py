"""Terms, privacy, imprint and conduct."""

from django.apps import apps

from games.pages.stored_data import IMPERSONAL, stored_data
from tests.support.identity import set_identity
from venue.legal import legal_page, unwritten_pages
from venue.models import LegalKind

ADMIN = "/admin/venue/legalpage"


def test_a_fresh_site_has_all_four_and_links_to_them(client, fresh):
    home, signup = client.get("/").text, client.get("/accounts/signup/").text
    for kind in LegalKind:
        assert f"<h1>{kind.label}</h1>" in client.get(f"/{kind}/").text
        assert f'href="/{kind}/"' in home
    assert 'href="/terms/"' in signup.partition("<footer")[0]
    assert unwritten_pages() == list(LegalKind)


def test_staff_write_markdown_and_nothing_else(client, staff):
    assert "It may change, pause or close." in staff.get(f"{ADMIN}/terms/change/").text
    text = "## Ours\n<script>a</script> [b](javascript:c) ![d](https://e.test/f.png) [g](/conduct/)"
    assert staff.post(f"{ADMIN}/terms/change/", {"text": text}).status_code == 302
    set_identity(staff, contact="host@example.org")
    page = client.get("/terms/").text.partition("<h1>")[2].partition("</article")[0]
    assert [tag for tag in ("<script", 'href="javascript', "<img") if tag in page] == []
    for shown in ("<h2>Ours</h2>", '<a href="/conduct/">g</a>', "host@example.org", "Last changed"):
        assert shown in page
    assert LegalKind.TERMS not in unwritten_pages()
    assert staff.get(f"{ADMIN}/").text.count("Not saved yet") == 3
    staff.post(f"{ADMIN}/terms/delete/", {"post": "yes"})
    assert "It may change, pause or close." in client.get("/terms/").text
    assert staff.get(f"{ADMIN}/other/change/").status_code == 302


def test_saving_approves_a_page_but_not_an_imprint_that_names_nobody(staff):
    for kind in LegalKind:
        staff.post(f"{ADMIN}/{kind}/change/", {"text": legal_page(kind).text})
    assert unwritten_pages() == [LegalKind.IMPRINT]


def test_the_list_of_stored_data_outlasts_an_edit_and_follows_the_settings(client, staff, settings):
    staff.post(f"{ADMIN}/privacy/change/", {"text": "Our own words."})
    page = client.get("/privacy/").text
    for shown in (
        "Our own words.",
        "deleted after 180 days",
        "A notice for 90 days",
        "For 30 days",
    ):
        assert shown in page
    assert "path of every request" not in page
    settings.REQUEST_LOG, settings.BACKUP_DIR = True, settings.DATA_DIR
    page = client.get("/privacy/").text
    assert "path of every request" in page
    assert "every 24 hours, and keeps the last 14" in page


def test_the_list_covers_every_model_once():
    named = IMPERSONAL.split() + [label for row in stored_data() for label in row.models.split()]
    models = [model._meta.label for model in apps.get_models() if not model._meta.proxy]
    assert sorted(named) == sorted(models), "Say what it holds, in games/pages/stored_data.py."


def test_no_model_that_points_to_a_person_passes_as_impersonal():
    for label in IMPERSONAL.split():
        targets = [field.related_model for field in apps.get_model(label)._meta.fields]
        assert apps.get_model("accounts.User") not in targets, label
