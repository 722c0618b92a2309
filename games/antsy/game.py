"""Antsy, as the site sees it."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from random import Random

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext_noop

from accounts.models import User
from games.antsy import NAME
from games.antsy.actions import puzzle_play, reviews
from games.antsy.actions.thinking import think_of_turn
from games.antsy.pages.guide import rules_link
from games.antsy.pages.review import review_page
from games.antsy.queries import read_entry
from games.antsy.record import complete_record
from games.antsy.rules import moves
from games.antsy.rules.board import HILLS_FOR_PLAYERS
from games.antsy.rules.position import Position, Stakes, position_from_json, position_to_json
from games.antsy.rules.ruleset import ANTSY_1, CURRENT, MAT_LABELS, RULESETS, ruleset_of
from games.antsy.rules.steps import step_from_json, step_to_json
from games.antsy.rules.table import Draft, places_when_stopped
from games.antsy.serializers.effects import Effect, effects_json
from games.antsy.serializers.puzzles import exported_puzzles_json
from games.antsy.serializers.review import ReviewJson, review_json
from games.antsy.serializers.shapes import FIRST_PLAYERS, SHAPES
from games.antsy.serializers.state import StateJson, legal_steps_json, ruleset_json, state_json
from games.core.game_type import (
    Deal,
    Entry,
    Json,
    Menu,
    Option,
    Progress,
    SeatedPlayer,
    TurnBasedGame,
)
from games.models import Match
from games.queries.match import LoadedMatch

MAT_MENU = Menu(
    gettext_noop("Mat"),
    gettext_noop("The classic mat allows less in a turn, so a match on it is longer."),
    MAT_LABELS,
)


class Antsy(TurnBasedGame[Position]):
    name, label = NAME, "Antsy"
    seats = range(min(HILLS_FOR_PLAYERS), max(HILLS_FOR_PLAYERS) + 1)
    ruleset = CURRENT.name
    shapes = SHAPES
    public_pages = ("rules", "learn", "puzzles", "play_bot")
    options = {
        "first_player": Option("random", FIRST_PLAYERS, "Who starts.", in_tournaments=False),
        "ruleset": Option(
            CURRENT.name,
            tuple(RULESETS),
            "The mat.",
            menu=MAT_MENU,
            free_when_rated=True,
            formerly=ANTSY_1.name,
        ),
    }
    rated_options = gettext_noop("In a rated match the first player is random.")
    most_steps = max(TurnBasedGame.most_steps, *(each.longest_turn for each in RULESETS.values()))

    def playing_order(
        self, entrants: Sequence[SeatedPlayer], seed: str, options: Json
    ) -> list[int]:
        by_rulebook = options["first_player"] == "rulebook"
        return moves.playing_order(entrants, seed, by_rulebook=by_rulebook)

    def deal(self, deal: Deal) -> Position:
        stakes = Stakes.RATED if deal.rated else Stakes.CASUAL
        stakes = Stakes.TOURNAMENT if deal.in_tournament else stakes
        return moves.deal(RULESETS[deal.ruleset], deal.players, deal.seed, stakes)

    def dump(self, position: Position) -> Json:
        return position_to_json(position)

    def load(self, stored: Json) -> Position:
        return position_from_json(stored)

    def progress(self, position: Position) -> Progress:
        return position.table

    def to_move(self, position: Position) -> int | None:
        return position.table.to_move

    def public_view(self, position: Position, *, is_over: bool) -> StateJson:
        state = state_json(position.view(None))
        return {**state, "to_move": None} if is_over else state

    def private_view(self, position: Position, seat: int) -> Json:
        return {"hand": list(position.hands[seat])}

    def read_step(self, sent: object) -> Json:
        return step_to_json(step_from_json(sent))

    def legal_steps(self, position: Position, seat: int) -> list[Json]:
        return legal_steps_json(Draft.begin(position.view(seat)))

    def play(self, position: Position, entry: Entry, seed: str) -> Position:
        return moves.play(position, read_entry(entry), seed)

    def effects(self, before: Position, entry: Entry, after: Position) -> list[Effect]:
        move = read_entry(entry)
        return effects_json(
            before.view(move.seat), move, after.view(None), is_first=not before.turn
        )

    def bot_turn(self, position: Position, seat: int, level: str, rng: Random) -> list[Json]:
        return [step_to_json(step) for step in think_of_turn(position.view(seat), rng, level)]

    def places(self, position: Position) -> Sequence[int]:
        return places_when_stopped(position.table)

    def replay(self, latest: Position, seed: str, entries: Iterable[Entry]) -> Position:
        return moves.replay(moves.deal_again(latest, seed), map(read_entry, entries), seed)

    def complete_record(self, record: Json, position: Position | None) -> None:
        complete_record(record, position)

    def length(
        self, players: int, turn_seconds: int | None, options: Json
    ) -> tuple[int | None, int | None]:
        """If every turn takes all of its time. Vacations and extra time come on top."""
        if turn_seconds is None:
            return None, None
        mat = ruleset_of(options)
        most_turns = mat.round_limit + 2  # setup, and the last round after someone finishes
        return mat.usual_rounds * players * turn_seconds, most_turns * players * turn_seconds

    def page_data(self, match: Match) -> Json:
        links = {"bots": reverse("antsy:play_bot"), "rules": rules_link(match.ruleset)}
        return {"ruleset": ruleset_json(RULESETS[match.ruleset]), "links": links}

    def review(self, loaded: LoadedMatch) -> ReviewJson:
        return review_json(loaded)

    def start_review(self, loaded: LoadedMatch, user: User, now: datetime) -> bool:
        return reviews.request_review(loaded, user, now)

    def review_page(self, request: HttpRequest, loaded: LoadedMatch) -> HttpResponse:
        return review_page(request, loaded)

    def sweep(self, now: datetime) -> None:
        reviews.requeue_lost_reviews(now)

    def export_player(self, user: User) -> Json:
        return {"puzzles": exported_puzzles_json(user)}

    def forget_player(self, user: User) -> None:
        reviews.forget_asker(user)
        puzzle_play.forget_plays(user)

    def adopt_guest(self, guest: User, user: User) -> None:
        puzzle_play.adopt_plays(guest, user)


GAME = Antsy()
