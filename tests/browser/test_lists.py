"""Inviting members from a workbook, on a phone."""

from playwright.sync_api import expect

from tests.support.workbooks import xlsx


def test_a_workbook_is_asked_about_once_and_then_invited(site, visit):
    me, (one, two, former) = visit(site, "touch"), site.players(3)
    club, page = me.sign_in().post("/clubs", {"name": "Hill"}, 201), me.page
    page.goto(f"/clubs/{club['id']}/manage/")
    me.press(page.get_by_role("link", name="Invite a list"))
    rows = [["Members 2030"], [], ["Player", "Board"], [one.name, 1], [two.name, 2], ["Zoë", 3]]
    book = xlsx(Former=[[former.name], ["a@example.org"]], Current=rows)
    file = {"name": "club.xlsx", "mimeType": "application/octet-stream", "buffer": book}
    page.get_by_label("Or choose a file").set_input_files(file)
    me.press(me.button("Preview"))
    page.get_by_label("Sheet with the list").select_option(label="Current")
    me.press(me.button("Preview"))
    expect(page.locator(".note.error")).to_contain_text("Line 6: Zoë")
    me.press(me.button("Invite 2 players"))
    expect(page.get_by_text("2 players invited.")).to_be_visible()
    assert [len(each.inbox()) for each in (one, two, former)] == [1, 1, 0]
