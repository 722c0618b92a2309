"""An evening in a hall: an organiser's phone, and a projector that nobody touches."""

import re

from playwright.sync_api import expect

from tests.support.hall import FOUR, Hall


def test_a_phone_runs_the_evening_and_the_projector_follows(site, visit):
    host, wall = visit(site, "touch"), visit(site).page
    host.sign_in()
    page = host.page
    page.goto("/tournaments/new/")
    page.get_by_label("Name", exact=True).fill("Club night")
    page.get_by_label("In person").check()
    expect(page.get_by_label("Rated", exact=True)).to_be_hidden()
    page.get_by_label("Rounds", exact=True).fill("1")
    page.get_by_label("Minutes for each round").fill("30")
    host.press(host.button("Create the tournament"))
    host.press(page.get_by_role("link", name="Add entrants"))
    wall.goto(page.get_by_role("link", name="Projector").get_attribute("href"))
    for name in FOUR:
        page.get_by_label("Name", exact=True).fill(name)
        page.keyboard.press("Enter")
        expect(page.locator(".entrants")).to_contain_text(name)
    expect(wall.locator(".ranking li")).to_have_count(4)
    host.press(host.button("Start now"))
    host.press(page.get_by_role("dialog").get_by_role("button", name="Start now"))
    expect(wall.get_by_role("timer")).to_have_text(re.compile(r"29:\d\d"))

    def enter(*firsts):
        host.press(page.locator(".waiting", has_text=firsts[0]))
        for name in firsts:
            host.press(page.get_by_role("group", name=name).get_by_label("1st"))
        host.press(host.button("Save"))

    enter("Cem")
    expect(wall.locator(".tables .winner")).to_have_text("Cem 1st")
    enter("Ben", "Dot")
    expect(wall.locator(".stage")).to_have_text("Finished")
    ranking = ["1 Cem 1", "2 Ben 0.5", "2 Dot 0.5", "4 Ada 0"]
    expect(wall.locator(".ranking li")).to_have_text(ranking)


def test_the_projector_turns_through_all_who_do_not_fit_and_paper_has_only_the_sheet(site, visit):
    me = visit(site)
    hall, page = Hall(me.sign_in()), me.page
    hall.order("invitations", list="\n".join(f"Player {number}" for number in range(30)))
    hall.order("start")
    page.clock.install()
    page.goto(f"{hall.path}/projector/")
    last = page.locator(".ranking li").last
    expect(last).not_to_be_in_viewport()
    page.clock.run_for(8000)
    expect(last).to_be_in_viewport(ratio=0.95)

    page.emulate_media(media="print", color_scheme="dark")
    page.goto(f"{hall.path}/print/slips/")
    expect(page.locator(".slip:visible")).to_have_count(15)
    expect(page.locator("a:visible, button:visible")).to_have_count(0)
    expect(page.locator(".slip").first).to_have_css("color", "rgb(0, 0, 0)")
