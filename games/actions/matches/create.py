"""Opening a table."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import datetime
from hashlib import sha256

from django.db import IntegrityError, transaction
from django.utils.translation import gettext

from accounts.models import User
from accounts.names import is_valid_name
from games.actions.integrations.feed import emit
from games.actions.limits import NEW_MATCHES
from games.actions.matches.admission import check_no_block
from games.actions.matches.change import save
from games.actions.matches.seating import seat_bots, seat_player, start_if_full
from games.actions.notices.writing import notify
from games.antsy.rules.grid import HILLS_FOR_PLAYERS
from games.antsy.rules.ruleset import CURRENT
from games.errors import Forbidden, IdempotencyKeyReused, Invalid
from games.models import EventType, Game, Invitation, Match, NoticeKind
from games.models.match import DEFAULT_TURN_SECONDS
from games.models.seat import INVITATION_LASTS
from games.queries.match import LoadedMatch, load_match
from games.speedy_ants.rules.position import RULESET
from games.speedy_ants.rules.race import DEFAULT_PAUSE_MS
from games.speedy_ants.rules.table import PLAYERS, Count

FIRST_PLAYER_CHOICES = ("random", "rulebook")
MAX_RATING = 4000
_PRACTICE_PAUSE_MS = 1200


@dataclass(frozen=True)
class RaceOptions:
    count: str = Count.TABLE.value
    pause_ms: int = DEFAULT_PAUSE_MS
    typing: bool = False


@dataclass(frozen=True)
class NewMatch:
    game: str = Game.ANTSY
    seats: int | None = None  # by default as many as are named, and at least two
    invite: Sequence[str] = ()
    bots: Sequence[str] = ()
    rated: bool = False
    private: bool = False
    turn_seconds: int | None = DEFAULT_TURN_SECONDS
    first_player: str = "random"
    burned_ants: bool = False
    race: RaceOptions = RaceOptions()
    min_rating: int | None = None
    max_rating: int | None = None

    @property
    def is_live(self) -> bool:
        return self.game == Game.SPEEDY_ANTS

    def digest(self) -> str:
        # Stored, so a terms must keep its digest when fields are added.
        unused = [name for name in ("min_rating", "max_rating") if getattr(self, name) is None]
        unused += [] if self.is_live else ["race"]
        fields = {name: value for name, value in asdict(self).items() if name not in unused}
        return sha256(json.dumps(fields).encode()).hexdigest()


def create_match(creator: User, terms: NewMatch, now: datetime, key: str = "") -> LoadedMatch:
    """A repeat with the same idempotency `key` gets the first one's match."""
    digest = terms.digest() if key else ""
    if earlier := _made_earlier(creator, key, digest):
        return earlier
    if creator.is_guest and (terms.rated or terms.invite):
        raise Forbidden(
            gettext("Rated matches and invitations by name need an account. Sign up first.")
        )
    invitees = _invitees(creator, terms.invite)
    seat_count = _seat_count(terms, named=1 + len(invitees) + len(terms.bots))
    check_rating_range(terms.min_rating, terms.max_rating)
    if terms.rated:
        check_can_be_rated(terms, [creator, *invitees])

    match = new_table(terms, seat_count, now)
    match.idempotency_key, match.request_digest = key, digest
    try:
        return open_table(match, creator, invitees, terms, now)
    except IntegrityError:
        if earlier := _made_earlier(creator, key, digest):
            return earlier
        raise


def start_practice(player: User, now: datetime, *, typing: bool) -> LoadedMatch:
    options = RaceOptions(pause_ms=_PRACTICE_PAUSE_MS, typing=typing)
    terms = NewMatch(Game.SPEEDY_ANTS, private=True, race=options)
    return open_table(new_table(terms, 1, now), player, [], terms, now)


def new_table(terms: NewMatch, seat_count: int, now: datetime) -> Match:
    """Not yet stored."""
    return Match(
        game=terms.game,
        ruleset=RULESET if terms.is_live else CURRENT.name,
        options=asdict(terms.race) if terms.is_live else {"first_player": terms.first_player},
        rated=terms.rated,
        private=terms.private,
        seat_count=seat_count,
        turn_seconds=None if terms.is_live else terms.turn_seconds,
        min_rating=terms.min_rating,
        max_rating=terms.max_rating,
        created_at=now,
    )


def open_table(
    match: Match, creator: User, invitees: list[User], terms: NewMatch, now: datetime
) -> LoadedMatch:
    check_no_block(creator, invitees)
    NEW_MATCHES.spend(creator, now)
    match.creator = creator
    match.expires_at = now + INVITATION_LASTS if invitees else None
    loaded = LoadedMatch(match, [], invitees, actor_id=creator.pk)
    with transaction.atomic():
        match.save(force_insert=True)
        Invitation.objects.bulk_create(Invitation(match=match, user=user) for user in invitees)
        seat_player(loaded, creator, now, burned_ants=terms.burned_ants)
        seat_bots(loaded, terms.bots, now)
        notify(loaded, invitees, NoticeKind.INVITATION, now)
        emit(match, invitees, EventType.INVITED, now)
        start_if_full(loaded, now)
        save(loaded)
    return loaded


def check_table_size(game: str, size: int, field: str) -> None:
    if game == Game.SPEEDY_ANTS and size not in PLAYERS:
        raise Invalid.field(field, gettext("Speedy Ants is for 2 to 6 players."))
    if game != Game.SPEEDY_ANTS and size not in HILLS_FOR_PLAYERS:
        raise Invalid.field(field, gettext("Antsy is for 2, 3 or 4 players."))


def check_rating_range(lowest: int | None, highest: int | None) -> None:
    if lowest is not None and highest is not None and lowest > highest:
        raise Invalid.field("max_rating", gettext("The highest rating is below the lowest."))


def _made_earlier(creator: User, key: str, digest: str) -> LoadedMatch | None:
    match = Match.objects.filter(creator=creator, idempotency_key=key).first() if key else None
    if match and match.request_digest != digest:
        raise IdempotencyKeyReused(
            gettext("You have used that Idempotency-Key for a different request.")
        )
    return load_match(match.id) if match else None


def _invitees(creator: User, names: Sequence[str]) -> list[User]:
    invitees: list[User] = []
    for name in (name.strip().removeprefix("@") for name in names):
        user = User.objects.named(name).filter(is_active=True).first()
        if user is None or not is_valid_name(name):
            unknown = gettext("No player is called “%(name)s”.") % {"name": name[:40]}
            raise Invalid.field("invite", unknown)
        if user == creator:
            raise Invalid.field(
                "invite", gettext("You have a seat already, so do not invite yourself.")
            )
        if user not in invitees:
            invitees.append(user)
    return invitees


def _seat_count(terms: NewMatch, named: int) -> int:
    seats = max(named, 2) if terms.seats is None else terms.seats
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
    if terms.race != RaceOptions():
        detail = gettext(
            "A rated race counts the whole table's ants, pauses for 2000 ms and has no typing."
        )
        raise Invalid.field("rated", detail)
    if terms.turn_seconds is None and not terms.is_live:
        raise Invalid.field("rated", gettext("A rated match needs a clock: set turn_seconds."))
    if terms.first_player != "random":
        raise Invalid.field("rated", gettext("In a rated match the first player is random."))
