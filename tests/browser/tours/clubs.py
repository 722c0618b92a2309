"""A club, from founding it to a member's view."""

from urllib.parse import urlsplit

from tests.support.club import Club


def clubs(tour):
    page, private = tour.page, Club(tour.cy, name="Night Shift", private=True)
    tour.become(tour.al)
    tour.stop(f"{private.path}/?code={private.code}", "A private club's door")
    tour.stop("/clubs/new/")
    page.get_by_label("Name").fill("Hill Dwellers")
    page.get_by_label("By request").check()
    tour.click("Create the club")
    tour.look("A new club", ".club-page")
    path = urlsplit(page.url).path

    tour.become(tour.bo)
    tour.stop(path, "A club, from outside")
    tour.click("Ask to join")
    tour.look("A request to join", ".joining .note")
    tour.cy.post(f"{path}join")
    tour.become(tour.al)
    tour.stop(f"{path}manage/", "Managing a club")
    page.get_by_role("button", name="Admit").first.click()
    page.locator(".people a", has_text="bo").wait_for(state="detached")
    tour.al.post(f"{path}announcements", {"text": "Thursday, as ever."}, 201)
    tour.stops(path, f"{path}announcements/", "/clubs/")
    tour.stops(f"{path}webhooks/", f"{path}invite/", f"{path}members/")
    page.locator(".people summary").last.click()
    tour.click("Make organiser")
    tour.look("A club's roles", ".people li:nth-child(2) .badge")
    assert tour.bo.get(path.rstrip("/"))["role"] == "organiser"
