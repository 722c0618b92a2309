"""Steps between the hand and the discards."""

from collections.abc import Iterator
from dataclasses import replace

from games.antsy.rules.steps import Discard, Salvage
from games.antsy.rules.table import Draft
from games.antsy.rules.tiles import as_hand, without
from games.core.errors import IllegalStep, require
from games.core.translation import gettext, gettext_noop


def discard(draft: Draft, step: Discard) -> Draft:
    return draft.spending(step.tile).with_table(draft.table.discarding(step.tile))


def discard_options(draft: Draft) -> Iterator[Discard]:
    return (Discard(tile) for tile in dict.fromkeys(draft.hand))


def salvage(draft: Draft, step: Salvage) -> Draft:
    draft, discards = draft.spending(step.give), draft.table.discards
    if step.tile not in discards:
        detail = gettext("There is no %(tile)s tile among the discards.")
        raise IllegalStep("tile_not_in_discards", detail % {"tile": step.tile.label})
    require(
        step.tile != step.give, "same_kind", gettext_noop("Swap your tile for one of another kind.")
    )
    table = replace(draft.table, discards=(*without(discards, step.tile), step.give))
    return replace(draft, table=table, hand=as_hand((*draft.hand, step.tile)))


def salvage_options(draft: Draft) -> Iterator[Salvage]:
    for tile in sorted(set(draft.table.discards)):
        yield from (Salvage(tile, give) for give in dict.fromkeys(draft.hand) if give != tile)
