import json

import pytest

from games.antsy.rules.position import position_to_json
from tests.antsy.support.positions import freeing
from tests.support.client import start_past_setup


@pytest.fixture(scope="module")
def opponent(site):
    return site.players(1)[0]


@pytest.fixture
def sit(site, visit, opponent):
    """Seats a new visitor in seat 0 of this position, with the segment free."""

    def sit_down(start, segment="dig", by="mouse", before_opening=lambda page: None):
        visitor = visit(site, by)
        player = visitor.sign_in()
        mat = {"ruleset": start.table.ruleset.name}
        while (started := start_past_setup(player, opponent, options=mat))[1][0] is not player:
            pass
        match = started[0]
        start = freeing(start, segment) if segment else start
        stored = json.dumps(position_to_json(start) | {"turn": match["turn"]})
        script = f"Match.objects.filter(pk={match['id']!r}).update(position={json.loads(stored)!r})"
        site.shell(script)
        before_opening(visitor.page)
        visitor.open(match := player.view(match))
        return visitor, match

    return sit_down
