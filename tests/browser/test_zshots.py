# ruff: noqa
from tests.browser.antsy.test_puzzles import STORED, solution_on


def test_shots(site, visit):
    for by in ("touch", "mouse"):
        v = visit(site, by)
        p = v.page
        shot = lambda n: p.screenshot(path=f"/tmp/pz/{by}-{n}.png")
        p.goto("/")
        shot("0home")
        p.goto("/puzzles/")
        shot("1start")
        sol = solution_on(v)
        v.press("button.offer")
        v.press(v.button("Confirm turn"))
        shot("2nick")
        p.get_by_label("nickname").fill("Newcomer")
        v.press(v.button("Go on"))
        shot("3wrong")
        v.press(v.button("Try again"))
        for s in sol:
            v.take(s)
        v.press(v.button("Confirm turn"))
        shot("4solved")
        i = site.shell(
            STORED + "print(P.objects.filter(shelf='run', setup__goal='stop')[0].id)"
        ).strip()
        p.goto(f"/puzzles/{i}/")
        shot("5stop")
        v.press("button.offer")
        v.press(v.button("Confirm turn"))
        shot("6reply")
        v.press(v.button("Give up"))
        v.press(v.button("Show a solution"))
        p.wait_for_selector(".to-share")
        shot("7solution")
        i = site.shell(
            STORED
            + "print(P.objects.filter(shelf='run', setup__goal='finish', solution__0__to='salvage')[0].id)"
        ).strip()
        p.goto(f"/puzzles/{i}/")
        v.take({"do": "move_bug", "to": "salvage"})
        v.press("button.held")
        shot("8salvage")
        p.goto("/puzzles/?date=2026-09-28")
        shot("9old")
