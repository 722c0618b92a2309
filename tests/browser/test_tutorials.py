"""Both tutorials, as a visitor with no account."""

from playwright.sync_api import expect

from games.antsy.lessons.course import LESSONS
from games.antsy.rules.steps import step_to_json
from games.speedy_ants.lessons import SUMS
from tests.antsy.support.lessons import solution

FITS_THE_SCREEN = "document.body.scrollWidth <= 360 && document.body.scrollHeight <= 640"


def expect_lesson(visitor, name):
    expect(visitor.page.locator(".learn")).to_have_attribute("data-lesson", name)


def play_the_bot(visitor):
    visitor.page.get_by_label("nickname").fill("Newcomer")
    visitor.press(visitor.button("Play the easy bot"))
    visitor.page.wait_for_url("**/matches/*/")
    expect(visitor.page.locator("main")).to_contain_text("Easy Bot")


def test_antsy_from_the_home_page_to_a_match(site, visit):
    visitor = visit(site, "touch")
    page = visitor.page
    page.goto("/")
    visitor.press(page.get_by_role("link", name="Learn in 5 minutes"))
    for lesson in LESSONS.values():
        expect_lesson(visitor, lesson.name)
        for step in solution(lesson):
            assert page.evaluate(FITS_THE_SCREEN)
            visitor.take(step_to_json(step))
        if lesson.name == "finish":
            visitor.press(visitor.button("Confirm turn"))
        expect(page.locator(".verdict.solved")).to_contain_text(lesson.shown(lesson.moral))
        visitor.press(visitor.button("Next"))
    play_the_bot(visitor)


def test_following_the_marks_solves_every_lesson(site, visit):
    visitor = visit(site, "keyboard")
    page = visitor.page
    page.goto("/learn/")
    for name in LESSONS:
        expect_lesson(visitor, name)
        if name != "lay":  # which is guided from the start
            visitor.press(visitor.button("Show me"))
        for _ in range(9):
            if not page.locator(".verdict").count():
                visitor.press("[data-pointed]")
        expect(page.locator(".verdict.solved .button")).to_be_focused()
        page.keyboard.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text("You are ready to dig!")


def test_help_after_a_wrong_move_and_coming_back_later(site, visit):
    visitor = visit(site)
    page = visitor.page
    page.goto("/learn/")
    visitor.press(visitor.button("Harm: 0 of 7 done"))
    visitor.press("[data-slice=decree] text")
    expect(page.locator(".prompt")).to_have_text("Decree is forbidden at the moment.")
    visitor.take({"do": "move_bug", "to": "dig"})
    expect(page.locator(".verdict.astray")).to_contain_text("Pick Sabotage")
    visitor.press(visitor.button("Try again"))
    expect(page.locator("[data-pointed]")).to_have_attribute("data-segment", "sabotage")
    expect(page.locator(".coach")).to_contain_text("Pick Sabotage")
    for step in solution(LESSONS["poison"]):
        visitor.take(step_to_json(step))
    expect(page.locator(".verdict.solved")).to_be_visible()

    page.reload()
    expect_lesson(visitor, "cure-poison")
    expect(visitor.button("Harm: 1 of 7 done")).to_be_visible()
    page.evaluate("localStorage.setItem('learn-antsy', '{broken')")
    page.reload()
    expect_lesson(visitor, "lay")


def test_speedy_ants_teaches_the_sum(site, visit):
    visitor = visit(site, "touch")
    page = visitor.page
    page.goto("/learn/speedy-ants/")
    for table, *_ in SUMS:
        target, added = table.target(0), table.target(0) - table.ant
        visitor.press(f'[data-card="{target + 1}"]')
        help_text = f"work out {table.ant} + {added}" if added else "add nothing"
        expect(page.locator(".sum-stage")).to_contain_text(help_text)
        expect(page.locator(".spot.right")).to_have_count(0)
        visitor.press(f'[data-card="{target}"]')
        expect(page.get_by_role("heading")).to_have_text(f"{table.ant} + {added} = {target}")
        visitor.press(visitor.button("Next"))
    expect(page.get_by_role("heading", level=1)).to_contain_text("only your first grab counts")
    visitor.press(visitor.button("Start again"))
    for table, *_ in SUMS:
        visitor.press(f'[data-card="{table.target(0)}"]')
        visitor.press(visitor.button("Next"))
    expect(page.get_by_role("heading", level=1)).to_have_text("You are ready to race!")
    play_the_bot(visitor)


def test_skipping_to_the_end_earns_no_praise(site, visit):
    visitor = visit(site)
    visitor.page.goto("/learn/")
    visitor.press(visitor.button("Win: 0 of 1 done"))
    visitor.press(visitor.button("Skip"))
    expect(visitor.page.get_by_role("heading", level=1)).to_have_text(
        f"Lessons done: 0 of {len(LESSONS)}"
    )


def test_a_card_is_grabbed_by_keyboard(site, visit):
    page = visit(site, "keyboard").page
    page.goto("/learn/speedy-ants/")
    expect(page.get_by_role("heading")).to_be_focused()
    for key in ("ArrowLeft", "ArrowLeft", "ArrowLeft", "Enter"):  # onto the cards, then to 16
        page.keyboard.press(key)
    expect(page.get_by_role("button", name="Next")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading")).to_have_text("Now add one")
