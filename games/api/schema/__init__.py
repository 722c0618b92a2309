"""The OpenAPI document. The answers' own types, in each `serializers`, give their schemas."""

from games.api.schema import security  # noqa: F401 - registers its extensions
