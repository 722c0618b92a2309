"""Whether a record's result follows from its history."""

from games.core.game_type import Json
from games.records.fields import BadRecord, confirm, field, one_of, optional, quoted
from games.records.replay import BaseReplay

_BEFORE_THE_DEAL = ("cancelled", "declined", "expired", "abandoned", "annulled")
_IN_A_TOURNAMENT = ("time_limit", "tournament_cancelled")


def check_unplayed(record: Json) -> list[str]:
    """For a table that closed before its deal. Returns what had to be taken on trust."""
    result = field(record, "result", dict)
    ended_by = one_of(result, "ended_by", _BEFORE_THE_DEAL)
    confirm(record, status="aborted", deal=None, history=[], turns=0)
    confirm(result, places=None)
    return [f"the ending ({ended_by}), which came before any deal"]


def check_result(record: Json, replay: BaseReplay) -> list[str]:
    """Call it after replaying the whole history. Returns what had to be taken on trust."""
    result, progress = field(record, "result", dict), replay.progress
    ended_by = field(result, "ended_by", str)
    from_outside = ended_by in _endings_from_outside(record, replay)
    if from_outside:
        is_placed = ended_by == "time_limit"
    elif progress.ending:
        confirm(result, ended_by=progress.ending)
        is_placed = not progress.aborted
    else:
        raise BadRecord(
            f"The match is not over, so it cannot have ended by {quoted(ended_by)}. "
            f"Turn {record['turns']} may have been cut off."
        )
    confirm(record, status="finished" if is_placed else "aborted")
    confirm(result, places=replay.places() if is_placed else None, **replay.holdings())
    on_trust = [f"the ending ({ended_by}), which the site declared"] if from_outside else []
    if "counted_places" in result:
        if optional(record, "tournament", str) is None:
            raise BadRecord("Only a tournament can count other places than those played for.")
        on_trust.append(
            f"the places that the tournament counts, {quoted(result['counted_places'])}"
        )
    return on_trust


def _endings_from_outside(record: Json, replay: BaseReplay) -> list[str]:
    if replay.progress.ending:
        return ["annulled"]
    in_tournament = optional(record, "tournament", str) is not None
    return [
        "annulled",
        *replay.ways_to_be_called_off(),
        *(_IN_A_TOURNAMENT if in_tournament else ()),
    ]
