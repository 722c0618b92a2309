"""What search engines are told."""

from datetime import datetime, timedelta
from urllib.parse import urlsplit
from urllib.robotparser import RobotFileParser
from xml.etree import ElementTree

from django.utils import timezone

from accounts.models import User
from games.models import Tournament
from games.pages.public import crawlers
from tests.support.client import Player, start
from tests.support.club import Club
from tests.support.event import Event
from tests.support.hall import Hall
from tests.support.identity import meta_of, set_identity
from tests.support.ladder import Ladder
from tests.support.series import Repeating, starting_tomorrow


def mapped(client):
    sitemap = ElementTree.fromstring(client.get("/sitemap.xml").content)
    places = sitemap.iter("{http://www.sitemaps.org/schemas/sitemap/0.9}loc")
    return [urlsplit(place.text).path for place in places]


def one_of_each(maker, **fields):
    return [f"{kind(maker, **fields).path}/" for kind in (Event, Repeating, Ladder)]


def test_all_that_is_mapped_answers_and_may_be_indexed(time, client, al):
    own = [*one_of_each(al, name="Open day"), f"{Club(al, name='Open day').path}/"]
    (robots := RobotFileParser()).parse(client.get("/robots.txt").text.splitlines())
    assert robots.site_maps() == ["http://testserver/sitemap.xml"]
    paths = mapped(client)
    assert {"/", "/rules/", "/terms/", *own} <= set(paths)
    for path in paths:
        page = client.get(path)
        assert (page.status_code, meta_of(page).get("robots")) == (200, None), path
        assert robots.can_fetch("*", path)
        assert path not in own or meta_of(page)["og:title"] == "Open day"
    assert robots.can_fetch("*", "/matches/any/preview.png")
    assert not robots.can_fetch("*", "/accounts/password/reset/key/any/")


def test_nothing_private_or_personal_is_mapped_indexed_or_named(time, client, al, bo):
    before, hidden = mapped(client), Club(al, name="Secret", private=True)
    newcomer = Player("newcomer", trust="new")
    unlisted = [
        *one_of_each(al, name="Secret", private=True),
        *one_of_each(newcomer, name="Secret"),
        f"{hidden.path}/?code={hidden.code}",
        f"/matches/{start(al, bo)[0]['id']}/",
        *("/players/al/", "/players/", "/lobby/", "/leaderboards/", "/accounts/login/"),
    ]
    unseen = [f"{hidden.path}/", *one_of_each(al, name="Secret", club=hidden.id)]
    assert mapped(client) == before
    for path in (*unlisted, *unseen):
        page = client.get(path)
        assert page.status_code == (404 if path in unseen else 200), path
        assert meta_of(page)["robots"] == "noindex", path
        assert "Secret" not in str(meta_of(page))
        assert hidden.code not in str(meta_of(page))
    assert meta_of(client.get("/players/al/"))["og:title"] == "Antsite"
    assert meta_of(client.get("/clubs/?q=any"))["robots"] == "noindex"
    client.force_login(User.objects.get(username="al"))
    assert meta_of(client.get("/"))["robots"] == "noindex"


def test_no_page_that_may_name_a_child_is_indexed(time, client, al, bo):
    series = Repeating(al, **starting_tomorrow() | {"name": "Open day"})
    things = [Event(al, [bo], name="Open day"), Ladder(al, [bo], name="Open day"), series]
    weekly = Tournament.objects.get(in_series__series=series.id, name="Open day #1")
    bo.post(f"/tournaments/{weekly.id}/join")
    paths = {f"{each.path}/" for each in things}
    assert paths <= set(mapped(client))
    User.objects.filter(username="bo").update(safe_mode="own")
    assert paths.isdisjoint(mapped(client))
    for meta in (meta_of(client.get(path)) for path in paths):
        assert (meta["robots"], meta["og:title"]) == ("noindex", "Open day")


def test_names_that_a_director_types_in_are_not_indexed(time, client, al):
    path = f"{(hall := Hall(al, [])).path}/"
    assert path in mapped(client)
    hall.order("entrants", 201, name="Ann Lee")
    assert path not in mapped(client)
    assert meta_of(client.get(path))["robots"] == "noindex"


def test_nor_is_a_club_whose_past_winners_may_be_typed_in(time, client, al):
    path = f"{(club := Club(al)).path}/"
    hall = Hall(al, ["Ann Lee", "Ben Ode"], club=club.id, rounds=1)
    hall.order("start")
    assert path in mapped(client)
    hall.play_round()
    assert "Ann Lee" in (page := client.get(path)).text
    assert meta_of(page).get("robots") == "noindex"
    assert path not in mapped(client)


def test_a_safe_site_maps_only_its_rules(settings, client, al):
    event = Event(al)
    settings.SAFE_MODE = True
    legal = ["/terms/", "/privacy/", "/imprint/", "/conduct/"]
    assert mapped(client) == ["/", "/rules/", "/rules/speedy-ants/", *legal]
    assert meta_of(client.get(f"{event.path}/"))["robots"] == "noindex"


def test_the_sitemap_is_bounded(time, client, al, monkeypatch, django_assert_num_queries):
    monkeypatch.setattr(crawlers, "MOST_OF_A_KIND", 2)
    events = []
    for _ in range(3):
        events.append(f"{Event(al).path}/"), time.passes(seconds=1)
    with django_assert_num_queries(4):
        assert [path for path in mapped(client) if path in events] == [events[2], events[1]]


def test_security_txt_follows_rfc_9116(client, staff, settings):
    assert client.get("/.well-known/security.txt").status_code == 404
    set_identity(staff, contact="host@example.org")
    settings.SITE_URL = "https://ants.example.org"
    answer = client.get("/security.txt", follow=True)
    assert answer["Content-Type"] == "text/plain; charset=utf-8"
    fields = dict(line.split(": ") for line in answer.text.splitlines())
    left = datetime.fromisoformat(fields.pop("Expires")) - timezone.now()
    assert timedelta(days=30) < left < timedelta(days=365)
    assert fields == {
        "Contact": "mailto:host@example.org",
        "Preferred-Languages": "en-gb",
        "Canonical": "https://ants.example.org/.well-known/security.txt",
    }


def test_no_shared_cache_keeps_the_sitemap(fresh, client):
    assert client.get("/sitemap.xml")["Cache-Control"] == "private, max-age=300"
