"""Each set of words has one name, so that a generated client has one type for it."""

from collections.abc import Iterable
from typing import Any

from accounts.models import RelationKind
from accounts.scopes import Scope
from games import models
from games.actions.tournaments.inviting import LineStatus
from games.antsy.lessons.lesson import LessonStatus
from games.antsy.models import ReviewStatus
from games.antsy.review import Grade
from games.antsy.rules import cautions
from games.antsy.rules.board import HILL_NAMES, SIDES
from games.antsy.rules.obstacles import AIMED
from games.antsy.rules.position import Stakes
from games.antsy.rules.steps import SEGMENT_NAMES, STEP_TYPES
from games.antsy.rules.table import Ending
from games.antsy.rules.tiles import FAMILIES, Tile
from games.antsy.serializers.review import UNREQUESTED
from games.api.schema.parts import Schema, ref, tag, typed
from games.core.game_type import BOT_LEVELS
from games.core.registry import GAMES
from games.models import Unrated
from games.outbound.webhooks import ERRORS
from games.queries.ratings import Unlisted
from games.scoring.results import ResultKind
from games.speedy_ants.rules.cards import Colour
from games.speedy_ants.rules.race import Phase
from games.speedy_ants.rules.table import Count
from games.speedy_ants.rules.table import Ending as RaceEnding

_SOURCES: dict[str, Iterable[str]] = {
    "Aimed": AIMED,
    "AntsyEnding": (*Ending, *models.Closure),
    "BotLevel": BOT_LEVELS,
    "CautionCode": [c.code for c in vars(cautions).values() if isinstance(c, cautions.Caution)],
    "ClubFinding": LineStatus,
    "Colour": Colour,
    "CountedAnts": Count,
    "DeliveryError": ERRORS,
    "DeliveryType": (*models.EventType, "test"),
    "DepartureKind": (models.TurnKind.RESIGN, models.TurnKind.TIMEOUT),
    "Ending": (*Ending, *models.Closure, *RaceEnding),
    "EntryState": models.EntryState,
    "EventType": models.EventType,
    "FirstPlayer": ("random", "rulebook"),
    "Game": GAMES,
    "Grade": Grade,
    "HappeningKind": models.LogKind,
    "Hazard": FAMILIES,
    "HillName": HILL_NAMES,
    "LessonProgress": LessonStatus,
    "MatchStatus": models.Status,
    "NoticeKind": models.NoticeKind,
    "Phase": Phase,
    "RaceEnding": (*RaceEnding, *models.Closure),
    "RelationKind": RelationKind,
    "ReportReason": models.Reason,
    "ResultKind": ResultKind,
    "ReviewStatus": (UNREQUESTED, *ReviewStatus),
    "Room": models.Room,
    "Scope": Scope,
    "Segment": SEGMENT_NAMES,
    "Side": SIDES,
    "Stakes": Stakes,
    "StepKind": STEP_TYPES,
    "Tile": Tile,
    "TournamentFormat": models.Format,
    "TournamentStatus": models.Stage,
    "UnlistedReason": Unlisted,
    "UnratedReason": Unrated,
    "TurnKind": [kind for kind in models.TurnKind if kind != models.TurnKind.ROUND],
}
ENUMS = {name: list(dict.fromkeys(map(str, words))) for name, words in _SOURCES.items()}
_NAMES = {frozenset(words): name for name, words in ENUMS.items()}


def name_enums(result: Schema, **kwargs: Any) -> Schema:
    """In place of drf-spectacular's hook, whose names shift as fields are added."""
    named: Schema = _with_references(result)
    named["components"]["schemas"] |= {
        name: typed("string", enum=words) for name, words in ENUMS.items()
    }
    return named


def _with_references(node: Any) -> Any:
    if isinstance(node, list):
        return [_with_references(item) for item in node]
    if not isinstance(node, dict):
        return node
    words = node.get("enum", ())
    if len(words) == 1:
        return tag(*words)
    if name := _NAMES.get(frozenset(words) - {None}):
        notes = {key: node[key] for key in ("description", "default") if key in node}
        if None in words:
            return {"oneOf": [ref(name), typed("null")], **notes}
        return {"allOf": [ref(name)], **notes} if notes else ref(name)
    return {key: _with_references(inner) for key, inner in node.items() if key != "x-spec-enum-id"}
