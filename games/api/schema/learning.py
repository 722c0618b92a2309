"""The shapes of hints, obstacles and lessons."""

from drf_spectacular.utils import extend_schema_field
from rest_framework.serializers import CharField, ChoiceField, IntegerField, ListField

from games.antsy.lessons.lesson import LessonStatus
from games.api.schema.outputs import AnyStep, Preview, Shape, State
from games.api.schema.parts import ref


@extend_schema_field(ref("Rule"))
class RuleName(CharField):
    pass


class Obstacle(Shape):
    rule = RuleName()
    detail = CharField(help_text="To show a person.")


class Explanation(Shape):
    obstacle = Obstacle(allow_null=True, help_text="Null if some way of doing it is legal.")


class Hint(Shape):
    turn = IntegerField()
    steps = ListField(child=AnyStep(), help_text="A whole turn, ready to play.")
    reasons = ListField(child=CharField(), help_text="Sentences to show a person.")
    state = State(help_text="After those steps, with nothing drawn.")


class LessonPreview(Preview):
    progress = ChoiceField([progress.value for progress in LessonStatus])
    next_step = AnyStep(allow_null=True, help_text="Towards the goal, while it is `under_way`.")
