"""The lessons in one's own colony: tunnels, chambers, the rondel and finishing."""

from dataclasses import replace

from games.antsy.lessons.lesson import LEARNER, Lesson
from games.antsy.rules.ruleset import Rondel
from games.antsy.rules.steps import Discard, MoveBug
from games.antsy.rules.tiles import Tile
from games.core.translation import gettext_noop

_DIG = (MoveBug("dig"),)
_MAT = """
    . # ^0 #
    . # #  #
    . # v1 #
"""
_ONE_STRAIGHT = ". . │" + _MAT
_TWO_CHAMBERS = (
    """
    . . F  .
    E ┴ ┼  ┴"""
    + _MAT
)

BUILDING = (
    Lesson(
        name="lay",
        goal=gettext_noop("Lay your first tunnel"),
        intro=gettext_noop(
            "You win by building a colony with all seven chambers. It grows from your hill, "
            "one tile at a time."
        ),
        moral=gettext_noop("The dotted space is your new open end. Tiles go only on open ends."),
        tip=gettext_noop("Pick the straight, then the glowing space above your hill."),
        diagram=_MAT,
        hand="straight",
        given=_DIG,
        is_solved=lambda draft: draft.board.colony(LEARNER),
    ),
    Lesson(
        name="turn",
        goal=gettext_noop("Bend the tunnel to the left"),
        intro=gettext_noop("Lay the curve, then tap it to turn it."),
        moral=gettext_noop("A tile can face any way in which its tunnels fit."),
        tip=gettext_noop("The curve must open to the left."),
        diagram=_ONE_STRAIGHT,
        hand="curve",
        given=_DIG,
        is_solved=lambda draft: (-1, -3) in draft.board.claims,
    ),
    Lesson(
        name="branch",
        goal=gettext_noop("Branch out to four open ends"),
        intro=gettext_noop("Seven chambers need seven open ends. Junctions make more of them."),
        moral=gettext_noop("A three-way adds one open end, and a four-way adds two. Branch early!"),
        tip=gettext_noop("A dead end closes a tunnel. Lay both junctions, with room to open."),
        diagram=_MAT,
        hand="three_way four_way dead_end",
        given=_DIG,
        is_solved=lambda draft: draft.board.open_ends(LEARNER) >= 4,
    ),
    Lesson(
        name="chambers",
        goal=gettext_noop("Add two new chambers"),
        intro=gettext_noop("You need one of each kind, and you have the egg chamber already."),
        moral=gettext_noop(
            "Three of seven! A chamber uses up an open end, so keep one to branch from."
        ),
        tip=gettext_noop("Lay the queen's chamber and the food storage on open ends."),
        diagram="E ┴ ┼ ." + _MAT,
        hand="egg_chamber queens_chamber food_storage",
        given=_DIG,
        is_solved=lambda draft: len(draft.board.chambers(LEARNER)) >= 3,
    ),
)

RONDEL = (
    Lesson(
        name="rondel",
        goal=gettext_noop("Lay both chambers in one turn"),
        intro=gettext_noop(
            "A turn starts on this wheel, the rondel. The segment you pick sets what you may do."
        ),
        moral=gettext_noop("A bug now sits on that segment, so the next player cannot pick it."),
        tip=gettext_noop("Pick a segment that lays enough tiles. Dig lays %(dig_lay)s."),
        diagram=_TWO_CHAMBERS,
        hand="larvae_chamber waste_chamber",
        is_solved=lambda draft: len(draft.board.chambers(LEARNER)) >= 4,
    ),
    Lesson(
        name="discard",
        goal=gettext_noop("Discard both spare chambers"),
        intro=gettext_noop(
            "You have built these already. Segments with a bug are blocked, so find a free one "
            "that discards."
        ),
        moral=gettext_noop("You draw back up to %(hand_size)s tiles after a turn, so never hoard."),
        tip=gettext_noop("Forage lets you discard up to %(forage_discard)s tiles."),
        diagram=_TWO_CHAMBERS,
        hand="egg_chamber food_storage",
        rondel=Rondel("dig", "salvage", "decree"),
        is_solved=lambda draft: (
            {Discard(Tile.EGG_CHAMBER), Discard(Tile.FOOD_STORAGE)} <= set(draft.steps)
        ),
    ),
    Lesson(
        name="salvage",
        goal=gettext_noop("Salvage a chamber, and lay it"),
        intro=gettext_noop(
            "Salvage swaps a tile of yours for any discarded one. Trade your spare egg chamber "
            "for one that you lack."
        ),
        moral=gettext_noop(
            "Quicker than waiting to draw it! Rivals can salvage what you discard, too."
        ),
        tip=gettext_noop("Swap the egg chamber for the queen's chamber, then lay that."),
        diagram=_TWO_CHAMBERS,
        hand="egg_chamber",
        discards="food_storage queens_chamber poison",
        given=(MoveBug("salvage"),),
        rondel=Rondel("forage", "repair", "decree"),
        is_solved=lambda draft: len(draft.board.chambers(LEARNER)) >= 3,
    ),
    Lesson(
        name="dig-out",
        goal=gettext_noop("Reopen your colony"),
        intro=gettext_noop(
            "It is closed, with five chambers to go. On Rebuild, dig out a tile that you can spare."
        ),
        moral=gettext_noop(
            "An open end again! You can dig out any unharmed tile, as long as the rest stay "
            "joined to your hill."
        ),
        tip=gettext_noop("Pick Rebuild, press Dig out, and take the dead end. Keep your chambers."),
        diagram=". . F .\n. E ┼ x" + _MAT,
        hand="three_way",
        is_solved=lambda draft: (
            draft.board.open_ends(LEARNER) and len(draft.board.chambers(LEARNER)) == 2
        ),
    ),
)

FINISHING = (
    Lesson(
        name="finish",
        goal=gettext_noop("Finish your colony"),
        intro=gettext_noop(
            "To win you need all seven chambers, no open end and no harmed tile. "
            "You can do it this turn."
        ),
        moral=gettext_noop("Seven chambers, and every tunnel closed. The first to finish wins!"),
        tip=gettext_noop("All three tiles must go down. Dig lays %(dig_lay)s."),
        diagram="""
            . L . F  A .
            E ┼ ┴ ┼  ┴ ┤
            . W # ^0 # .
            . . # #  # .
            . . # v1 # .
        """,
        hand="queens_chamber worker_dorms dead_end",
        is_solved=lambda draft: draft.board.is_complete(LEARNER),
    ),
)


def salvage_alone(lesson: Lesson) -> Lesson:
    """For a mat on which Salvage lays nothing."""
    return replace(
        lesson,
        goal=gettext_noop("Salvage a chamber that you lack"),
        tip=gettext_noop("Swap the egg chamber for the queen's chamber."),
        is_solved=lambda draft: Tile.QUEENS_CHAMBER in draft.hand,
    )
