"""Who may sit down at a table."""

from collections.abc import Collection, Iterable

from django.utils.translation import gettext

from accounts.models import User
from accounts.relations import first_blocked_with
from games.errors import Forbidden, MatchFull, MatchNotActive
from games.models import Match, Queue, Status, Tournament
from games.queries.club_access import require_member
from games.queries.completion import completion_of
from games.queries.match import LoadedMatch
from games.queries.ratings import skills_of
from games.queries.strangers import strangers_among


def check_may_sit(loaded: LoadedMatch, user: User) -> None:
    match, is_invited = loaded.match, user in loaded.awaited
    if match.club_id and match.status == Status.OPEN:
        require_member(match.club_id, user)
    if match.is_over:
        raise MatchNotActive(gettext("This match is over."))
    if match.status != Status.OPEN or len(loaded.seats) == match.seat_count:
        raise MatchFull(gettext("Every seat at this table is taken."))
    if not (is_invited or loaded.unreserved_seats):
        raise Forbidden(gettext("The free seats at this table are kept for invited players."))
    if match.queue and match.queue != Queue.of(user):
        raise Forbidden(gettext("Quick play keeps people and bot accounts apart."))
    if match.rated and user.is_guest:
        raise Forbidden(gettext("A rated match needs an account. Sign up or sign in first."))
    if match.rated and any(seat.user.is_bot != user.is_bot for seat in loaded.seats):
        raise Forbidden(gettext("People and bot accounts cannot share a rated match."))
    if (
        match.rated
        and user.owner_id
        and any(s.user.owner_id == user.owner_id for s in loaded.seats)
    ):
        raise Forbidden(gettext("Two bots of one owner cannot share a rated match."))
    check_no_block(user, seated := [seat.user for seat in loaded.seats])
    check_no_stranger(user, [*seated, *loaded.awaited])
    if not is_invited:
        check_rating(match, user)
        if match.needs_good_record:
            check_good_record(user)


def check_no_block(user: User, others: Iterable[User]) -> None:
    # The same words either way, so that they do not say who has blocked whom.
    if other := first_blocked_with(user, others):
        raise Forbidden(gettext("You cannot play with %(name)s.") % {"name": other.username})


def check_no_stranger(user: User, others: Collection[User]) -> None:
    """An adult is refused as for a block, which does not say that the other is a child."""
    if strangers := strangers_among(user, others):
        detail = gettext("You cannot play with %(name)s.")
        if user.is_safe:
            detail = gettext("Safe mode is on, and %(name)s is not a friend or a clubmate.")
        raise Forbidden(detail % {"name": strangers[0].username})


def check_good_record(user: User) -> None:
    if not (completion := completion_of(user)).is_good:
        detail = gettext(
            "This is for players who finish, and you let %(timed_out)s of your last %(total)s "
            "matches time out. One in five is allowed."
        )
        raise Forbidden(detail % {"timed_out": completion.timed_out, "total": completion.total})


def check_rating(joining: Match | Tournament, user: User) -> None:
    if (joining.min_rating, joining.max_rating) == (None, None):
        return
    if user.is_guest:
        raise Forbidden(gettext("There is a rating range, so you need an account to join."))
    rating = skills_of(user)[joining.game].rating
    if joining.min_rating is not None and rating < joining.min_rating:
        detail = gettext("This is for ratings from %(limit)s. Yours is %(rating)s.")
        raise Forbidden(detail % {"limit": joining.min_rating, "rating": rating})
    if joining.max_rating is not None and rating > joining.max_rating:
        detail = gettext("This is for ratings up to %(limit)s. Yours is %(rating)s.")
        raise Forbidden(detail % {"limit": joining.max_rating, "rating": rating})
