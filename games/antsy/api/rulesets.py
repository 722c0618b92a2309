from django.utils.translation import gettext
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from games.antsy.rules.ruleset import RULESETS
from games.antsy.serializers.state import RulesetJson, ruleset_json
from games.api.base import Endpoint
from games.api.schema.answers import answers
from games.errors import NotFound


class OneRuleset(Endpoint):
    read_scope = None

    @extend_schema(operation_id="get_ruleset", tags=["matches"], responses=answers(RulesetJson))
    def get(self, request: Request, name: str) -> Response:
        """The mat of an Antsy match's `ruleset`, for drawing its rondel. It never changes."""
        if name not in RULESETS:
            raise NotFound(gettext("Antsy has no such rule set."))
        return Response(ruleset_json(RULESETS[name]))
