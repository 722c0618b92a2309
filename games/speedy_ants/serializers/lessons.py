"""The tutorial's sums as JSON."""

from typing import Any

from django.utils.translation import gettext

from games.speedy_ants.lessons import SUMS
from games.speedy_ants.serializers.state import ant_json


def sums_json() -> list[dict[str, Any]]:
    return [
        {
            "goal": gettext(goal),
            "intro": gettext(intro),
            "ant": table.ant and ant_json(table.ant),
            "anthill": list(table.anthill),
            "won": [[ant_json(ant) for ant in pile] for pile in table.won],
            "target": table.target(0),
        }
        for table, goal, intro in SUMS
    ]
