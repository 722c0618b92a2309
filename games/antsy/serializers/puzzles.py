"""Puzzles as JSON. Only `solution_json` holds a solution."""

from dataclasses import replace
from datetime import date, datetime
from typing import Annotated, TypedDict

from django.utils.translation import gettext, ngettext

from accounts.models import User
from games.antsy.models import PlayStatus, PuzzlePlay, Shelf, StoredPuzzle
from games.antsy.puzzle_queries import play_of, standing_of, streak_of
from games.antsy.puzzles.faults import faults
from games.antsy.puzzles.puzzle import Goal, Puzzle
from games.antsy.rules.steps import step_from_json, step_to_json
from games.antsy.rules.table import Draft
from games.antsy.rules.turn import take_steps
from games.antsy.serializers.state import StateJson, TileName, legal_steps_json, state_json
from games.core.shapes import Day, StepJson, Time, doc, words
from games.core.streaks import StreakJson
from games.serializers.encoding import from_row

_MOST_SQUARES = 6


class PuzzleLeaderJson(TypedDict):
    seat: int
    hand: list[TileName]


class PuzzleStandingJson(TypedDict):
    rating: int
    solved: int
    streak: Annotated[StreakJson, doc("Of daily puzzles, each solved on its own day.")]


class _PlayJson(TypedDict):
    status: Annotated[str, words("PuzzleStatus", PlayStatus)]
    tries: int
    rating_change: Annotated[int | None, doc("By the first try. Null if it is not rated.")]


class PuzzleResultJson(_PlayJson):
    share: Annotated[str | None, doc("Text that spoils nothing, once solved or given up.")]


class ExportedPuzzleJson(_PlayJson):
    puzzle: str
    streak_day: Day | None
    began_at: Time


class PuzzleJson(TypedDict):
    id: str
    date: Annotated[Day | None, doc("Of a daily puzzle.")]
    goal: Annotated[str, words("PuzzleGoal", Goal)]
    ruleset: str
    rating: Annotated[int | None, doc("Null if it is not rated.")]
    state: Annotated[StateJson, doc("The solver is `to_move`.")]
    legal_steps: list[StepJson]
    leader: Annotated[PuzzleLeaderJson | None, doc("For `stop`: who moves next, and with what.")]
    result: Annotated[PuzzleResultJson | None, doc("Yours, once you have tried or given up.")]
    standing: Annotated[PuzzleStandingJson | None, doc("Yours. Null if you are signed out.")]


class MissedFinishJson(TypedDict):
    puzzle: Annotated[PuzzleJson | None, doc("Null if you missed none.")]


class PuzzleReplyJson(TypedDict):
    steps: list[StepJson]
    state: Annotated[StateJson, doc("After your steps and theirs.")]


class _Progress(TypedDict):
    result: PuzzleResultJson
    standing: PuzzleStandingJson


class PuzzleAttemptJson(_Progress):
    solved: bool
    reasons: Annotated[list[str], doc("Why not, in sentences to show a person.")]
    reply: Annotated[PuzzleReplyJson | None, doc("For `stop`: how the leader would finish.")]


class PuzzleSolutionJson(_Progress):
    solution: Annotated[list[StepJson], doc("One of the shortest.")]
    state: Annotated[StateJson, doc("After it.")]
    turns: Annotated[int, doc("How many lists of steps are legal.")]
    solving: Annotated[int, doc("How many of those reach the goal.")]


def puzzle_json(
    stored: StoredPuzzle, user: User | None, now: datetime, link: str, day: date | None = None
) -> PuzzleJson:
    """`link` is for the result to share, and `day` for a puzzle that stands in for one."""
    puzzle, play, day = Puzzle.from_json(stored.setup), play_of(user, stored), day or stored.date
    standing = standing_json(user, now) if user else None
    leader: PuzzleLeaderJson = {"seat": puzzle.leader, "hand": list(puzzle.leader_hand)}
    return {
        "id": stored.id,
        "date": day.isoformat() if day else None,
        "goal": puzzle.goal,
        "ruleset": puzzle.view.table.ruleset.name,
        "rating": None if stored.shelf == Shelf.MISSED else stored.rating,
        "state": state_json(puzzle.view),
        "legal_steps": legal_steps_json(puzzle.start),
        "leader": leader if puzzle.goal is Goal.STOP else None,
        "result": _result_json(stored, play, standing, link) if play and standing else None,
        "standing": standing,
    }


def standing_json(user: User, now: datetime) -> PuzzleStandingJson:
    return from_row(PuzzleStandingJson, standing_of(user), streak=streak_of(user, now))


def attempt_json(
    stored: StoredPuzzle, is_solved: bool, draft: Draft, play: PuzzlePlay, link: str
) -> PuzzleAttemptJson:
    puzzle = Puzzle.from_json(stored.setup)
    return {
        "solved": is_solved,
        "reasons": [] if is_solved else faults(puzzle, draft),
        "reply": _reply_json(puzzle, draft) if puzzle.goal is Goal.STOP and not is_solved else None,
        **_progress_json(stored, play, link),
    }


def solution_json(stored: StoredPuzzle, play: PuzzlePlay, link: str) -> PuzzleSolutionJson:
    puzzle = Puzzle.from_json(stored.setup)
    after = puzzle.after([step_from_json(step) for step in stored.solution])
    state = state_json(after.seen_from(puzzle.view))
    return from_row(PuzzleSolutionJson, stored, state=state, **_progress_json(stored, play, link))


def exported_puzzles_json(user: User) -> list[ExportedPuzzleJson]:
    return [
        from_row(
            ExportedPuzzleJson,
            play,
            puzzle=play.puzzle_id,
            streak_day=play.streak_day and play.streak_day.isoformat(),
        )
        for play in user.puzzle_plays.order_by("began_at", "pk")
    ]


def _reply_json(puzzle: Puzzle, draft: Draft) -> PuzzleReplyJson:
    steps = puzzle.reply_to(draft) or ()
    table = take_steps(puzzle.leaders_start(draft), steps).table
    after = replace(draft.seen_from(puzzle.view), table=table)
    return {"steps": [step_to_json(step) for step in steps], "state": state_json(after)}


def _progress_json(stored: StoredPuzzle, play: PuzzlePlay, link: str) -> _Progress:
    standing = standing_json(play.user, play.played_at)
    return {"result": _result_json(stored, play, standing, link), "standing": standing}


def _result_json(
    stored: StoredPuzzle, play: PuzzlePlay, standing: PuzzleStandingJson, link: str
) -> PuzzleResultJson:
    has_share = play.status != PlayStatus.TRYING and stored.shelf != Shelf.MISSED
    share = _share(stored.date, play, standing["streak"]["current"], link) if has_share else None
    return from_row(PuzzleResultJson, play, share=share)


def _share(day: date | None, play: PuzzlePlay, streak: int, link: str) -> str:
    is_solved = play.status == PlayStatus.SOLVED
    squares = "🟥" * min(play.tries - is_solved, _MOST_SQUARES) + ("🟩" if is_solved else "🏳️")
    solved = ngettext("Solved in %(count)s try", "Solved in %(count)s tries", play.tries)
    facts = [solved % {"count": play.tries} if is_solved else gettext("Gave up")]
    if play.streak_day and streak > 1:
        days = ngettext("%(count)s day in a row", "%(count)s days in a row", streak)
        facts.append(days % {"count": streak})
    title = gettext("Antsy puzzle") + (f" {day.isoformat()}" if day else "")
    return f"{title}\n{squares} {' · '.join(facts)}\n{link}"
