"""What a step does to an opponent, judged on the table alone."""

from games.antsy.rules.board import SIDE_NAMES
from games.antsy.rules.ruleset import segment_label
from games.antsy.rules.steps import Forbid, Harm, Invade, MoveBug, Raid, Repel
from games.antsy.rules.table import Draft, Invasion, Tabletop
from games.antsy.rules.tiles import CHAMBERS
from games.core.translation import gettext


def hostile_reason(step: Harm | Invade | Raid | Repel, before: Draft, after: Draft) -> str:
    if isinstance(step, Repel):
        return gettext("Repels the invasion, so your chambers are safe from its raids.")
    if isinstance(step, Invade):
        if Invasion(before.seat, step.seat) in after.table.invasions:
            sentence = gettext("Invades %(rival)s, who has no barracks, so you can raid.")
            return sentence % {"rival": _rival(before, step.seat)}
        return gettext("Plays the invasion tile away, so you draw afresh.")
    target = before.board.tiles[step.cell]
    if isinstance(step, Raid):
        sentence = gettext("Raids %(rival)s, who must build the %(tile)s again.")
    elif target.counts:
        sentence = gettext("Slows %(rival)s, whose poisoned %(tile)s no longer counts.")
    else:
        sentence = gettext("Slows %(rival)s, who cannot finish before repairing the %(tile)s.")
    return sentence % {"rival": _rival(before, target.seat), "tile": target.tile.label}


def blocking_reason(step: MoveBug | Forbid, end: Draft) -> str | None:
    """Only the next player is sure to find the rondel as this turn leaves it."""
    table = end.table
    following = min(table.staying, key=lambda seat: (seat - end.seat - 1) % table.players)
    name = step.to if isinstance(step, MoveBug) else step.segment
    values = {"segment": segment_label(name), "rival": _rival(end, following)}
    if following not in table.finished and (sentence := _use_denied(table, following, name)):
        return sentence % values
    return gettext("Forbids %(segment)s.") % values if isinstance(step, Forbid) else None


def _use_denied(table: Tabletop, seat: int, segment: str) -> str | None:
    board, allows = table.board, table.ruleset.segment(segment).allows
    most_lays = max(each.allows("lay") for each in table.ruleset.segments)
    missing = set(CHAMBERS) - board.chambers(seat)
    if allows("repair") and board.covered(seat):
        return gettext("Keeps %(segment)s from %(rival)s, who has a tile to repair.")
    if allows("repel") and any(invasion.victim == seat for invasion in table.invasions):
        return gettext("Keeps %(segment)s from %(rival)s, who has an invasion to repel.")
    if allows("dig_out") and missing and not board.open_ends(seat):
        return gettext("Keeps %(segment)s from %(rival)s, whose colony is closed.")
    if allows("salvage") and missing.intersection(table.discards):
        return gettext("Keeps %(segment)s from %(rival)s, who lacks a discarded chamber.")
    if allows("lay") == most_lays > 1 and board.open_ends(seat):
        return gettext("Keeps %(segment)s, the fastest way to build, from %(rival)s.")
    return None


def _rival(draft: Draft, seat: int) -> str:
    """A view holds no names, so opponents are told apart by their standing or their hill."""
    board, staying = draft.board, draft.table.staying
    built = len(board.chambers(seat))
    if all(len(board.chambers(other)) < built for other in staying if other != seat):
        return gettext("the leader")
    if len(staying) == 2:
        return gettext("your opponent")
    hill = next(hill for hill in board.hills if hill.seat == seat)
    return gettext("the player on the %(side)s hill") % {"side": gettext(SIDE_NAMES[hill.opens])}
