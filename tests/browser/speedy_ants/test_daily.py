from playwright.sync_api import expect

from tests.speedy_ants.support.daily import play_at

RIGHT_CARD = """() => {
    const ant = document.querySelector(".stage .ant-card");
    const family = [...ant.classList].find((name) => name.startsWith("family-"));
    const won = document.querySelector(`.tally th.${family}`).textContent.match(/\\d+/)[0];
    return Number(ant.querySelector("b").textContent) + Number(won);
}"""


def test_a_guest_takes_up_a_challenge_on_a_phone(site, visit):
    (al,) = site.players(1)
    theirs = al.post("/daily-race/runs", expect=201)
    play_at(site, theirs, ms=9000)
    guest = visit(site, "touch")
    page = guest.page
    page.goto(theirs["url"])
    page.get_by_label("Your nickname").fill("Zoë")
    guest.press(guest.button("Take up the challenge"))
    expect(page.locator(".cover")).to_contain_text("Ready?")
    expect(page.locator(".spot")).to_have_count(0)
    play_at(site, {"id": page.url.split("/")[-2]}, ants=18)
    guest.press(guest.button("I\u2019m ready"))
    for number in (19, 20):
        racing = page.locator(f'main[data-round="{number}"][data-phase=race]')
        racing.wait_for()
        if number == 20:
            page.reload()
            racing.wait_for()
        expect(page.locator(".lanes-gap")).to_contain_text("ahead")
        page.locator(f'[data-card="{page.evaluate(RIGHT_CARD)}"]').tap()
    expect(page.get_by_role("heading", name=f"You beat {al.name} by")).to_be_visible()
    expect(page.locator(".daily-score")).to_contain_text("no mistakes")
    expect(page.locator(".to-share")).to_contain_text(page.url)
    guest.press(page.get_by_role("link", name="The board"))
    expect(page.locator("#board .mine")).to_contain_text("Zoë")
