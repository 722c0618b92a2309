"""Opening a table."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from django.db import IntegrityError, transaction
from django.utils.translation import gettext

from accounts.models import User
from accounts.names import is_valid_name
from games.actions.idempotency import digest_of, made_earlier
from games.actions.limits import NEW_MATCHES
from games.actions.matches.admission import check_no_block, check_no_stranger
from games.actions.matches.change import Change
from games.actions.matches.seating import seat_bots, seat_player
from games.actions.matches.starting import start_if_full
from games.core.registry import GAMES
from games.errors import Forbidden, Invalid
from games.models import EventType, Invitation, Match, NoticeKind
from games.models.match import DEFAULT_TURN_SECONDS
from games.models.seat import INVITATION_LASTS
from games.queries.club_access import load_club, require_member
from games.queries.match import LoadedMatch, load_match
from games.queries.strangers import is_hidden, strangers_among

MAX_RATING = 4000


@dataclass(frozen=True)
class NewMatch:
    game: str
    seats: int | None = None  # by default as many as are named, and at least two
    invite: Sequence[str] = ()
    bots: Sequence[str] = ()
    rated: bool = False
    private: bool = False
    turn_seconds: int | None = DEFAULT_TURN_SECONDS
    bank_seconds: int = 0
    burned_ants: bool = False
    options: Mapping[str, Any] = field(default_factory=dict)  # those that are not the default
    min_rating: int | None = None
    max_rating: int | None = None
    needs_good_record: bool = False
    club: str | None = None  # its id, if the table is for its members


def create_match(creator: User, terms: NewMatch, now: datetime, key: str = "") -> LoadedMatch:
    """A repeat with the same idempotency `key` returns the first request's match."""
    own, digest = Match.objects.filter(creator=creator), digest_of(terms) if key else ""
    if earlier := made_earlier(own, key, digest):
        return load_match(earlier.id)
    check_options(terms.game, terms.options)
    if creator.is_guest and (terms.rated or terms.invite):
        raise Forbidden(
            gettext("Rated matches and invitations by name need an account. Sign up first.")
        )
    invitees = _invitees(creator, terms.invite)
    seat_count = _seat_count(terms, named=1 + len(invitees) + len(terms.bots))
    check_rating_range(terms.min_rating, terms.max_rating)
    check_bank(terms.game, terms.turn_seconds, terms.bank_seconds)
    if terms.rated:
        check_can_be_rated(terms, [creator, *invitees])

    match = new_table(terms, seat_count, now)
    if terms.club is not None:
        club = load_club(terms.club, creator)
        match.club_id, match.private = club.id, match.private or club.private
    match.idempotency_key, match.request_digest = key, digest
    try:
        return open_table(match, creator, invitees, terms, now)
    except IntegrityError:
        if earlier := made_earlier(own, key, digest):
            return load_match(earlier.id)
        raise


def new_table(terms: NewMatch, seat_count: int, now: datetime) -> Match:
    """The match is not saved yet."""
    game = GAMES[terms.game]
    options = default_options(game.name) | dict(terms.options)
    return Match(
        game=game.name,
        ruleset=options.get("ruleset", game.ruleset),
        options=options,
        rated=terms.rated,
        private=terms.private,
        seat_count=seat_count,
        turn_seconds=None if game.is_live else terms.turn_seconds,
        bank_seconds=0 if game.is_live else terms.bank_seconds,
        min_rating=terms.min_rating,
        max_rating=terms.max_rating,
        needs_good_record=terms.needs_good_record,
        created_at=now,
    )


def open_table(
    match: Match, creator: User, invitees: list[User], terms: NewMatch, now: datetime
) -> LoadedMatch:
    check_no_block(creator, invitees)
    check_no_stranger(creator, invitees)
    if any(strangers_among(invitee, invitees) for invitee in invitees):
        raise Forbidden(gettext("Some of those players cannot share a table."))
    NEW_MATCHES.spend(creator, now)
    match.creator = creator
    match.expires_at = now + INVITATION_LASTS if invitees else None
    change = Change(LoadedMatch(match, [], invitees), now, creator.pk)
    with transaction.atomic():
        if match.club_id:
            _check_members(match.club_id, creator, invitees)
        match.save(force_insert=True)
        Invitation.objects.bulk_create(Invitation(match=match, user=user) for user in invitees)
        seat_player(change, creator, burned_ants=terms.burned_ants)
        seat_bots(change, terms.bots)
        change.notify(invitees, NoticeKind.INVITATION)
        change.emit(invitees, EventType.INVITED)
        start_if_full(change)
        return change.save()


def default_options(game: str, *, in_tournament: bool = False) -> dict[str, Any]:
    options = GAMES[game].options.items()
    return {
        name: each.default for name, each in options if each.in_tournaments or not in_tournament
    }


def check_options(game: str, chosen: Iterable[str], *, in_tournament: bool = False) -> None:
    """The API and the forms check values, but accept the option names of every game."""
    for name in chosen:
        if name not in default_options(game, in_tournament=in_tournament):
            detail = gettext("%(game)s has no option %(name)s.") % {"game": game, "name": name}
            raise Invalid.field(f"options.{name}", detail)


def check_table_size(game: str, size: int, field_name: str) -> None:
    if size not in (seats := GAMES[game].seats):
        detail = gettext("%(game)s is for %(fewest)s to %(most)s players.")
        facts = {"game": GAMES[game].label, "fewest": seats[0], "most": seats[-1]}
        raise Invalid.field(field_name, detail % facts)


def check_rating_range(lowest: int | None, highest: int | None) -> None:
    if lowest is not None and highest is not None and lowest > highest:
        raise Invalid.field("max_rating", gettext("The highest rating is below the lowest."))


def check_bank(game: str, turn_seconds: int | None, bank_seconds: int) -> None:
    if bank_seconds and turn_seconds is None and not GAMES[game].is_live:
        detail = gettext("A reserve needs a time for each turn. Set one, or have no reserve.")
        raise Invalid.field("bank_seconds", detail)


def _invitees(creator: User, names: Sequence[str]) -> list[User]:
    invitees: list[User] = []
    for name in (name.strip().removeprefix("@") for name in names):
        user = User.objects.named(name).filter(is_active=True).first()
        if user is None or not is_valid_name(name) or is_hidden(user, creator):
            unknown = gettext("No player is called “%(name)s”.") % {"name": name[:40]}
            raise Invalid.field("invite", unknown)
        if user == creator:
            raise Invalid.field(
                "invite", gettext("You have a seat already, so do not invite yourself.")
            )
        if user not in invitees:
            invitees.append(user)
    return invitees


def _check_members(club_id: str, creator: User, invitees: list[User]) -> None:
    for user in sorted([creator, *invitees], key=lambda each: each.pk):  # the order of locking
        try:
            require_member(club_id, user)
        except Forbidden:
            if user == creator:
                raise
            detail = gettext("%(name)s is not a member of the club.") % {"name": user.username}
            raise Invalid.field("invite", detail) from None


def _seat_count(terms: NewMatch, named: int) -> int:
    seats = max(named, GAMES[terms.game].seats[0]) if terms.seats is None else terms.seats
    check_table_size(terms.game, seats, "seats")
    if named > seats:
        detail = gettext("You, the invited and the bots need %(named)s seats, not %(seats)s.")
        raise Invalid.field("seats", detail % {"named": named, "seats": seats})
    return seats


def check_can_be_rated(terms: NewMatch, players: list[User]) -> None:
    if terms.bots:
        raise Invalid.field("rated", gettext("A match with the site's bots cannot be rated."))
    if len({player.is_bot for player in players}) > 1:
        raise Invalid.field(
            "rated", gettext("A match between people and bot accounts cannot be rated.")
        )
    game = GAMES[terms.game]
    if terms.turn_seconds is None and not game.is_live:
        raise Invalid.field("rated", gettext("A rated match needs a clock: set turn_seconds."))
    chosen = [(game.options[name], value) for name, value in terms.options.items()]
    if any(value != option.default and not option.free_when_rated for option, value in chosen):
        raise Invalid.field("rated", gettext(game.rated_options))
