"""The lessons with a rival: each harmful tile and its cure, and invasions."""

from games.antsy.lessons.lesson import LEARNER, RIVAL, Lesson
from games.antsy.rules.ruleset import Rondel
from games.antsy.rules.steps import MoveBug
from games.antsy.rules.table import Draft, Invasion
from games.core.translation import gettext_noop

_SABOTAGE, _REPAIR = (MoveBug("sabotage"),), (MoveBug("repair"),)
_NEIGHBOURS = """
    E .  . . .
    └ ┼  Q . .
    # ^0 # F .
    # # >1 ┼ ┐
    # #  # L .
"""


def _rival_is_harmed(draft: Draft) -> int:
    return draft.board.covered(RIVAL)


def _is_cured(draft: Draft) -> bool:
    return not draft.board.covered(LEARNER)


def _nobody_can_salvage(draft: Draft) -> bool:
    mat, taken = draft.table.ruleset, draft.table.rondel
    return all(segment.name in taken for segment in mat.segments if segment.allows("salvage"))


HARM = (
    Lesson(
        name="poison",
        goal=gettext_noop("Poison one of your rival's chambers"),
        intro=gettext_noop("Three kinds of tile harm a colony. You play them on Sabotage."),
        moral=gettext_noop("That chamber no longer counts, and a harmed colony cannot finish."),
        tip=gettext_noop("Pick Sabotage, which lets you harm."),
        diagram=_NEIGHBOURS,
        hand="poison",
        is_solved=_rival_is_harmed,
    ),
    Lesson(
        name="cure-poison",
        goal=gettext_noop("Cure the poison"),
        intro=gettext_noop(
            "Your rival strikes back! On Repair, replace the tile with a dead end or any chamber."
        ),
        moral=gettext_noop(
            "Cured, but the queen's chamber is lost. A chamber used as the cure would lie face "
            "down and not count."
        ),
        tip=gettext_noop("Pick Repair, and put the dead end on the poisoned chamber."),
        diagram=_NEIGHBOURS.replace("Q", "Q!"),
        hand="dead_end curve",
        is_solved=_is_cured,
    ),
    Lesson(
        name="collapse",
        goal=gettext_noop("Collapse your rival's tunnel"),
        intro=gettext_noop(
            "A collapse falls on a straight or a curve. Sabotage is picked for you."
        ),
        moral=gettext_noop("They can still build, but must repair that before they can finish."),
        tip=gettext_noop("Put the collapse on your rival's curve."),
        diagram=_NEIGHBOURS,
        hand="collapse",
        given=_SABOTAGE,
        is_solved=_rival_is_harmed,
    ),
    Lesson(
        name="cure-collapse",
        goal=gettext_noop("Repair your collapsed tunnel"),
        intro=gettext_noop("The cure is a straight or a curve. Which one fits here?"),
        moral=gettext_noop("As good as new. A cure has to meet every tunnel around it."),
        tip=gettext_noop("Only the curve fits the bend, so save it for the repair."),
        diagram=_NEIGHBOURS.replace("└", "└!"),
        hand="straight curve",
        given=_REPAIR,
        is_solved=_is_cured,
    ),
    Lesson(
        name="infection",
        goal=gettext_noop("Infect your rival's junction"),
        intro=gettext_noop("An infection strikes a three-way or a four-way."),
        moral=gettext_noop("Nasty. But be careful: infections can come back."),
        tip=gettext_noop("Put the infection on your rival's four-way."),
        diagram=_NEIGHBOURS,
        hand="infection",
        given=_SABOTAGE,
        is_solved=_rival_is_harmed,
    ),
    Lesson(
        name="cure-infection",
        goal=gettext_noop("Cure the infection"),
        intro=gettext_noop("Replace your junction, then pick the rival junction that catches it."),
        moral=gettext_noop("A cured infection always moves on, if a rival's junction can take it."),
        tip=gettext_noop("Put the four-way on your infected junction, not on an open end."),
        diagram=_NEIGHBOURS.replace("└ ┼", "└ ┼!"),
        hand="four_way",
        given=_REPAIR,
        is_solved=_is_cured,
    ),
    Lesson(
        name="decree",
        goal=gettext_noop("Stop your rival from salvaging"),
        intro=gettext_noop(
            "They lack the worker dorms, which lie in the discards. Decree lets you forbid any "
            "segment."
        ),
        moral=gettext_noop(
            "Salvage is shut to everyone, you too, until the next Decree or Forage's die moves "
            "the marker."
        ),
        tip=gettext_noop("Press Forbid, and then pick Salvage."),
        diagram=_NEIGHBOURS,
        hand="dead_end",
        discards="worker_dorms",
        given=(MoveBug("decree"),),
        rondel=Rondel("repair", "rebuild", "forage"),
        is_solved=_nobody_can_salvage,
    ),
)

INVASION = (
    Lesson(
        name="invade",
        goal=gettext_noop("Invade your rival"),
        intro=gettext_noop(
            "You have army barracks and they have none. Your colonies are within %(reach)s spaces, "
            "so you can invade."
        ),
        moral=gettext_noop("You have the upper hand. Were the barracks theirs, it would backfire."),
        tip=gettext_noop("Pick the invasion tile, then press Invade."),
        diagram=_NEIGHBOURS.replace("Q", "A"),
        hand="invasion",
        given=_SABOTAGE,
        is_solved=lambda draft: Invasion(LEARNER, RIVAL) in draft.table.invasions,
    ),
    Lesson(
        name="raid",
        goal=gettext_noop("Raid a chamber"),
        intro=gettext_noop("While the invasion stands, you may raid instead of picking a segment."),
        moral=gettext_noop("Gone! A raid takes your whole turn, and you draw one tile."),
        tip=gettext_noop("Leave the rondel alone, and press Raid instead."),
        diagram=_NEIGHBOURS.replace("Q", "A"),
        hand="curve",
        invasions=(Invasion(LEARNER, RIVAL),),
        is_solved=lambda draft: len(draft.board.chambers(RIVAL)) < 2,
    ),
    Lesson(
        name="repel",
        goal=gettext_noop("End your rival's invasion"),
        intro=gettext_noop(
            "Now they have invaded you. Repel them with a collapse, or lay barracks."
        ),
        moral=gettext_noop(
            "Safe again. A collapse ends one invasion; barracks also stop the next."
        ),
        tip=gettext_noop("Pick the collapse and press Repel, or lay the barracks."),
        diagram=_NEIGHBOURS.replace("F", "A"),
        hand="collapse army_barracks",
        given=_REPAIR,
        invasions=(Invasion(RIVAL, LEARNER),),
        is_solved=lambda draft: not draft.table.invasions,
    ),
)
