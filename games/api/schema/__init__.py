"""The OpenAPI description. `games.serializers` builds the answers; tests hold the two together."""

from games.api.schema import bodies, security  # noqa: F401 - registers their extensions
