from playwright.sync_api import expect

from tests.antsy.support.advice import advised_steps


def test_two_people_register_and_play_a_match_across_a_restart(own_site, visit):
    """One plays by keyboard alone, the other by touch at 360 pixels."""
    host, guest, watcher = (visit(own_site, by) for by in ("keyboard", "touch", "mouse"))
    host.sign_up()
    host.press(host.page.get_by_role("link", name="New table"))
    host.press(host.button("Open the table"))
    link = host.page.get_by_label("Send this link").input_value()

    guest.page.goto(link)
    guest.press(guest.page.get_by_role("link", name="Sign up to join"))
    guest.fill_in_sign_up()
    guest.make_token()
    guest.press(guest.button("Take a seat"))
    expect(host.page.locator(".board")).to_be_visible()
    match = host.api.view({"id": link.split("/")[-2]})
    watcher.open(match)

    while match["status"] == "active":
        if match["turn"] == 9:
            own_site.kill()
            expect(guest.page.get_by_text("Reconnecting")).to_be_visible()
            own_site.start()
        mover = host if match["you"] == match["state"]["to_move"] else guest
        mover.expect_to_show(match)
        mover.play(match, advised_steps(mover.api.view(match), "easy"))
        match = host.api.view(match)

    assert match["ended_by"] in ("colony", "round_limit")
    for person in (host, guest, watcher):
        person.expect_to_show(match)
        expect(person.page.locator(".result li")).to_have_count(2)
    expect(watcher.page.locator(".held")).to_have_count(0)
    assert guest.page.evaluate("document.documentElement.scrollWidth") == 360

    with watcher.page.expect_download() as saving:
        watcher.press(watcher.page.get_by_role("link", name="Download the record"))
    assert own_site.run("verify", saving.value.path()).returncode == 0

    watcher.press(watcher.button("First turn"))
    expect(watcher.page.locator(".laid")).to_have_count(0)
    for _ in range(8):
        watcher.press(watcher.button("Next turn"))
    expect(watcher.page.get_by_role("group", name="Replay")).to_contain_text(
        f"Turn 8 of {match['turn']}"
    )
    eighth = host.api.get(f"/matches/{match['id']}/states/8")["state"]
    expect(watcher.page.locator(".laid")).to_have_count(len(eighth["board"]))


def test_a_newcomer_faces_a_bot_one_click_after_registering(site, visit):
    newcomer = visit(site, "touch")
    newcomer.page.goto("/")
    newcomer.press(newcomer.page.get_by_role("link", name="Sign up and play"))
    newcomer.fill_in_sign_up()
    newcomer.press(newcomer.button("Play a bot"))
    newcomer.press(".hills button")
    newcomer.press(newcomer.button("Confirm turn"))
    expect(newcomer.page.locator("button.offer").first).to_be_visible()
    expect(newcomer.page.locator("#announcer")).to_contain_text("Your turn")
    newcomer.unfold("story")
    expect(newcomer.page.get_by_role("region", name="History")).to_contain_text("Easy Bot settled")
