"""Both games and their tournaments, in each of their main states."""

import re

from games.antsy.lessons.course import LESSONS
from games.antsy.rules.steps import step_to_json
from games.speedy_ants.lessons import SUMS
from tests.antsy.support.advice import play_on
from tests.antsy.support.lessons import solution
from tests.antsy.support.reviews import REGRADE
from tests.speedy_ants.support.daily import play_at
from tests.speedy_ants.support.racer import Racer, target
from tests.support.client import against_bots, start
from tests.support.event import Event
from tests.support.series import Repeating, starting_tomorrow
from tests.support.site import wait_for

MIDDLE_OF_THE_MAT = "(board) => [board.getScreenCTM().e, board.getScreenCTM().f]"


def path_of(match):
    return f"/matches/{match['id']}/"


def tutorials(tour):
    me, page = tour.me, tour.page
    tour.become(None)
    tour.stop("/learn/", "A lesson", "[data-pointed]")
    me.press("button.held"), page.mouse.click(*page.locator(".board").evaluate(MIDDLE_OF_THE_MAT))
    tour.look("Why not", ".refused")
    page.reload()
    for step in solution(LESSONS["lay"]):
        me.take(step_to_json(step))
    tour.look("A lesson, solved", ".verdict.solved")
    tour.click(re.compile("^Harm")), me.take({"do": "move_bug", "to": "dig"})
    tour.look("A lesson, astray", ".verdict.astray")

    tour.stop("/learn/speedy-ants/", "A sum", ".spot")
    for number, (table, *_) in enumerate(SUMS):
        for miss_by in (1, 0):
            me.press(f'[data-card="{table.target(0) + miss_by}"]')
            if number == 2:
                tour.look(f"A sum, missed by {miss_by}")
        tour.click("Next")
    tour.look("The end of a tutorial", ".ending")
    page.get_by_label("nickname").fill("Newcomer"), tour.click("Play the easy bot")
    tour.look("A guest's race, before the start", "main[data-phase=ready]")


def puzzles(tour):
    tour.become(None)
    tour.stop("/puzzles/", "A puzzle", "button.offer")
    tour.me.press("button.offer"), tour.click("Confirm turn")
    tour.look("A puzzle, asking for a nickname", "#nickname")
    tour.become(tour.al)
    tour.stop("/puzzles/run/", "A puzzle of the run", "button.offer")
    tour.me.press("button.offer"), tour.click("Confirm turn")
    tour.look("A puzzle, missed", ".verdict.astray")
    tour.click("Give up"), tour.click("Show a solution")
    tour.look("A puzzle's solution", ".to-share")
    tour.stop(
        f"/puzzles/{tour.page.locator('.puzzle').get_attribute('data-puzzle')}/", "A puzzle, over"
    )


def antsy(tour):
    al, bo, cy, me, page = tour.al, tour.bo, tour.cy, tour.me, tour.page
    tour.become(None)
    tour.stop(path_of(table := al.create(seats=3)), "Antsy, invited by link")
    tour.become(al)
    tour.stop(path_of(table), "Antsy, waiting")

    tour.stop(path_of(match := against_bots(al)), "Antsy, in setup", ".hills")
    al.idle(match)
    page.locator(".segment.pickable").first.wait_for()
    tour.click("Hint")
    tour.look("Antsy, a hint", ".reasons")
    tour.stop(f"{path_of(match)}review/", "No review yet", status=409)

    match, seated = start(al, bo, cy, rated=True)
    match = play_on(match, seated, 15 + seated.index(al))
    bo.say(match, "Good luck")
    tour.stop(path_of(match), "Antsy, my turn", ".segment.pickable")
    me.take(al.view(match)["legal_steps"][0]), me.press("button.held")
    tour.look("Antsy, mid-turn", ".allowance")
    tour.click("Resign")
    tour.look("Antsy, resigning", "dialog")
    tour.click("Go back"), al.idle(match)
    tour.look("Antsy, their turn", ".onward")
    page.locator("[data-tab=rondel]").dispatch_event("click")
    tour.look("Antsy, a sheet unfolded", ".sheet.open")
    cy.resign(match), bo.resign(match), al.post(f"{path_of(match)}review", expect=202)
    tour.look("Antsy, finished", ".result")
    tour.click("Previous turn")
    tour.look("Antsy, replay")
    wait_for(lambda: al.get(f"{path_of(match)}review")["status"] == "done")
    tour.site.shell(REGRADE.format(**match))
    page.goto(f"{path_of(match)}review/"), tour.click(re.compile("Turn 4.*Blunder"))
    tour.look("Antsy, review", ".holding")


def races(tour):
    al, bo, page = tour.al, tour.bo, tour.page
    tour.become(al)
    match = al.create(game="speedy_ants", seats=3, options={"pause_ms": 200})
    tour.stop(path_of(match), "A race, waiting", ".share")
    bo.join(match), tour.click("Start with 2 players")
    with bo.socket(match) as socket:
        rival = Racer(socket)
        rival.send("ready"), tour.click("I\u2019m ready")
        for number, miss_by in enumerate((0, 1, 0), 1):
            state = rival.until(phase="race", round=number)
            page.locator(f'main[data-round="{number}"][data-phase=race]').wait_for()
            page.locator(f'[data-card="{target(state) + miss_by}"]').click()
            if miss_by:
                rival.grab()
        rival.until(phase="race", round=4)
        tour.look("A race, running")
        bo.resign(match)
    tour.look("A race, finished", ".result")
    tour.click("Replay")
    tour.look("A race, replay", ".caption")
    tour.stop(f"{path_of(match)}review/", "A race, review")
    tour.stop("/speedy-ants/trend/")
    theirs = bo.post("/daily-race/runs", expect=201)
    play_at(al.site, theirs)
    tour.stop(f"/speedy-ants/daily/{theirs['id']}/", "A daily race, challenge")
    own = al.post("/daily-race/runs", {"challenge": theirs["id"]}, 201)
    tour.stop(f"/speedy-ants/daily/{own['id']}/", "A daily race, ready", ".cover")
    play_at(al.site, own)
    tour.stop(f"/speedy-ants/daily/{own['id']}/", "A daily race, result", ".to-share")
    tour.stop("/speedy-ants/daily/")


def tournaments(tour):
    tour.become(tour.al)
    tour.stop("/tournaments/new/")
    for system in ("swiss", "round_robin", "knockout"):
        event = Event(tour.al, [tour.al, tour.bo, tour.cy], format=system, rounds=2)
        if system == "swiss":
            tour.stop(f"{event.path}/", "A tournament, open")
            tour.stop(f"{event.path}/invite/", "Inviting a club")
        event.order("start")
        tour.stop(f"{event.path}/", f"{system}, running")
        _play_round(event)
        tour.stop(f"{event.path}/?tab=pairings", f"{system}, pairings")
        if system == "round_robin":
            for end in ("?tab=crosstable", "?tab=log", "direct/"):
                tour.stop(f"{event.path}/{end}", f"{system}, {end}")
            settled = next(table["match"] for table in event.tables(1) if table["match"])
            tour.stop(f"{event.path}/correct/{settled}/", "Correcting a result")
    _play_round(event)
    tour.stop(f"{event.path}/?tab=standings", "A tournament, finished", ".podium")
    tour.stop("/tournaments/")
    _series(tour)


def _series(tour):
    series = Repeating(tour.al, **starting_tomorrow(), format="knockout")
    event = series.event(series.first["date"], [tour.al, tour.bo])
    event.order("start")
    _play_round(event)
    tour.stop(f"{series.path}/", "A series", ".series-points")
    tour.stop(f"{series.path}/edit/", "Editing a series")
    tour.stop(f"{series.path}/dates/{series.view()['dates'][0]['date']}/", "A date of a series")
    tour.stops("/series/", "/series/new/")


def _play_round(event):
    before = len(event.view()["rounds"])
    for table in event.tables():
        if table["places"] is None:
            event.decide(table)
    wait_for(lambda: (now := event.view())["status"] != "active" or len(now["rounds"]) > before)
