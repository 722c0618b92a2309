"""Steps against an opponent: covering a tile with a hazard, invading, raiding and repelling."""

from collections.abc import Iterator
from dataclasses import replace

from games.antsy.rules.board import Cell, distance
from games.antsy.rules.steps import Harm, Invade, Raid, Repel
from games.antsy.rules.table import Draft, Invasion, Tabletop
from games.antsy.rules.tiles import FAMILIES, Tile
from games.core.errors import IllegalStep, require
from games.core.translation import gettext, gettext_noop

_TARGETS = {
    Tile.POISON: gettext_noop("Poison goes on a chamber or a dead end."),
    Tile.COLLAPSE: gettext_noop("Collapse goes on a straight or a curve."),
    Tile.INFECTION: gettext_noop("Infection goes on a three-way or a four-way."),
}


def harm(draft: Draft, step: Harm) -> Draft:
    draft, board = draft.spending(step.tile), draft.board
    require(
        step.tile in FAMILIES,
        "not_a_hazard",
        gettext_noop("Only poison, a collapse or an infection can cover a tile."),
    )
    target = board.tiles.get(step.cell)
    if target is None or target.seat == draft.seat:
        raise IllegalStep(
            "not_an_opponents_tile", gettext("Choose a tile in an opponent's colony.")
        )
    require_unfinished(draft, target.seat)
    require(target.hazard is None, "already_covered", gettext_noop("That tile is harmed already."))
    require(target.tile in FAMILIES[step.tile], "wrong_target", _TARGETS[step.tile])
    require(
        _can_enter(draft, step.tile, target.seat),
        "colony_closed",
        gettext_noop("Poison cannot get into a colony that has no open end."),
    )
    return draft.with_board(board.with_hazard(step.cell, step.tile))


def harm_options(draft: Draft) -> Iterator[Harm]:
    for tile in sorted(FAMILIES.keys() & draft.hand):
        yield from (Harm(tile, cell) for cell in harmable_cells(draft, tile))


def harmable_cells(draft: Draft, hazard: Tile) -> list[Cell]:
    exposed = [seat for seat in draft.table.rivals(draft.seat) if _can_enter(draft, hazard, seat)]
    return sorted(
        cell
        for cell, laid in draft.board.tiles.items()
        if laid.seat in exposed and laid.hazard is None and laid.tile in FAMILIES[hazard]
    )


def require_unfinished(draft: Draft, seat: int) -> None:
    require(
        seat not in draft.table.finished,
        "opponent_finished",
        gettext_noop("That player has finished and cannot be harmed."),
    )


def _can_enter(draft: Draft, hazard: Tile, seat: int) -> bool:
    return hazard is not Tile.POISON or draft.board.open_ends(seat) > 0


def invade(draft: Draft, step: Invade) -> Draft:
    draft, table = draft.spending(Tile.INVASION), draft.table
    require(
        step.seat != draft.seat and step.seat in table.staying,
        "not_an_opponent",
        gettext_noop("Choose an opponent who is still in the match."),
    )
    require_unfinished(draft, step.seat)
    require(
        not _at_war(draft, step.seat),
        "already_invaded",
        gettext_noop("An invasion already stands between you two."),
    )
    if not _within_reach(draft, step.seat):
        # Translators: the reach is 2.
        detail = gettext(
            "To invade, one of your tiles must be within %(reach)s spaces of one of theirs."
        )
        raise IllegalStep("too_far", detail % {"reach": table.ruleset.invasion_reach})
    armed, they_are_armed = _is_armed(table, draft.seat), _is_armed(table, step.seat)
    if armed == they_are_armed:
        return draft.with_table(table.discarding(Tile.INVASION))
    invasion = Invasion(draft.seat, step.seat) if armed else Invasion(step.seat, draft.seat)
    return draft.with_table(replace(table, invasions=(*table.invasions, invasion)))


def invade_options(draft: Draft) -> Iterator[Invade]:
    if Tile.INVASION in draft.hand:
        for seat in draft.table.rivals(draft.seat):
            if not _at_war(draft, seat) and _within_reach(draft, seat):
                yield Invade(seat)


def raid(draft: Draft, step: Raid) -> Draft:
    victims = _victims(draft)
    require(
        victims,
        "not_a_raider",
        gettext_noop("You can raid only while you have the upper hand in an invasion."),
    )
    target = draft.board.tiles.get(step.cell)
    if target is None or target.seat not in victims or not target.counts:
        raise IllegalStep(
            "wrong_raid_target",
            gettext("Raid a face-up, unpoisoned chamber in a colony that you have invaded."),
        )
    return draft.with_board(draft.board.without_tile(step.cell), discarding=target.stack)


def raid_options(draft: Draft) -> Iterator[Raid]:
    for victim in _victims(draft):
        colony = sorted(draft.board.colony(victim).items())
        yield from (Raid(cell) for cell, laid in colony if laid.counts)


def repel(draft: Draft, step: Repel) -> Draft:
    invasion = Invasion(raider=step.seat, victim=draft.seat)
    require(
        invasion in draft.table.invasions,
        "not_a_victim",
        gettext_noop("That player is not raiding you."),
    )
    draft = draft.spending(Tile.COLLAPSE)
    return draft.with_table(draft.table.discarding(Tile.COLLAPSE).without_invasions([invasion]))


def repel_options(draft: Draft) -> Iterator[Repel]:
    if Tile.COLLAPSE in draft.hand:
        yield from (Repel(i.raider) for i in draft.table.invasions if i.victim == draft.seat)


def without_lapsed_invasions(table: Tabletop) -> Tabletop:
    return table.without_invasions(
        [
            invasion
            for invasion in table.invasions
            if _is_armed(table, invasion.victim)
            or not table.board.chambers(invasion.victim)
            or not _is_armed(table, invasion.raider)
        ]
    )


def _is_armed(table: Tabletop, seat: int) -> bool:
    return Tile.ARMY_BARRACKS in table.board.chambers(seat)


def _victims(draft: Draft) -> list[int]:
    return [invasion.victim for invasion in draft.table.invasions if invasion.raider == draft.seat]


def _at_war(draft: Draft, seat: int) -> bool:
    return any(set(invasion) == {draft.seat, seat} for invasion in draft.table.invasions)


def _within_reach(draft: Draft, seat: int) -> bool:
    reach, theirs = draft.table.ruleset.invasion_reach, draft.board.colony(seat)
    return any(distance(a, b) <= reach for a in draft.board.colony(draft.seat) for b in theirs)
