"""The page that lists clubs."""

from games.pages.clubs import showing
from tests.support.club import Club


def test_it_is_newest_first_and_counts_no_further_than_its_page(monkeypatch, time, al, bo, client):
    monkeypatch.setattr(showing, "_A_PAGE", 1)
    made = []
    for owner, members in ((al, [bo]), (al, []), (bo, [])):
        made.insert(0, Club(owner, members).id)
        time.passes(days=1)
    asked = ("x", 2, 3, 4, "9" * 30)
    pages = [client.get(f"/clubs/?page={number}").context["page"] for number in asked]
    assert [club.id for page in pages for club in page] == [*made, made[2], made[2]]
    assert [page.has_next() for page in pages] == [True, True, False, False, False]
    assert pages[0].paginator.count == 2
