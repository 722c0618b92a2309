"""Socket frames, as the text that is sent."""

import json

from games.queries.sitting import Sitting
from games.wire.match import match_json


def snapshot_frame(sitting: Sitting, viewer_id: int | None) -> str:
    frame = {"type": "snapshot", "match": match_json(sitting, viewer_id)}
    return json.dumps(frame, separators=(",", ":"))


def error_frame(code: str, detail: str) -> str:
    return json.dumps({"type": "error", "code": code, "detail": detail})
