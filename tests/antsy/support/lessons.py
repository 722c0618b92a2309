from games.antsy.lessons.lesson import assess


def solution(lesson):
    """What "Show me" leads to, after the steps that are given."""
    steps = lesson.given
    while step := assess(lesson, steps).next_step:
        steps += (step,)
    return steps[len(lesson.given) :]
